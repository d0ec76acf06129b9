"""The open questions: the conclusions' own, and then those of the largest units' summaries."""

from dataclasses import dataclass

from voc_hooks.report.model.contents import Contents

_ENOUGH = 30
_OF_A_UNIT = 3
_LENGTH = 200


@dataclass(frozen=True)
class OpenQuestion:
    text: str
    unit: str = ""  # The unit whose summary raised it.


def open_questions(contents: Contents, given: list[str]) -> list[OpenQuestion]:
    """List each question once, with the first unit that raised it."""
    raised_in = {contents.prose.statement(text): "" for text in given}
    for unit in sorted(contents.totals.units, key=lambda unit: -unit.voices):
        if len(raised_in) >= _ENOUGH:
            break
        for line in contents.prose.lines(unit, "questions", _LENGTH)[:_OF_A_UNIT]:
            raised_in.setdefault(line, contents.words.name(unit))
    return [OpenQuestion(text, unit) for text, unit in raised_in.items() if text]
