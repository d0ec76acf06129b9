"""handoff.md and voc-context-state.md, for a new session, and the briefing that points to them."""

from __future__ import annotations

from voc_hooks.messages import say
from voc_hooks.store.task_rows import COMPLETED, IN_PROGRESS, STALE
from voc_hooks.task import situation
from voc_hooks.task.project import HANDOFF, NOTES, STATE_MARKDOWN, SUMMARIES
from voc_hooks.wording import listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.store.task_rows import Unit
    from voc_hooks.task.active import ActiveTask
    from voc_hooks.task.exports.reading import Reading

_BRIEFING_TOKENS = 480  # Under 600 on any tokenizer.
_LISTED_UNITS = 40


def write(task: ActiveTask) -> bool:
    # These are imported here, since a briefing needs none of them.
    from voc_hooks.task.exports.state import NOTE_CHARACTERS, state_markdown
    from voc_hooks.task.exports.writing import write_private

    write_private(task, HANDOFF, handoff_text(task))
    notes = _note_lines(task, STATE_MARKDOWN, length=NOTE_CHARACTERS)
    write_private(task, STATE_MARKDOWN, state_markdown(task, notes))
    return True


def read(reading: Reading) -> None:
    """Git brings neither file, so they are written again after a clone or a pull."""
    reading.task.store.outdate("handoff")


def handoff_text(task: ActiveTask) -> str:
    unit = situation.current_unit(task)
    finished = [status for status in (COMPLETED, STALE) if task.store.count_units(status)]
    closed = situation.forbidden_paths(task, unit)
    closed.append(task.say("handoff.closed_rest" if unit else "handoff.closed_none"))
    to_read = [
        task.say("handoff.read_state", handoff=HANDOFF, state=STATE_MARKDOWN, summaries=SUMMARIES)
    ]
    if unit:
        to_read.append(task.say("handoff.read_unit", unit=unit.id))
    sections = {
        "task": [situation.headline(task), *_note_lines(task, HANDOFF)],
        "completed": [_units_line(task, status) for status in finished],
        "closed": closed,
        "read": to_read,
        "next": _next_steps(task, unit),
    }
    return _document(task.language, sections, situation.resume_prompt(task, unit))


def _next_steps(task: ActiveTask, unit: Unit | None) -> list[str]:
    steps = []
    if unit and unit.status == IN_PROGRESS:
        steps += situation.breakpoint_lines(task, unit, room=1_500)
    others = task.store.unit_ids(IN_PROGRESS, limit=_LISTED_UNITS)
    if unit and unit.id in others:
        others.remove(unit.id)
    if others:
        steps.append(task.say("standing.also_started", units=listing(others)))
    steps.append(situation.next_step(task, unit))
    return steps


def _document(language: str, sections: dict[str, list[str]], prompt: str) -> str:
    parts = [say(language, "handoff.title")]
    for name, lines in sections.items():
        items = "\n".join(f"- {line}" for line in lines or [say(language, "handoff.nothing")])
        parts.append(f"## {say(language, f'handoff.{name}')}\n\n{items}")
    parts.append(f"## {say(language, 'handoff.prompt')}\n\n> {prompt}\n")
    return "\n\n".join(parts)


def briefing(task: ActiveTask, own_unit: str | None = None) -> str:
    """What a session is told as it starts, with as many details as there is room for."""
    from voc_hooks.budget.estimate import UNKNOWN, text_tokens

    unit = task.store.unit(own_unit) if own_unit else situation.current_unit(task)
    opening = situation.headline(task)
    step = situation.next_step(task, unit)
    closing = task.say("handoff.briefing_next", step=step, handoff=HANDOFF)
    details = []
    if unit and unit.status == IN_PROGRESS:
        details += situation.breakpoint_lines(task, unit, room=120)
    details += situation.note_lines(task, length=80)[:12]

    room = _BRIEFING_TOKENS - text_tokens(opening + closing, UNKNOWN)
    kept = []
    for line in details:
        cost = text_tokens(line, UNKNOWN) + 2
        if cost <= room:
            kept.append(f"- {line}")
            room -= cost
    return "\n".join([opening, *kept, closing])


def _note_lines(task: ActiveTask, file: str, length: int | None = None) -> list[str]:
    """The question and the notes. A file that git tracks only says where the notes are."""
    if task.store.notes():
        from voc_hooks.task.git import is_tracked

        if is_tracked(task.project, file):
            pointer = task.say("standing.notes_elsewhere", path=NOTES)
            return [*situation.question_lines(task, length), pointer]
    return situation.note_lines(task, length)


def _units_line(task: ActiveTask, status: str) -> str:
    count = task.store.count_units(status)
    units = listing(task.store.unit_ids(status, limit=_LISTED_UNITS), count, room=800)
    return task.say(f"handoff.units_{status}", count=count, units=units, summaries=SUMMARIES)
