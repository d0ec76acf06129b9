"""Join the conclusions that passed to those that were saved, so that a correction need hold only what failed."""

from collections.abc import Callable

from voc_hooks.report.conclusions.checking import Verdict
from voc_hooks.schema.conclusions import Conclusion, Conclusions, RefusedFinding, SavedConclusions

_MOST = {"findings": 8, "questions": 20, "terms": 40}

Slot = tuple[
    str, Conclusion | None, bool
]  # A finding's theme, what is saved of it, and whether it was refused.


def amended(
    saved: SavedConclusions | None, given: Conclusions, verdict: Verdict, say: Callable[..., str]
) -> SavedConclusions:
    """Adds to the verdict's failures whatever is missing or too much in the whole."""
    earlier = {_key(finding): finding for finding in saved.findings} if saved else {}
    if saved is None or _is_whole(given, saved):
        saved = SavedConclusions(answer=saved.answer if saved else "", findings=[])
    slots = _slots(saved)
    waiting = [place for place, (_, _, is_refused) in enumerate(slots) if is_refused]
    places = _places(slots, waiting, given.findings)
    for index, (finding, place) in enumerate(zip(given.findings, places, strict=True)):
        kept = (
            verdict.findings[index]
            or earlier.get(_key(finding))
            or (None if place is None else slots[place][1])
        )
        slot = (finding.theme, kept, index in verdict.refused)
        if place is None:
            slots.append(slot)
        else:
            slots[place] = slot
    findings = [finding for _, finding, _ in slots if finding]
    questions = list(dict.fromkeys([*saved.questions, *verdict.questions]))
    terms = list((saved.terms | verdict.terms).items())
    for name, count in (
        ("findings", len(findings)),
        ("questions", len(questions)),
        ("terms", len(terms)),
    ):
        if count > _MOST[name]:
            verdict.failures.append(f"{name}: {say('sources.too_many', most=_MOST[name])}")
    if not (answer := verdict.answer or saved.answer) and not given.answer:
        verdict.failures.append(f"answer: {say('sources.missing')}")
    refused = [
        RefusedFinding(place=place, theme=theme, is_kept=bool(finding))
        for place, (theme, finding, is_refused) in enumerate(slots[: _MOST["findings"]])
        if is_refused
    ]
    return SavedConclusions(
        answer=answer,
        findings=findings[: _MOST["findings"]],
        questions=questions[: _MOST["questions"]],
        terms=dict(terms[: _MOST["terms"]]),
        refused=refused if verdict.failures else None,
    )


def _is_whole(given: Conclusions, saved: SavedConclusions) -> bool:
    """A call with an answer starts afresh, unless it holds no more than the corrections that were asked for."""
    return bool(given.answer) and (
        saved.refused is None or len(given.findings) > len(saved.refused)
    )


def _slots(saved: SavedConclusions) -> list[Slot]:
    slots: list[Slot] = [(finding.theme, finding, False) for finding in saved.findings]
    for each in saved.refused or ():
        if each.is_kept and each.place < len(slots):
            slots[each.place] = (each.theme, slots[each.place][1], True)
        else:
            slots.insert(each.place, (each.theme, None, True))
    return slots


def _places(slots: list[Slot], waiting: list[int], findings: list[Conclusion]) -> list[int | None]:
    """The slot that each finding takes: a refused one of its theme, its own, or one that was left empty."""
    places: list[int | None] = [None] * len(findings)
    tests: list[Callable[[int, Conclusion], bool]] = [
        lambda place, new: place in waiting and slots[place][0].casefold() == new.theme.casefold(),
        lambda place, new: _key(slots[place][1]) == _key(new),
        lambda place, new: slots[place][1] is None,
    ]
    for fits in tests:
        for index, finding in enumerate(findings):
            if places[index] is None:
                free = (place for place in range(len(slots)) if place not in places)
                places[index] = next((place for place in free if fits(place, finding)), None)
    return places


def _key(finding: Conclusion | None) -> tuple[str, str | None] | None:
    return (finding.theme.casefold(), finding.stance) if finding else None
