"""What the model writes the conclusions from: every theme, and a bounded amount of the rest.

Where the labels cover the task, they say what it holds, and only the largest units' briefs are added. Otherwise the
briefs are all there is. Where those do not fit, the model sums them up a stage at a time, and then those sums.
A stage is known by its text, so what was saved for it lasts across sessions, and for as long as that text is the same.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import accumulate

from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.budget.fitting import lines_within
from voc_hooks.material.digests import digest
from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.phrasing import shortened
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.theme_lines import theme_lines
from voc_hooks.task import situation
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip

STAGE_SUMMARY_TOKENS = 700

_NOTES_TOKENS = 400
_BRIEFS_BESIDE_THEMES_TOKENS = 600
_BRIEF_BESIDE_THEMES_WIDTH = 70  # Chinese characters.
_LARGEST_UNITS = 12
_BRIEFS_TOKENS = 3_600
_STAGE_TOKENS = 5_600
_BRIEF_LENGTHS = (600, 400, 250, 160, 100, 60)  # Characters. The longest that fits is taken.
_STAGE_BRIEF_LENGTH = 160


@dataclass(frozen=True)
class Stage:
    number: int
    count: int  # As far as it is known: summing up the sums may add a few.
    text: str

    @property
    def key(self) -> str:
        return digest(self.text)


class Digest:
    def __init__(self, task: ActiveTask, contents: Contents, saved: dict[str, str]) -> None:
        self.stages: list[Stage] = []
        self._task = task
        self._contents = contents
        self._words = contents.words
        self._saved = saved
        totals = contents.totals
        if totals.themes and totals.uncoded <= totals.base.count.records:
            briefs = self._distinct_briefs(
                nlargest(_LARGEST_UNITS, totals.units, key=lambda unit: unit.voices)
            )
            self._lines = list(lines_within(briefs, _BRIEFS_BESIDE_THEMES_TOKENS))
            self._heading = "largest_units"
        else:
            self._lines = self._sum_up(totals.units)
            self._heading = "stages" if self.stages else "units"

    def open_stage(self) -> Stage | None:
        return next((stage for stage in self.stages if stage.key not in self._saved), None)

    def text(self, *, with_totals: bool) -> str:
        say, totals = self._task.say, self._contents.totals
        lines = list(lines_within(situation.note_lines(self._task, length=200), _NOTES_TOKENS))
        if stage := self.open_stage():
            return "\n".join(
                [*lines, say("digest.stage", number=stage.number, count=stage.count), stage.text]
            )
        flags = self._contents.flags
        if with_totals:
            lines.append(say("digest.totals", **totals.figures()))
        if flags.planted:
            lines.append(say("digest.planted", count=len(flags.planted)))
        if flags.thin:
            lines.append(say("digest.thin", count=len(flags.thin)))
        if totals.themes:
            lines += [say("digest.themes"), *theme_lines(self._contents)]
        if compared := self._contents.prose.figures.comparisons():
            lines += [say("digest.compared"), *(f"- {each.line}" for each in compared)]
        if self._lines:
            lines += [say(f"digest.{self._heading}"), *self._lines]
        return "\n".join(
            [*lines, say("digest.conclude" if totals.themes else "digest.conclude_without_themes")]
        )

    def _sum_up(self, units: list[ReadUnit]) -> list[str]:
        length = next(
            (length for length in _BRIEF_LENGTHS if _fits(self._briefs(length, units))),
            _STAGE_BRIEF_LENGTH,
        )
        lines = list(self._briefs(length, units))
        while not _fits(lines) and self.open_stage() is None:
            texts, done = list(_paged(lines)), len(self.stages)
            self.stages += [
                Stage(done + index, done + len(texts), text) for index, text in enumerate(texts, 1)
            ]
            lines = [f"- {self._saved.get(digest(text), '')}" for text in texts]
        return lines

    def _distinct_briefs(self, units: list[ReadUnit]) -> list[str]:
        names: dict[str, str] = {}
        for unit in units:
            if brief := shortened(
                self._contents.prose.brief(unit, 400), _BRIEF_BESIDE_THEMES_WIDTH
            ):
                names.setdefault(
                    brief, shortened(self._words.name(unit), _BRIEF_BESIDE_THEMES_WIDTH // 4)
                )
        return [f"- {name}: {brief}" for brief, name in names.items()]

    def _briefs(self, length: int, units: list[ReadUnit]) -> Iterator[str]:
        for unit in units:
            if unit.summary:
                brief = self._contents.prose.brief(unit, length, length // 2)
                yield f"- {clip(self._words.name(unit), length // 4)}: {brief}"


def _fits(lines: Iterable[str]) -> bool:
    return all(
        total <= _BRIEFS_TOKENS
        for total in accumulate(text_tokens(line, UNKNOWN) + 1 for line in lines)
    )


def _paged(lines: list[str]) -> Iterator[str]:
    start = 0
    while start < len(lines):
        page = list(
            lines_within((lines[index] for index in range(start, len(lines))), _STAGE_TOKENS)
        )
        yield "\n".join(page)
        start += max(1, len(page))
