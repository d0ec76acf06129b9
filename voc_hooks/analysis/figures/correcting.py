"""Correct a share by the checked rows of a review. Only a task that had one loads this module."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from math import hypot
from typing import NamedTuple

from voc_hooks.analysis.coding.checked_rows import LaterRecords
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.figures.estimate import Estimate, Obstacle
from voc_hooks.analysis.figures.intervals import wilson
from voc_hooks.analysis.figures.label_match import (
    LabelConditions,
    label_conditions,
    meets,
    stances_asked,
    values_of,
    without_labels,
)
from voc_hooks.analysis.figures.people_share import share_of_people
from voc_hooks.analysis.figures.posterior import (
    COUNTED,
    OUTSIDE,
    REST,
    Confusion,
    cancelling_errors,
    true_share,
)
from voc_hooks.analysis.figures.seen_records import (
    Labels,
    SeenRecord,
    add_checked,
    seen_records,
)
from voc_hooks.analysis.figures.stance_split import (
    EVERY_STANCE,
    KINDS,
    Stances,
    StanceSplit,
    count_holding,
    labelled_part,
    under_theme,
)
from voc_hooks.store.records import ALSO, SECOND_STANCE, Count, RecordStore, Selection, Subtotal
from voc_hooks.store.task_rows import NOISE, RESERVED
from voc_hooks.task.active import ActiveTask

# With fewer checked rows, a correction adds about as much error as it takes away.
LEAST_CHECKED = 20
# So few records that a review could not have drawn shift no share that matters.
_HARMLESS_LATER = 0.05


class Correction(NamedTuple):
    checked: int  # The checked rows that count for the share.
    of_records: Estimate | None = None  # There is none where those rows are too few.
    of_people: Estimate | None = None
    obstacle: Obstacle = "few"  # Why there are no estimates.
    is_split_as_labelled: bool = False  # The theme is corrected, and the labels divide it.

    def with_sampling(
        self, people: int, of_people: Estimate | None, of_records: Estimate | None
    ) -> "Correction":
        """Allow for a sample of so many people too, given the intervals that it has by itself."""
        if self.of_records is None or self.of_people is None:
            return self
        return self._replace(
            of_records=_with_sampling(self.of_records, people, of_records),
            of_people=_with_sampling(self.of_people, people, of_people),
        )


class ShareCorrector:
    def __init__(self, task: ActiveTask, store: RecordStore) -> None:
        self._store = store
        self._seen = seen_records(task, store)
        self._rows: dict[Selection, set[int]] = {}
        self._coded: dict[Selection, int] = {}
        self._writers: dict[Selection, Counter[int]] = {}
        self._later = LaterRecords(task)
        self._outgrown: dict[tuple[Selection, int], bool] = {}
        # The stances of a theme all ask for its share and its split, so each is worked out once.
        self._size = cache(store.size)
        self._count = cache(store.count)
        self._split = cache(self._split_by_stance)
        self._alone = cache(self._corrected_alone)

    def correction(
        self, selection: Selection, count: Count, within: Selection, of: Count
    ) -> Correction | None:
        """Correct the share that some records are of others. None if it is no share of labels."""
        if not _is_share_of_labels(selection, within):
            return None
        own = self._alone(selection, count, within, of)
        field = _dividing_stance(selection, within)
        if field is None:
            return own
        # A driver's counts are of responses, which a split of the records does not divide.
        if of.records != self._size(within):
            return own
        theme = replace(selection.without(field), is_base=True)
        if own.obstacle == "stances":
            return self._split_as_labelled(theme, count, within, of) or own
        if own.of_records is None or own.of_people is None:
            return own
        split = self._split(theme, field)
        of_theme = self._share_of_theme(theme, split.count(EVERY_STANCE), within, of)
        if of_theme.of_records is None or of_theme.of_people is None:
            return own
        asked = stances_asked(selection, field)
        of_records = under_theme(own.of_records, of_theme.of_records, split.of_records(asked))
        if of.people == of.records:
            return Correction(own.checked, of_records, of_records)
        of_people = under_theme(own.of_people, of_theme.of_people, split.of_people(asked))
        return Correction(own.checked, of_records, of_people)

    def _split_as_labelled(
        self, theme: Selection, count: Count, within: Selection, of: Count
    ) -> Correction | None:
        """Give unchecked stances their labelled part of the theme, if the theme is corrected."""
        if not _is_share_of_labels(theme, within):
            return None
        labelled = self._count(theme)
        corrected = self.correction(theme, labelled, within, of)
        if corrected is None or corrected.of_records is None or corrected.of_people is None:
            return None
        unknown = self._added_without_stance(theme)
        of_records = labelled_part(corrected.of_records, count.records, labelled.records, unknown)
        of_people = labelled_part(corrected.of_people, count.people, labelled.people, unknown)
        return Correction(corrected.checked, of_records, of_people, is_split_as_labelled=True)

    def _added_without_stance(self, theme: Selection) -> int:
        """Count the rows to which a person added the theme with no stance. They read as neutral."""
        conditions = label_conditions(theme)
        added = 0
        for row in self._rows_of(theme):
            seen = self._seen[row]
            judged = [label for label in seen.in_force if label.theme not in seen.no_stance]
            has_stance = meets(seen.model, conditions) or meets(judged, conditions)
            if meets(seen.in_force, conditions) and not has_stance:
                added += 1
        return added

    def _share_of_theme(
        self, theme: Selection, count: Count, within: Selection, of: Count
    ) -> Correction:
        """Give the share that some stances divide. It is all, where their base is the theme."""
        corrected = self.correction(theme, count, within, of)
        if corrected:
            return corrected
        # No labels tell these records from their base, so this share sets an interval no limit.
        of_records = count.records / of.records
        of_people = count.people / of.people
        return Correction(0, Estimate(of_records, of_records, 1), Estimate(of_people, of_people, 1))

    def _split_by_stance(self, theme: Selection, field: str) -> StanceSplit:
        """Sort a theme's records by the stances that the model and the person give them."""
        by_stance = {stance: label_conditions(theme.where(field, stance)) for stance in STANCES}

        @cache
        def held_in(labels: Labels) -> Stances:
            return frozenset(stance for stance in STANCES if meets(labels, by_stance[stance]))

        labelled: dict[Stances, Subtotal] = defaultdict(Subtotal)
        for group in self._store.label_groups(theme, "voice"):
            labelled[held_in(group.labels)].add(group.subtotal)
        count = count_holding(labelled, EVERY_STANCE)
        sizes = [0] * len(KINDS)
        for held, subtotal in labelled.items():
            sizes[KINDS[held]] = subtotal.records
        sizes[KINDS[frozenset()]] = self._coded_size(theme) - count.records
        confusion = Confusion.of_kinds(sizes)
        self._add_seen(confusion, theme, theme, lambda _row, labels: KINDS[held_in(labels)])
        return StanceSplit(labelled, confusion, self._writers_of(theme, count))

    def _corrected_alone(
        self, selection: Selection, count: Count, within: Selection, of: Count
    ) -> Correction:
        """Correct a share of labels, with no regard to any other share."""
        themes = _themes_tested(selection)
        records = without_labels(within)
        own = [self._seen[row] for row in self._rows_of(selection)]
        tested = [seen for seen in own if seen.can_test(themes)]
        is_all_checked = 0 < of.records <= len(tested) == self._coded_size(within)
        if not is_all_checked:
            tested = [seen for seen in tested if self._does_count(seen, themes, records)]
        checked = len(_in_its_base(tested, selection, within))
        if checked < LEAST_CHECKED and not is_all_checked:
            obstacle = _obstacle(_in_its_base(own, selection, within), themes)
            return Correction(checked, obstacle=obstacle)
        confusion = self._confusion(selection, count, within, of)
        left_open = confusion.stances.open.total()
        if left_open:
            # The rows are worth only as much as the part of their stances that was judged.
            judged = confusion.stances.judged_rows
            if checked * judged / (judged + left_open) < LEAST_CHECKED:
                return Correction(judged, obstacle="stances")
        of_records = true_share(confusion)
        if of_records is None:
            return Correction(checked)
        if count.people == count.records and of.people == of.records:
            return Correction(checked, of_records, of_records)
        writers = self._writers_of(within, of)
        of_people = share_of_people(of_records, count, of, writers, cancelling_errors(confusion))
        return Correction(checked, of_records, of_people)

    def _confusion(
        self, selection: Selection, count: Count, within: Selection, of: Count
    ) -> Confusion:
        """Sort the coded records by what the model and the person say of them."""
        own_rows = self._rows_of(selection)
        of_part = label_conditions(selection)
        of_whole = label_conditions(within)

        def kind_of(row: int, labels: Labels) -> int:
            if not meets(labels, of_whole):
                return OUTSIDE
            if row in own_rows and meets(labels, of_part):
                return COUNTED
            return REST

        outside = self._coded_size(within) - of.records
        confusion = Confusion([count.records, of.records - count.records, outside])
        self._add_seen(confusion, selection, within, kind_of)
        return confusion

    def _add_seen(
        self,
        confusion: Confusion,
        selection: Selection,
        within: Selection,
        kind_of: Callable[[int, Labels], int],
    ) -> None:
        """Enter what a person has seen, where all the records still stand as unchecked."""
        themes = _themes_tested(selection)
        records = without_labels(within)
        for row in self._rows_of(within):
            seen = self._seen[row]
            in_force = kind_of(row, seen.in_force)
            by_model = kind_of(row, seen.model)
            confusion.unchecked[in_force] -= 1
            if seen.truth is None and seen.model:
                # A person chose this record, so it stays among those that the model labelled.
                confusion.unchecked[by_model] += 1
                confusion.mended[by_model][in_force] += 1
                continue
            does_count = self._does_count(seen, themes, records)
            add_checked(confusion, seen, partial(kind_of, row), does_count=does_count)

    def _writers_of(self, within: Selection, of: Count) -> Counter[int]:
        """Count a base's people by how many of its records they wrote."""
        if within not in self._writers:
            regulars = self._store.coded_by_regular(within)
            writers = Counter(regulars.values())
            writers[1] += of.people - len(regulars)
            self._writers[within] = writers
        return self._writers[within]

    def _does_count(self, seen: SeenRecord, themes: set[str] | None, records: Selection) -> bool:
        """Whether a row measures these themes' labels on these records. None means all themes."""
        return seen.can_test(themes) and not self._has_outgrown(records, seen.drawn_at)

    def _has_outgrown(self, records: Selection, at: int) -> bool:
        """Whether more than a few of the records were first coded after a review was drawn.

        It could not have drawn those, and the model may err otherwise on them: they may speak of
        other things, or have been coded by what the review taught.
        """
        later = self._later.after(at)
        if not later:
            return False
        if (records, at) not in self._outgrown:
            size = self._store.size(replace(records, ids=later))
            self._outgrown[records, at] = size > _HARMLESS_LATER * self._coded_size(records)
        return self._outgrown[records, at]

    def _rows_of(self, selection: Selection) -> set[int]:
        """The rows that a person has seen, of those that the selection has with any labels."""
        records = without_labels(selection)
        if records not in self._rows:
            self._rows[records] = set(self._store.rows_among(records, list(self._seen)))
        return self._rows[records]

    def _coded_size(self, selection: Selection) -> int:
        """How many coded records the selection has with any labels, noise included."""
        records = without_labels(selection)
        if records not in self._coded:
            in_base = self._store.size(replace(records, is_base=True))
            self._coded[records] = in_base + self._store.size(records.where("theme", NOISE))
        return self._coded[records]


