"""The records that a report quotes, each under an id that the page can lead to."""

from typing import Any

from voc_hooks.analysis.evidence.sources import Found
from voc_hooks.report.basis.corpus import VOICE, Citation, kind_of
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.quotes import Quotes
from voc_hooks.report.basis.totals import Totals
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.store.records import Record

Json = dict[str, Any]

_TABLE_ROWS = 3_000  # Besides those that are quoted.


class Evidence:
    def __init__(self, totals: Totals, words: Phrasing, prose: Prose, quotes: Quotes) -> None:
        self.quoted: dict[str, Record] = {}  # By id.
        self._totals, self._words, self._prose, self._quotes = totals, words, prose, quotes
        self._rows: dict[object, Json] = {}

    def quote(self, citation: Citation, length: int) -> Json:
        row = self._row(citation)
        if citation.record:
            self.quoted[row["id"]] = citation.record
        kind = kind_of(citation.record) if citation.record else VOICE
        marks = {
            "isListed": citation.record is not None,
            "voice": "" if kind == VOICE else self._words.say(f"kind_{kind}"),
        }
        return {**row, **self._quotes.shown(citation, length), **marks}

    def table(self) -> Json:
        """For a user's template: a row for each record and theme, or for the best liked of them."""
        totals, themes = self._totals, self._totals.themes
        total = sum(theme.count.records for theme in themes)
        for theme in themes:
            most = -1 if total <= _TABLE_ROWS else _TABLE_ROWS * theme.count.records // total
            for record in totals.records(theme.selection, most):
                self._row(
                    Citation(
                        totals.unit[record.unit], Found(record.text, record.ref), record, theme.name
                    )
                )
        ranks = {self._prose.name(theme.name): rank for rank, theme in enumerate(themes)}
        rows = sorted(
            self._rows.values(),
            key=lambda row: (ranks.get(row["theme"], len(ranks)), -row["likes"]),
        )
        return {"rows": rows, "isWhole": total <= _TABLE_ROWS}

    def _row(self, citation: Citation) -> Json:
        record, words, theme = citation.record, self._words, citation.theme or ""
        if record and not theme:  # A summary's quote leads to a row that its record has anyway.
            theme = next((name for name in record.stances if self._prose.theme(name)), "")
        key = (record.row if record else (citation.unit, citation.found.words), theme)
        if key not in self._rows:
            source, href = words.source(citation)
            self._rows[key] = {
                "id": f"e{len(self._rows) + 1}",
                "theme": self._prose.name(theme),
                "stance": (record.stances.get(theme) if record else citation.stance) or "",
                "text": words.text(record.text if record else citation.found.words),
                "likes": (record and record.likes) or 0,
                "date": record.date if record else None,
                "unit": words.name(citation.unit),
                "source": source,
                "href": href,
            }
        return self._rows[key]
