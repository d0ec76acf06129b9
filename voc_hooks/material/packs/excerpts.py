"""Some of a unit's refs, each with what it takes to understand it.

That is its note, its question, and the text that it replies to.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from voc_hooks.material.kinds import BODY, NOTE, REPLY, TITLE
from voc_hooks.material.packs.pages import PackLine, question_line, ref_lines
from voc_hooks.material.packs.thread_context import THREAD_CHARACTERS, lead_up, subject_words
from voc_hooks.store.refs import Ref
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip


@dataclass(slots=True)
class Excerpt:
    unit: str
    ref: Ref
    notes: dict[int, str]  # The texts of the unit's note, by ref.
    question: str | None
    lead: Ref | None  # Its parent, or what an interviewer has just asked.
    thread: list[Ref] | None = None  # What leads up to it, where the task has subjects.


def excerpts(task: ActiveTask, unit_id: str, wanted: Collection[int]) -> Iterator[Excerpt]:
    """The excerpts for the wanted refs of a unit, in the pack's order."""
    refs = {ref.number: ref for ref in task.material.refs(unit_id)}
    records = task.material.records(unit_id)
    notes = {record.ref: record.text for record in records if record.kind in (NOTE, TITLE, BODY)}
    questions = {record.ref: record.question for record in records}
    by_hosts = {record.ref for record in records if record.kind == REPLY}
    words = subject_words(task)
    just_asked = None
    for number, ref in refs.items():
        if number in wanted:
            lead = refs[ref.parent] if ref.parent else just_asked
            thread = lead_up(ref, refs, words) if words else None
            yield Excerpt(unit_id, ref, notes, questions.get(number), lead, thread)
        just_asked = None
        if number in by_hosts and not ref.parent:
            just_asked = ref


class ExcerptWriter:
    """Writes excerpts one after another, and repeats no context that it has already shown."""

    def __init__(self, lead_characters: int) -> None:
        self._lead_characters = lead_characters
        self._question: str | None = None
        self._shown: set[tuple[str, int]] = set()
        self._last_thread: list[tuple[str, int]] = []

    def lines(self, excerpt: Excerpt, shown_as: Ref) -> list[PackLine]:
        """The excerpt's context, and then its text under the number and place of `shown_as`."""
        lines = []
        if excerpt.question and excerpt.question != self._question:
            lines.append(question_line(excerpt.question))
        self._question = excerpt.question
        lead = excerpt.lead
        if excerpt.thread is not None:
            lines += self._thread_lines(excerpt)
        if lead and not excerpt.thread and (excerpt.unit, lead.number) not in self._shown:
            self._shown.add((excerpt.unit, lead.number))
            lines.append(context_line(lead.text, self._lead_characters))
        self._shown.add((excerpt.unit, excerpt.ref.number))
        legend = ["reply"] if shown_as.parent else []
        for text in ref_lines(shown_as):
            lines.append(PackLine(text, shown_as.place, legend))
        return lines

    def _thread_lines(self, excerpt: Excerpt) -> list[PackLine]:
        """What leads up to a reply, less what is just above. Its parent is always the last line."""
        thread = excerpt.thread or []
        above = self._last_thread
        self._last_thread = [(excerpt.unit, ref.number) for ref in (*thread, excerpt.ref)]
        if not thread or above[-1:] == [(excerpt.unit, thread[-1].number)]:
            return []
        needed = [ref for ref in thread[:-1] if (excerpt.unit, ref.number) not in above]
        return [context_line(ref.text, THREAD_CHARACTERS) for ref in (*needed, thread[-1])]


def context_line(text: str, length: int) -> PackLine:
    """A text that is there to be understood, and not to be coded."""
    return PackLine(f"^|{clip(text, length)}", legend=["context"])
