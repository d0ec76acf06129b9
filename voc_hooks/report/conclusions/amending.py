"""Join the conclusions that passed to the saved ones, so that a correction need hold only that."""

from collections.abc import Callable
from dataclasses import dataclass

from voc_hooks.report.conclusions.checking import CheckedConclusions
from voc_hooks.schema.conclusions import (
    CitedTable,
    Conclusion,
    Conclusions,
    RefusedFinding,
    SavedConclusions,
)

_MOST_FINDINGS = 8
_MOST_QUESTIONS = 20
_MOST_TERMS = 40
_MOST_TABLES = 8


@dataclass(frozen=True)
class _Slot:
    """A place among the findings. A refused finding keeps its place for its correction."""

    theme: str
    finding: Conclusion | None  # What is saved of it.
    is_refused: bool


def amended(
    saved: SavedConclusions | None,
    given: Conclusions,
    checked: CheckedConclusions,
    say: Callable[..., str],
) -> SavedConclusions:
    """Give what to save. What is missing or too much in the whole joins `checked.failures`."""
    saved = saved or SavedConclusions(findings=[])
    earlier = saved.findings
    if _starts_afresh(given, saved):
        saved = SavedConclusions(answer=saved.answer, findings=[])

    slots = _with_findings(_slots(saved), given, checked, earlier)
    findings = [slot.finding for slot in slots if slot.finding]
    questions = list(dict.fromkeys([*saved.questions, *checked.questions]))
    terms = list((saved.terms | checked.terms).items())
    # A table that is sent again, with the same title or the same query, takes the other's place.
    tables = [old for old in saved.tables or () if not _is_among(old, checked.tables)]
    tables += checked.tables
    answer = checked.answer or saved.answer

    for name, count, most in (
        ("findings", len(findings), _MOST_FINDINGS),
        ("questions", len(questions), _MOST_QUESTIONS),
        ("terms", len(terms), _MOST_TERMS),
        ("tables", len(tables), _MOST_TABLES),
    ):
        if count > most:
            checked.failures.append(f"{name}: {say('sources.too_many', most=most)}")
    if not answer and not given.answer:
        checked.failures.append(f"answer: {say('sources.missing')}")

    return SavedConclusions(
        answer=answer,
        findings=findings[:_MOST_FINDINGS],
        questions=questions[:_MOST_QUESTIONS],
        terms=dict(terms[:_MOST_TERMS]),
        tables=tables[:_MOST_TABLES] or None,
        refused=_refused(slots) if checked.failures else None,
    )


def _is_among(table: CitedTable, others: list[CitedTable]) -> bool:
    query = table.model_dump(exclude={"title", "chart"})
    return any(
        other.title == table.title or other.model_dump(exclude={"title", "chart"}) == query
        for other in others
    )


def _starts_afresh(given: Conclusions, saved: SavedConclusions) -> bool:
    """Whether the given conclusions replace the saved ones, and do not only amend them.

    A call with an answer does, unless it holds no more than the corrections asked for. An update
    by `keep` always does, since it has been written out in full.
    """
    if given.keep is not None:
        return True
    if not given.answer:
        return False
    return saved.refused is None or len(given.findings) > len(saved.refused)


def _slots(saved: SavedConclusions) -> list[_Slot]:
    """Lay out the saved findings in order, with the places that refused ones have kept."""
    slots = [_Slot(finding.theme, finding, is_refused=False) for finding in saved.findings]
    for each in saved.refused or ():
        if each.is_kept and each.place < len(slots):
            slots[each.place] = _Slot(each.theme, slots[each.place].finding, is_refused=True)
        else:
            slots.insert(each.place, _Slot(each.theme, None, is_refused=True))
    return slots


def _with_findings(
    slots: list[_Slot], given: Conclusions, checked: CheckedConclusions, earlier: list[Conclusion]
) -> list[_Slot]:
    """Put each given finding in its slot. One that failed leaves its earlier wording in place."""
    places = _places(slots, given.findings)
    earlier_by_topic = {topic(finding): finding for finding in earlier}
    filled = list(slots)
    for index, finding in enumerate(given.findings):
        kept = checked.findings[index] or earlier_by_topic.get(topic(finding))
        is_refused = index in checked.refused
        if index in places:
            place = places[index]
            filled[place] = _Slot(finding.theme, kept or slots[place].finding, is_refused)
        else:
            filled.append(_Slot(finding.theme, kept, is_refused))
    return filled


def _places(slots: list[_Slot], findings: list[Conclusion]) -> dict[int, int]:
    """By a finding's index, the slot that it takes. The surest kind of match is tried first."""
    places: dict[int, int] = {}
    for fits in (_awaits_the_same, _awaits_its_correction, _has_its_topic, _is_empty):
        for index, finding in enumerate(findings):
            for place, slot in enumerate(slots):
                is_free = index not in places and place not in places.values()
                if is_free and fits(slot, finding):
                    places[index] = place
    return places


def _awaits_the_same(slot: _Slot, finding: Conclusion) -> bool:
    """Several subjects' findings may share a theme, and each correction must meet its own."""
    return slot.is_refused and _has_its_topic(slot, finding)


def _awaits_its_correction(slot: _Slot, finding: Conclusion) -> bool:
    return slot.is_refused and slot.theme.casefold() == finding.theme.casefold()


def _has_its_topic(slot: _Slot, finding: Conclusion) -> bool:
    return slot.finding is not None and topic(slot.finding) == topic(finding)


def _is_empty(slot: _Slot, _: Conclusion) -> bool:
    return slot.finding is None


def topic(finding: Conclusion) -> tuple[object, ...]:
    """Two findings are about the same thing if they have one theme, stance, subject and filter."""
    subject = (finding.subject or "").casefold()
    return finding.theme.casefold(), finding.stance, subject, *sorted(finding.filters)


def _refused(slots: list[_Slot]) -> list[RefusedFinding]:
    return [
        RefusedFinding(place=place, theme=slot.theme, is_kept=slot.finding is not None)
        for place, slot in enumerate(slots[:_MOST_FINDINGS])
        if slot.is_refused
    ]
