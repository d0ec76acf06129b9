"""Check a unit's summary and findings, and tell the model how to put right what is wrong."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from voc_hooks.analysis.evidence import matching
from voc_hooks.analysis.evidence.amounts import Amounts, Role
from voc_hooks.analysis.evidence.quotes import Quote, quoted_in_summary, quotes_in
from voc_hooks.analysis.evidence.sources import FoundQuote, RecognisingSource
from voc_hooks.analysis.headings import FACTS, sections, texts_by_heading
from voc_hooks.spans import numbers_in, spans
from voc_hooks.store import task_rows
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

if TYPE_CHECKING:
    from voc_hooks.schema.findings import Finding

_SHOWN = 60


@dataclass(frozen=True)
class FailedCheck:
    kind: str
    message: str
    quote: str | None = None
    nearest_ref: int | None = None


class Check:
    """The check of one save. Its failures refuse the save, and its warnings go with the answer."""

    def __init__(self, task: ActiveTask, unit_id: str) -> None:
        self.failures: list[FailedCheck] = []
        self.warnings: list[str] = []
        self.source = RecognisingSource(task, unit_id)
        self._task = task
        self._unit_id = unit_id

    def summary(self, body: str) -> str:
        """Check a summary, and return it with a mark beside each quote that cannot be checked."""
        unchecked = []
        not_verbatim = []
        for section in sections(body):
            if section.name in FACTS:
                continue
            is_evidence = section.name == "evidence"
            for quote in quotes_in(body, section.start, section.end, is_evidence=is_evidence):
                found = self.source.locate(quote)
                if is_evidence:
                    self._judge(quote, found)
                elif not found:
                    not_verbatim.append(f"“{clip(quote.text, 20)}”")
                if found and not found.is_checked:
                    unchecked.append(quote)
        if not_verbatim:
            self._warn("evidence.not_verbatim", quotes=listing(not_verbatim, room=100))
        numbers = self._unsourced_numbers(body)
        if numbers:
            self._warn("sources.numbers_in_summary", numbers=listing(numbers, room=100))
        return _marked(body, unchecked, self._task.say("evidence.unchecked"))

    def finding(self, given: "Finding") -> task_rows.SavedFinding:
        """Check a finding, and return it without the refs and the quote that fail."""
        parts = [] if given.takes_the_rest else given.refs
        pictures = [part for part in parts if self.source.picture_named(part) is not None]
        refs = self._refs([part for part in parts if part not in pictures])
        row = task_rows.SavedFinding(
            unit_id=self._unit_id, theme=given.theme, stance=given.stance or "neutral"
        )
        row.subject = given.subject
        row.refs = spans(refs)
        row.is_rest = given.takes_the_rest
        first_picture = pictures[0] if pictures else None
        row.picture = self._picture(given.picture or first_picture)
        row.quote = given.quote
        if not given.quote:
            return row
        found = self.source.find(given.quote, None if row.is_rest else refs)
        if found:
            row.record = self.source.records.get(found.ref or 0)
        elif not (row.picture and self.source.find_in_picture(given.quote, row.picture)):
            self._fail_quote(given.quote, row.picture, given.theme)
            row.quote = None
        return row

    def fail(
        self, kind: str, quote: str | None = None, ref: int | None = None, **details: object
    ) -> None:
        """Refuse the save, with the message `evidence.KIND`."""
        if quote:
            quote = clip(quote, _SHOWN)
        message = self._task.say(f"evidence.{kind}", quote=quote, ref=ref, **details)
        failure = FailedCheck(kind, message, quote, ref)
        if failure not in self.failures:
            self.failures.append(failure)

    def _warn(self, key: str, **details: object) -> None:
        self.warnings.append(self._task.say(key, **details))

    def _unsourced_numbers(self, body: str) -> list[str]:
        """List the numbers for which the report will leave a sentence out."""
        amounts = Amounts(self._task)
        numbers = []
        for section, text in texts_by_heading(body).items():
            if section in (*FACTS, "evidence"):
                continue
            role = Role.PROPOSAL if section == "topics" else Role.STATEMENT
            for quantity in amounts.unsourced(text, role, quoted_in_summary(text), self.source):
                numbers.append(quantity.words)
        return numbers

    def _judge(self, quote: Quote, found: FoundQuote | None) -> None:
        """Check one quote of the evidence, and the refs or the picture beside it."""
        if found and found.picture:
            return
        cited = self._refs([quote.refs])
        if found is None:
            named = self.source.picture_named(quote.beside)
            # A picture that the unit lacks fails in `_picture`, and one failure is enough.
            if not named or self._picture(str(named)):
                self._fail_quote(quote.readings[-1], named)
        elif cited and found.ref and found.ref not in cited:
            self._warn("evidence.other_ref", quote=clip(quote.text, 20), ref=found.ref)

    def _refs(self, written: list[str]) -> set[int]:
        """Read refs and ranges. Inside a range, a ref whose text has gone is passed over."""
        texts = self.source.texts
        refs: set[int] = set()
        missing = []
        for part in re.split("[,，、]", ",".join(written)):
            part = part.strip()
            if not part:
                continue
            try:
                numbers = numbers_in(part.removeprefix("#"), most=max(texts, default=1))
            except ValueError:
                numbers = []
            if numbers and numbers[0] in texts and numbers[-1] in texts:
                refs.update(texts.keys() & numbers)
            else:
                missing.append(clip(part, 20))
        if missing:
            known = clip(spans(texts), 80) or "-"
            self.fail("unknown_ref", refs=listing(missing, room=80), known=known)
        return refs

    def _picture(self, name: str | None) -> int | None:
        """Give the number of the picture that is named. One that the unit lacks is a failure."""
        if name is None:
            return None
        number = int(name) if name.isdecimal() else self.source.picture_named(name)
        if number and number <= len(self.source.pictures):
            return number
        self.fail("unknown_picture", picture=clip(name, 40), count=len(self.source.pictures))
        return None

    def _fail_quote(self, quote: str, picture: int | None, theme: str | None = None) -> None:
        """Say why a quote was not found, as exactly as can be told."""
        if picture:
            text = matching.likest_part(quote, self.source.picture_text(picture) or "", _SHOWN)
            self.fail("not_in_picture", quote, picture=picture, text=text)
            return
        wanted = matching.Wanted(quote)
        for ref in self.source.replies:
            if wanted.excerpt(self.source.texts[ref]):
                self.fail("not_a_customer", quote, ref)
                return
        if theme:
            found = self.source.find(quote)
            if found and found.ref:
                self.fail("not_in_refs", quote, found.ref, theme=clip(theme, 30))
                return
        self._fail_with_nearest(quote)

    def _fail_with_nearest(self, quote: str) -> None:
        """Refuse a quote, show the text most like it, and name any other unit that has it."""
        near = matching.nearest(quote, self.source.texts.items())
        if near is None:
            self.fail("no_text", quote)
            return
        length = min(max(_SHOWN, len(quote) + 10), 3 * _SHOWN)
        text = matching.likest_part(quote, near.text, length)
        for unit, _, _ in self._task.material.search(quote, None):
            if unit != self._unit_id:
                self.fail("other_unit", quote, near.number, text=text, unit=clip(unit, 40))
                return
        self.fail("not_found", quote, near.number, text=text)


def _marked(body: str, quotes: list[Quote], mark: str) -> str:
    """Put a mark at the end of each quote's line, unless it is there. A table's is in its cell."""
    places = set()
    for quote in quotes:
        line_end = quote.end + len(body[quote.end :].partition("\n")[0])
        if mark not in body[quote.start : line_end]:
            places.add(len(body[:line_end].rstrip(" |")))
    for place in sorted(places, reverse=True):
        body = f"{body[:place]} {mark}{body[place:]}"
    return body
