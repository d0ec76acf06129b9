"""Check a unit's summary and findings, and say what is wrong in a way that lets the model put it right."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from voc_hooks.analysis.evidence import matching
from voc_hooks.analysis.evidence.quotes import Quote, quotes_in
from voc_hooks.analysis.evidence.sources import Found, Source
from voc_hooks.analysis.headings import FACTS, sections
from voc_hooks.spans import numbers_in, spans
from voc_hooks.store import task_rows
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

if TYPE_CHECKING:
    from voc_hooks.schema.findings import Finding

_SHOWN = 60


@dataclass(frozen=True)
class Failure:
    kind: str
    message: str
    quote: str | None = None
    nearest_ref: int | None = None


def locate(source: Source, quote: Quote, *, may_recognise: bool = False) -> Found | None:
    cited = set(map(int, re.findall(r"\d+", quote.refs)))
    for among in [cited, None] if cited else [None]:
        if found := next(
            filter(None, (source.find(reading, among) for reading in quote.readings)), None
        ):
            return found
    number = source.picture_named(quote.beside)
    if not number or number > len(source.pictures):
        return None
    return source.find_in_picture(quote.readings[-1], number, may_recognise=may_recognise)


class Check:
    def __init__(self, task: ActiveTask, unit_id: str) -> None:
        self.failures: list[Failure] = []
        self.warnings: list[str] = []
        self.source = Source(task, unit_id)
        self._task = task
        self._unit_id = unit_id

    def summary(self, body: str) -> str:
        """Returns it with a mark beside each quote that could not be checked."""
        mark, unchecked, elsewhere = self._task.say("evidence.unchecked"), [], []
        for section in sections(body):
            if section.name in FACTS:
                continue
            is_evidence = section.name == "evidence"
            for quote in quotes_in(body, section.start, section.end, is_evidence=is_evidence):
                found = locate(self.source, quote, may_recognise=True)
                if is_evidence:
                    self._judge(quote, found)
                elif not found:
                    elsewhere.append(f"“{clip(quote.text, 20)}”")
                if found and not found.is_checked:
                    line_end = quote.end + len(body[quote.end :].partition("\n")[0])
                    if mark not in body[quote.start : line_end]:
                        unchecked.append(
                            len(body[:line_end].rstrip(" |"))
                        )  # In a table, inside the last cell.
        if elsewhere:
            self.warnings.append(
                self._task.say("evidence.not_verbatim", quotes=listing(elsewhere, room=100))
            )
        for end in sorted(set(unchecked), reverse=True):
            body = f"{body[:end]} {mark}{body[end:]}"
        return body

    def finding(self, given: "Finding") -> task_rows.Finding:
        """Without the refs and the quote that fail."""
        parts = [] if given.takes_the_rest else given.refs
        labels = [part for part in parts if self.source.picture_named(part) is not None]
        refs = self._refs([part for part in parts if part not in labels])
        picture = self._picture(given.picture or next(iter(labels), None))
        row = task_rows.Finding(
            unit_id=self._unit_id, theme=given.theme, stance=given.stance or "neutral"
        )
        row.refs, row.is_rest, row.picture, row.quote = (
            spans(refs),
            given.takes_the_rest,
            picture,
            given.quote,
        )
        if quote := given.quote:
            if found := self.source.find(quote, None if row.is_rest else refs):
                row.record = self.source.records.get(found.ref or 0)
            elif not (picture and self.source.find_in_picture(quote, picture, may_recognise=True)):
                self._fail_quote(quote, picture, given.theme)
                row.quote = None
        return row

    def _judge(self, quote: Quote, found: Found | None) -> None:
        cited = self._refs([quote.refs]) if quote.refs and not (found and found.picture) else set()
        if found is None:
            named = self.source.picture_named(quote.beside)
            if not named or self._picture(str(named)):
                self._fail_quote(quote.readings[-1], named)
        elif cited and found.ref and found.ref not in cited:
            self.warnings.append(
                self._task.say("evidence.other_ref", quote=clip(quote.text, 20), ref=found.ref)
            )

    def _refs(self, parts: list[str]) -> set[int]:
        """Inside a range, a ref whose text has left the material is passed over."""
        texts, refs, missing = self.source.texts, set(), []
        for part in filter(
            None, (each.strip() for text in parts for each in re.split("[,，、]", text))
        ):
            try:
                numbers = numbers_in(part.removeprefix("#"), most=max(texts, default=1))
            except ValueError:
                numbers = []
            if numbers and numbers[0] in texts and numbers[-1] in texts:
                refs.update(texts.keys() & numbers)
            else:
                missing.append(clip(part, 20))
        if missing:
            self.fail(
                "unknown_ref", refs=listing(missing, room=80), known=clip(spans(texts), 80) or "-"
            )
        return refs

    def _picture(self, name: str | None) -> int | None:
        if name is None:
            return None
        number = int(name) if name.isdecimal() else self.source.picture_named(name)
        if number and number <= len(self.source.pictures):
            return number
        self.fail("unknown_picture", picture=clip(name, 40), count=len(self.source.pictures))
        return None

    def _fail_quote(self, quote: str, picture: int | None, theme: str | None = None) -> None:
        if picture:
            text = matching.likest_part(quote, self.source.picture_text(picture) or "", _SHOWN)
            self.fail("not_in_picture", quote, picture=picture, text=text)
        elif ref := next(
            (
                ref
                for ref in self.source.replies
                if matching.Wanted(quote).excerpt(self.source.texts[ref])
            ),
            0,
        ):
            self.fail("not_a_customer", quote, ref)
        elif theme and (found := self.source.find(quote)) and found.ref:
            self.fail("not_in_refs", quote, found.ref, theme=clip(theme, 30))
        elif near := matching.nearest(quote, self.source.texts.items()):
            text = matching.likest_part(
                quote, near[1], min(max(_SHOWN, len(quote) + 10), 3 * _SHOWN)
            )
            other = next(
                (
                    unit
                    for unit, _, _ in self._task.material.search(quote, None)
                    if unit != self._unit_id
                ),
                "",
            )
            self.fail(
                "other_unit" if other else "not_found",
                quote,
                near[0],
                text=text,
                unit=clip(other, 40),
            )
        else:
            self.fail("no_text", quote)

    def fail(
        self, kind: str, quote: str | None = None, ref: int | None = None, **details: object
    ) -> None:
        shown = quote and clip(quote, _SHOWN)
        failure = Failure(
            kind, self._task.say(f"evidence.{kind}", quote=shown, ref=ref, **details), shown, ref
        )
        if failure not in self.failures:
            self.failures.append(failure)