def _obstacle(own: list[SeenRecord], themes: set[str] | None) -> Obstacle:
    """Tell why too few of a share's own rows count for it."""
    testing = [seen for seen in own if seen.can_test(themes)]
    if len(testing) >= LEAST_CHECKED:
        return "later"
    teaching = [seen for seen in own if seen.untested_of(themes) & seen.taught]
    if len(testing) + len(teaching) >= LEAST_CHECKED:
        return "taught"
    return "few"


def _with_sampling(estimate: Estimate, people: int, sampled: Estimate | None) -> Estimate:
    """Widen each side of an interval by the luck of the draw, which is independent of the labels.

    That luck is judged at the corrected share, and as no less than the sample's own interval says.
    """
    share = estimate.share
    low, high = wilson(share * people, people)
    if sampled:
        low = min(low, share - (sampled.share - sampled.low))
        high = max(high, share + (sampled.high - sampled.share))
    below = hypot(share - estimate.low, share - low)
    above = hypot(estimate.high - share, high - share)
    return Estimate(share, max(0.0, share - below), min(1.0, share + above))


def _is_share_of_labels(selection: Selection, within: Selection) -> bool:
    """Whether labels tell the counted records from the others. Who gave a label is no error."""
    if any(condition.field in ("by", "id") for condition in selection.conditions):
        return False
    if not selection.is_within_base() or not within.is_within_base():
        return False
    return not label_conditions(selection) <= label_conditions(within)


