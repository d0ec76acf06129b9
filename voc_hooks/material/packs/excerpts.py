"""Some of a unit's refs, each with what it takes to understand it: its note, its question, and what it replies to."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from voc_hooks.material.kinds import BODY, NOTE, TITLE
from voc_hooks.material.packs.pages import Line, cut, question_line
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip


@dataclass(slots=True)
class Excerpt:
    unit: str
    ref: int
    place: int
    text: str
    marks: str
    is_reply: bool
    notes: dict[int, str]  # The texts of the unit's note, by ref.
    question: str | None
    lead: tuple[int, str] | None  # Its parent, or what an interviewer has just asked.


def excerpts(
    task: ActiveTask, unit_id: str, wanted: Collection[int], names: dict[int, str]
) -> Iterator[Excerpt]:
    """In the pack's order. `names` are the material's."""
    lines, records = task.material.ref_lines(unit_id), task.material.records(unit_id)
    texts = {ref: text for ref, _, text, _, _ in lines}
    notes = {
        record.ref: texts[record.ref] for record in records if record.kind in (NOTE, TITLE, BODY)
    }
    questions, replies = (
        {record.ref: record.question for record in records},
        task.material.reply_refs(unit_id),
    )
    before = None
    for ref, place, text, marks, parent in lines:
        if ref in wanted:
            question, lead = names.get(questions.get(ref) or 0), parent or before
            led = (lead, texts[lead]) if lead else None
            yield Excerpt(
                unit_id, ref, place, text, marks or "", bool(parent), notes, question, led
            )
        before = ref if ref in replies and not parent else None


def context_lines(
    excerpt: Excerpt, earlier: Excerpt | None, shown: set[tuple[str, int]], length: int
) -> Iterator[Line]:
    """Its question and its lead, where they have not been shown."""
    if excerpt.question and excerpt.question != (earlier and earlier.question):
        yield question_line(excerpt.question)
    if excerpt.lead and (excerpt.unit, excerpt.lead[0]) not in shown:
        shown.add((excerpt.unit, excerpt.lead[0]))
        yield context_line(excerpt.lead[1], length)
    shown.add((excerpt.unit, excerpt.ref))


def own_lines(excerpt: Excerpt, ref: int, place: int) -> Iterator[Line]:
    prefix = " ".join(filter(None, [f">{ref}" if excerpt.is_reply else str(ref), excerpt.marks]))
    yield from (
        Line(part, place, ("reply",) if excerpt.is_reply else ())
        for part in cut(prefix, excerpt.text)
    )


def context_line(text: str, length: int) -> Line:
    return Line(f"^|{clip(text, length)}", marks=("context",))
