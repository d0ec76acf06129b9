"""Word a review's lessons for the model, and tell it what to do about them."""

from typing import NamedTuple

from voc_hooks.analysis.coding.lessons import EXTRA, MISSED, RIGHT, STANCE, Case, ThemeLesson
from voc_hooks.analysis.record_ids import shown_id
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.budget.fitting import lines_within
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

_TOKENS = 4_500
_HEADING_TOKENS = 2_000
_DEFINITION_LENGTHS = (1_000, 200, 80)  # The longest with which every heading fits is shown.
_NAMES_ROOM = 1_200
_MOST_CASES = {EXTRA: 6, MISSED: 6, STANCE: 4, RIGHT: 2}


class _Line(NamedTuple):
    theme: str
    text: str
    worth: float


def teaching(task: ActiveTask, lessons: list[ThemeLesson]) -> list[str]:
    """Each theme with its errors, as many passages as fit, and the next step."""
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


def _lines(task: ActiveTask, lesson: ThemeLesson) -> list[_Line]:
    """A theme's passages. Each is worth more the commoner its error, and less after its like."""
    weights = {
        EXTRA: lesson.sizes[EXTRA],
        MISSED: lesson.sizes[MISSED],
        STANCE: lesson.sizes[STANCE] / 2,
        RIGHT: lesson.sizes[EXTRA] / 3,
    }
    lines = []
    for kind, weight in weights.items():
        if not weight:
            continue
        for place, case in enumerate(lesson.cases[kind][: _MOST_CASES[kind]], 1):
            worth = weight / place
            if lesson.needs_rewriting:
                worth *= 2
            if not case.passage.is_sure:
                worth /= 2
            lines.append(_Line(lesson.theme.name, _worded(task, kind, case), worth))
    return lines


def _worded(task: ActiveTask, kind: str, case: Case) -> str:
    text = case.passage.text
    if case.passage.runner_up and kind in (EXTRA, MISSED):
        text = f"{text} … {case.passage.runner_up}"
    if not case.passage.is_sure:
        text = task.say("lessons.guessed", text=text)
    stances = {}
    if case.shared:
        stances["model"] = _stance_words(task, case.shared.model)
        stances["person"] = _stance_words(task, case.shared.person)
    return task.say(f"lessons.{kind}", text=text, id=shown_id(case.record), **stances)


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