def _dividing_stance(selection: Selection, within: Selection) -> str | None:
    """The field in which a share asks for some stances, of a base that has them all."""
    for field in (SECOND_STANCE, "stance"):
        asks_for_some = stances_asked(selection, field) != EVERY_STANCE
        if asks_for_some and stances_asked(within, field) == EVERY_STANCE:
            return field
    return None


def _themes_tested(selection: Selection) -> set[str] | None:
    """The themes on whose labels a share rests, or None if it rests on all of them."""
    conditions = label_conditions(selection)
    if not any(each.field == "theme" and not each.is_negated for each in conditions):
        return None
    names = _values(conditions, "theme") | _values(conditions, ALSO)
    if not names.isdisjoint(RESERVED):
        return None
    return names


def _in_its_base(
    rows: list[SeenRecord], selection: Selection, within: Selection
) -> list[SeenRecord]:
    """The rows in which either maker speaks of the share's subject, and of its base's theme.

    A share within a theme, such as its net sentiment, learns nothing from the rows of others.
    """
    subjects = [each for each in selection.conditions if each.field == "subject"]
    themes = [each for each in within.conditions if each.field == "theme"]
    wanted = frozenset([*subjects, *themes])
    if not wanted:
        return rows
    return [row for row in rows if meets(row.model, wanted) or meets(row.in_force, wanted)]


def _values(conditions: LabelConditions, name: str) -> set[str]:
    return {str(value) for each in conditions if each.field == name for value in values_of(each)}
