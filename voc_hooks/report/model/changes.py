"""What has changed since the last report."""

import json
import time
from collections import defaultdict
from typing import Any

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json

Json = dict[str, Any]

_LISTING = "report_figures"
_MOST_ROWS = 20


class Changes:
    """A report is built several times on its way to the client, and those drafts are not compared with each other.

    So one counts as the last once its task was finished, and it had conclusions or the material has changed since.
    """

    def __init__(self, task: ActiveTask, totals: Totals, words: Phrasing, prose: Prose) -> None:
        self._task, self._totals, self._words, self._prose = task, totals, words, prose
        self._now: Json = {
            "date": time.strftime("%Y-%m-%d"),
            "records": totals.figures()["records"],
            "base": list(totals.base.count[:2]),
            "themes": {
                theme.name: [theme.count.people, words.share(theme)] for theme in totals.themes
            },
        }
        known = json.loads(task.store.listing(_LISTING, "{}"))
        self._last: Json | None = known.get("last")
        self._was_concluded = False
        if latest := known.get("latest"):
            if (latest["base"], latest["themes"]) == (self._now["base"], self._now["themes"]):
                self._was_concluded = latest["isConcluded"]
            elif latest["isConcluded"] or latest["records"] != self._now["records"]:
                self._last = latest

    def remember(self) -> None:
        task = self._task
        if task.upcoming() is None and self._totals.themes:
            latest = self._now | {"isConcluded": bool(task.row.is_concluded or self._was_concluded)}
            with task:
                task.store.set_listing(_LISTING, to_json({"last": self._last, "latest": latest}))

    def since_last(self) -> Json | None:
        if (last := self._last) is None or (last["base"], last["themes"]) == (
            self._now["base"],
            self._now["themes"],
        ):
            return None
        names, before = Themes(self._task), defaultdict(list)
        for name, figures in last["themes"].items():
            before[names.current_name(name)].append(figures)
        themes = {name: Tally(name) for name in before} | {
            theme.name: theme for theme in self._totals.themes
        }
        rows = [self._row(theme, before[name], last["base"][1]) for name, theme in themes.items()]
        rows = [row for row in rows if row["before"] != row["now"]]
        rows.sort(key=lambda row: -100 if row["points"] is None else -abs(row["points"]))
        base = {"before": last["base"][0], "now": self._totals.base.count.records}
        text = self._words.say("page.changes_note", date=last["date"], **base)
        text += (
            f" {self._words.say('page.more', count=len(rows) - _MOST_ROWS)}"
            if len(rows) > _MOST_ROWS
            else ""
        )
        return {"date": last["date"], "text": text, "rows": rows[:_MOST_ROWS]}

    def _row(self, theme: Tally, before: list[list[Any]], base_before: int) -> Json:
        """The people of themes that have been merged cannot be added up."""
        words = self._words
        row = {
            "theme": self._prose.name(theme.name),
            "now": f"{theme.count.people:,} · {words.share(theme)}",
        }
        if len(before) != 1:
            return row | {
                "before": words.say("page.merged" if before else "page.new"),
                "points": None,
                "change": "",
            }
        ((people, share),) = before
        points = 100 * (
            theme.count.people / max(self._totals.base.count.people, 1)
            - people / max(base_before, 1)
        )
        return row | {
            "before": f"{people:,} · {share}",
            "points": points,
            "change": f"{points:+.1f}".replace("-", "−"),
        }
