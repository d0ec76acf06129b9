"""Word a review's lessons for the model, and tell it what to do about them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from voc_hooks.analysis.coding.lessons import EXTRA, MISSED, RIGHT, STANCE, Case, ThemeLesson
from voc_hooks.analysis.record_ids import shown_id
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.budget.fitting import lines_within
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

_TOKENS = 4_500
_TOKENS_WITH_RECORDS = 10_000
_RECORD_LENGTH = 1_000
_HEADING_TOKENS = 2_000
_DEFINITION_LENGTHS = (1_000, 200, 80)  # The longest with which every heading fits is shown.
_NAMES_ROOM = 1_200
_MOST_CASES = {EXTRA: 6, MISSED: 6, STANCE: 4, RIGHT: 2}


class _Line(NamedTuple):
    theme: str
    text: str
    worth: float


@dataclass
class _Disputed:
    """A long record in which code cannot find the passage that matters, so the model looks."""

    text: str
    disputes: list[str] = field(default_factory=list)
    worth: float = 0


def teaching(task: ActiveTask, lessons: list[ThemeLesson]) -> list[str]:
    """Each theme with its errors, as many passages and records as fit, and the next step."""
    if not lessons:
        return []
    headings = _headings(task, lessons)
    headed = lessons[: len(headings)]
    room = _TOKENS - text_tokens("\n".join(headings), UNKNOWN)
    passages = _worthiest([line for lesson in headed for line in _lines(task, lesson)], room)
    lines = [task.say("lessons.heading")]
    for lesson, heading in zip(headed, headings, strict=True):
        lines.append(heading)
        lines += [line.text for line in passages if line.theme == lesson.theme.name]
    rest = lessons[len(headed) :]
    if rest:
        lines.append(task.say("lessons.more_themes", themes=_names(rest)))
    room = _TOKENS_WITH_RECORDS - text_tokens("\n".join(lines), UNKNOWN)
    records = list(lines_within(_whole_records(task, lessons), room))
    if records:
        lines += [task.say("lessons.whole_records"), *records]
    return [*lines, *_next_step(task, lessons)]


def _headings(task: ActiveTask, lessons: list[ThemeLesson]) -> list[str]:
    """The definitions and counts of the first themes, or of all where they fit."""
    for length in _DEFINITION_LENGTHS:
        every = (_heading(task, lesson, length) for lesson in lessons)
        headings = list(lines_within(every, _HEADING_TOKENS))
        if len(headings) == len(lessons):
            break
    return headings


def _heading(task: ActiveTask, lesson: ThemeLesson, length: int) -> str:
    theme = lesson.theme
    counts = [
        task.say(f"lessons.count_{kind}", count=size) for kind, size in lesson.sizes.items() if size
    ]
    line = f"{theme.code}|{theme.name}|{clip(theme.definition, length)}"
    return f"{line}\n  {' · '.join(counts)}"


def _weights(lesson: ThemeLesson) -> dict[str, float]:
    """What each kind of case is worth: more the commoner its error, and in a theme to rewrite."""
    factor = 2 if lesson.needs_rewriting else 1
    return {
        EXTRA: factor * lesson.sizes[EXTRA],
        MISSED: factor * lesson.sizes[MISSED],
        STANCE: factor * lesson.sizes[STANCE] / 2,
        RIGHT: factor * lesson.sizes[EXTRA] / 3,
    }


def _lines(task: ActiveTask, lesson: ThemeLesson) -> list[_Line]:
    """A theme's passages. Each is worth less after its like."""
    lines = []
    for kind, weight in _weights(lesson).items():
        if not weight:
            continue
        sure = [case for case in lesson.cases[kind] if case.passage.is_sure]
        for place, case in enumerate(sure[: _MOST_CASES[kind]], 1):
            lines.append(_Line(lesson.theme.name, _worded(task, kind, case), weight / place))
    return lines


def _worded(task: ActiveTask, kind: str, case: Case) -> str:
    text = case.passage.text
    if case.passage.runner_up and kind in (EXTRA, MISSED):
        text = f"{text} … {case.passage.runner_up}"
    return task.say(f"lessons.{kind}", text=text, id=shown_id(case.record), **_stances(task, case))


def _whole_records(task: ActiveTask, lessons: list[ThemeLesson]) -> list[str]:
    """Give each such record once, with all that is disputed in it. Those that teach most lead."""
    records: dict[int, _Disputed] = {}
    for lesson in lessons:
        weights = _weights(lesson)
        for kind in (EXTRA, MISSED, STANCE):
            for case in lesson.cases[kind]:
                if case.passage.is_sure:
                    continue
                stances = _stances(task, case)
                dispute = task.say(f"lessons.whole_{kind}", theme=lesson.theme.name, **stances)
                record = records.setdefault(case.record, _Disputed(case.passage.text))
                record.disputes.append(dispute)
                record.worth += weights[kind]
    lines = []
    for number in sorted(records, key=lambda number: records[number].worth, reverse=True):
        record = records[number]
        text = clip(record.text, _RECORD_LENGTH)
        lines.append(f"[{shown_id(number)}] {text}\n  {' · '.join(record.disputes)}")
    return lines


def _stances(task: ActiveTask, case: Case) -> dict[str, str]:
    """The stances of the model and the person in words, where the person gave the theme."""
    if case.shared is None:
        return {}
    return {
        "model": _stance_words(task, case.shared.model),
        "person": _stance_words(task, case.shared.person),
    }


def _stance_words(task: ActiveTask, stances: dict[str, str | None]) -> str:
    words = []
    for subject, stance in stances.items():
        word = task.say(f"report.stance_{stance or 'neutral'}")
        words.append(f"{word}@{subject}" if subject else word)
    return " ".join(words)


def _worthiest(lines: list[_Line], tokens: int) -> list[_Line]:
    """The lines that are worth most, as far as they fit, in the order that they came in."""
    by_worth = sorted(lines, key=lambda line: line.worth, reverse=True)
    fitting = list(lines_within((line.text for line in by_worth), tokens))
    chosen = set(by_worth[: len(fitting)])
    return [line for line in lines if line in chosen]


def _next_step(task: ActiveTask, lessons: list[ThemeLesson]) -> list[str]:
    lines = []
    for side in (EXTRA, MISSED):
        leaning = [lesson for lesson in lessons if lesson.side == side]
        if leaning:
            lines.append(task.say(f"lessons.mostly_{side}", themes=_names(leaning)))
    misjudged = [lesson for lesson in lessons if lesson.has_wrong_stances]
    if misjudged:
        lines.append(task.say("lessons.wrong_stances", themes=_names(misjudged)))
    to_rewrite = [lesson for lesson in lessons if lesson.needs_rewriting]
    if not to_rewrite:
        return [task.say("lessons.no_pattern")]
    return [*lines, task.say("lessons.learn", themes=_names(to_rewrite))]


def _names(lessons: list[ThemeLesson]) -> str:
    return listing([lesson.theme.name for lesson in lessons], room=_NAMES_ROOM)
