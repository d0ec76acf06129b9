"""Decide, for each kind of table, what a cell is a share of and what it is compared with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from voc_hooks.analysis.query.axes import Axis
from voc_hooks.store.material import CUSTOMER
from voc_hooks.store.records import ALSO, OF_LABELS, SECOND_STANCE, Field, Selection

# What the base of a cell is, before it is narrowed to the cell's group:
#   counts     There are no shares, as for words alone.
#   base       The coded records, less noise.
#   labelled   The records with the query's other labels, such as a theme's for its stances.
#   answered   The selected records that have a value in the columns' field.
Kind = Literal["counts", "base", "labelled", "answered"]

# Of two fields of labels, the earlier makes the groups, and the later is counted within each.
_OUTER_FIRST = ("subject", "theme", "stance", "by", ALSO, SECOND_STANCE)


@dataclass(frozen=True)
class Overall:
    """The wider records with which a table is compared. They include its own."""

    counted: Selection
    base: Selection


@dataclass(frozen=True)
class Design:
    kind: Kind
    base: Selection
    # The positions of the axes whose values each have a base of their own.
    grouping: tuple[int, ...] = ()
    # A cell is compared with the other values of this axis together, or with the rest of `overall`.
    across: int | None = None
    overall: Overall | None = None


Designer = Callable[[Selection, Sequence[Axis]], Design]


def design_of(selection: Selection, axes: Sequence[Axis]) -> Design:
    segments = tuple(place for place, axis in enumerate(axes) if not is_of_labels(axis.field))
    if len(segments) == len(axes):
        return _of_segments(selection, axes, segments)
    if selection.voice != CUSTOMER:
        return Design("counts", selection.base(), segments)
    if len(axes) == 1:
        return _of_one_label(selection, axes[0].field)
    if segments:
        [group] = segments
        if axes[1 - group].field == "subject" and _asks_for_opinion(selection):
            # Of those who speak of a brand in a wave, so many blame its fit.
            return Design("labelled", _of_any_opinion(selection), (0, 1), across=1)
        kind, base = _base_for(selection, axes[1 - group].field)
        return Design(kind, base, segments, across=group)
    return _of_two_labels(selection, axes)


def design_within_subjects(selection: Selection, axes: Sequence[Axis]) -> Design:
    """As `design_of`, but an opinion of a subject is a share of those who speak of that subject."""
    design = design_of(selection, axes)
    fields = [axis.field for axis in axes]
    own_people = _of_any_opinion(selection)
    if fields == ["subject"] and design.kind == "labelled" and _asks_for_opinion(selection):
        return replace(design, base=own_people)
    subjects = [each for each in selection.conditions if each.field == "subject"]
    if not subjects or any(each.is_negated or each.is_lacking for each in subjects):
        return design
    counts_opinions = "theme" in fields or _asks_for_opinion(selection)
    if design.kind != "base" or "subject" in fields or not counts_opinions:
        return design
    overall = None
    if design.overall:
        overall = Overall(design.overall.counted, _widened(own_people))
    return replace(design, kind="labelled", base=own_people, overall=overall)


def is_of_labels(field: Field) -> bool:
    return field in OF_LABELS or field in (ALSO, SECOND_STANCE)


def _of_segments(selection: Selection, axes: Sequence[Axis], places: tuple[int, ...]) -> Design:
    if selection.is_within_base():
        return Design("base", selection.base(), places, across=places[-1])
    if len(axes) == 1:
        return Design("counts", selection.base(), places)
    return Design("answered", selection.having(axes[1].field), (0,), across=0)


def _of_one_label(selection: Selection, field: Field) -> Design:
    kind, base = _base_for(selection, field)
    if field == ALSO and kind == "labelled":
        return Design(kind, base, overall=Overall(selection.base(), selection.base()))
    if field == "subject" and kind == "labelled":
        # Of those who speak of a brand's battery, so many blame it. Where no stance is asked
        # for: of those who speak of a brand, so many speak of its battery.
        inner = "stance" if _asks_for(selection, "stance") else "theme"
        return Design(kind, _coded(selection.without(inner)), (0,), across=0)
    if not selection.segment().conditions:
        return Design(kind, base)
    return Design(kind, base, overall=Overall(_widened(selection), _widened(base)))


def _of_two_labels(selection: Selection, axes: Sequence[Axis]) -> Design:
    group, counted = sorted((0, 1), key=lambda place: _OUTER_FIRST.index(str(axes[place].field)))
    field = axes[counted].field
    base = _coded(selection.without(field))
    if field == ALSO and axes[group].field == "theme":
        return Design("labelled", base, (group,), overall=Overall(base.base(), base.base()))
    if field == "theme":
        base = base.without("stance")  # Else a brand with few complaints would have large shares.
    return Design("labelled", base, (group,), across=group)


def _base_for(selection: Selection, field: Field) -> tuple[Kind, Selection]:
    """A theme is a share of the base. Another field of labels divides the labels asked for."""
    others = selection.without(field)
    if field != "theme" and others.is_within_base():
        return "labelled", _coded(others)
    return "base", selection.base()


def _asks_for(selection: Selection, field: Field) -> bool:
    return any(condition.field == field for condition in selection.conditions)


def _asks_for_opinion(selection: Selection) -> bool:
    has_one = _asks_for(selection, "theme") or _asks_for(selection, "stance")
    return has_one and selection.is_within_base()


def _of_any_opinion(selection: Selection) -> Selection:
    """Widen a selection to all that its segment says of its subjects."""
    subjects = [each for each in selection.conditions if each.field == "subject"]
    return _coded(Selection((*selection.segment().conditions, *subjects)))


def _coded(selection: Selection) -> Selection:
    return replace(selection, is_base=True)


def _widened(selection: Selection) -> Selection:
    """Widen a selection from its segment to all the records that have the segment's fields."""
    segment = selection.segment().conditions
    kept = tuple(each for each in selection.conditions if each not in segment)
    wider = replace(selection, conditions=kept)
    for condition in segment:
        has_a_value = not any(each.is_lacking for each in condition.alternatives())
        if has_a_value or condition.is_negated:
            wider = wider.having(condition.field)
    return wider
