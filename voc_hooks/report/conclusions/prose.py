"""The one door for a model's words. Whatever a model wrote and a report shows comes through here.

Stored text cannot be sent back, and the material may have changed since, so what has no source is visibly left out.
"""

import re
from collections import Counter
from functools import cache

from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.report.conclusions.audit import CheckedQuote, Doubt, Role, audit
from voc_hooks.report.conclusions.figures import Figures
from voc_hooks.report.conclusions.grounds import Grounds, Scope
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip

_MARKUP = re.compile(r"^\s*(?:#+ .*|(?:[-*>]|\d+[.、)])\s)|\*\*|`|<!--.*?-->", re.MULTILINE)
_LEADING_THEMES = 8
_NOTHING = re.compile(r"(?:暂?无|没有|none|n/?a|-)[。.]?$", re.IGNORECASE)


class Prose:
    """Every method returns text that is masked and ready to show."""

    def __init__(self, task: ActiveTask, totals: Totals, words: Phrasing) -> None:
        self.figures = Figures(task, totals, words)
        self.grounds = Grounds(task, totals, self.figures, words.text)
        self.definition = cache(self._definition)
        self.name = cache(self._name)  # Of a theme, or of a group of themes.
        self._task = task
        self._totals = totals
        self._words = words
        self._lines = cache(self._checked_lines)
        self._names_shown: Counter[str] = Counter()

    def theme(self, name: str) -> Tally | None:
        """The theme that a model means by this name."""
        return self.figures.theme(name)

    def term(self, term: str) -> str:
        """A keyword or a brand from the conclusions' `terms`."""
        return self._shown(term, Role.CRITERION, Scope())

    def statement(self, text: str, theme: Tally | None = None, stance: str | None = None) -> str:
        """An answer, a question, or a finding's claim."""
        return self._shown(text, Role.STATEMENT, self.scope(theme), (theme, stance))

    def action(self, text: str, theme: Tally, stance: str | None = None) -> str:
        return self._shown(text, Role.PROPOSAL, self.scope(theme), (theme, stance))

    def scope(self, theme: Tally | None) -> Scope:
        return Scope(
            theme,
            is_conclusion=True,
            others=() if theme else tuple(self._totals.themes[:_LEADING_THEMES]),
        )

    def brief(self, unit: ReadUnit, length: int, least: int = 1) -> str:
        """What it says of the concerns, and then of other things until there are `least` characters."""
        lines: list[str] = []
        for name in ("concerns", None, "topics", "credibility", "keywords"):
            lines += self.lines(unit, name, length) if sum(map(len, lines)) < least else []
        return clip(" ".join(lines), length)

    def lines(self, unit: ReadUnit, name: str | None, length: int = 400) -> list[str]:
        """A section of the summary as plain sentences."""
        return (
            [clip(line, length) for line in self._lines(unit, name)]
            if unit.summary.get(name)
            else []
        )

    def _checked_lines(self, unit: ReadUnit, name: str | None) -> list[str]:
        text = unit.summary[name].replace("**", "").replace("`", "")
        checked = self._shown(
            text, Role.PROPOSAL if name == "topics" else Role.STATEMENT, Scope(unit=unit)
        )
        lines = (line.strip() for line in _MARKUP.sub("", checked).split("\n"))
        return [line for line in lines if line and not _NOTHING.match(line)]

    def _definition(self, theme: Tally) -> str:
        return self._shown(theme.definition, Role.CRITERION, Scope(theme))

    def _name(self, name: str) -> str:
        """Two names that differ only in what is left out must not become one."""
        shown = self._shown(name, Role.CRITERION, Scope(self.theme(name)))
        self._names_shown[shown] += 1
        return shown if (count := self._names_shown[shown]) == 1 else f"{shown} ({count})"

    def _shown(
        self,
        text: str,
        role: Role,
        scope: Scope,
        finding: tuple[Tally | None, str | None] | None = None,
    ) -> str:
        text, doubts = audit(text, role, scope, self.grounds)
        for doubt in reversed(doubts):
            is_listed = text[doubt.end : doubt.end + 1] in (
                "“",
                "「",
            )  # With no marks, these would run together.
            text = text[: doubt.start] + self._in_place_of(doubt, is_listed) + text[doubt.end :]
        return self._words.text(self.figures.filled(text, *finding) if finding else text)

    def _in_place_of(self, doubt: Doubt, is_listed: bool) -> str:
        if not isinstance(doubt, CheckedQuote):
            return self._task.say("sources.figure_left_out")
        if doubt.said:
            words = f"“{' '.join(doubt.said.words.split())}”"
            return (
                words
                if doubt.said.is_checked
                else f"{words} ({self._words.say('picture_unchecked')})"
            )
        return (
            doubt.words + ("、" if is_listed else "")
            if doubt.is_own
            else self._words.say("quote_left_out")
        )
