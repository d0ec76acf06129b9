"""Turn the figures that older conclusions spell out into placeholders.

Format 2 let a number stand in the model's words while it equalled some true figure. This step looks
for that figure one last time, and cites it, so that the sentence follows the labels from now on. A
number that equals none is no longer true. It stays, and the report leaves its sentence out.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import STANCES, counting
from voc_hooks.analysis.evidence.amounts import Amounts, Role
from voc_hooks.analysis.evidence.numerals import value_of
from voc_hooks.analysis.evidence.placeholders import ALL, Placeholder
from voc_hooks.analysis.evidence.quantities import COUNTED, SHARE, Quantity, measure_at
from voc_hooks.analysis.evidence.quotes import marked_in
from voc_hooks.analysis.figures.differences import Differences, months_between
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.query import Query
from voc_hooks.errors import VocError
from voc_hooks.store.material import AUTHOR
from voc_hooks.store.migrations.task_steps.format_3_written_figures import (
    WrittenFigure,
    read_figure,
)
from voc_hooks.store.records import RecordStore, Selection
from voc_hooks.store.task_rows import NOISE, OTHER, RESERVED
from voc_hooks.task.active import ActiveTask

_BASE = Selection().base()
_LEADING_THEMES = 8  # A sentence that names no theme might have meant any of these.
_MOST_VALUES = 200
_DOUBLE = 1.9

_SENTENCE_END = re.compile(r"[。；;！!？?\n]|\.(?!\w)")
_PAIR = re.compile(r"(.+?)( out of | of (?:the )?| ?/ ?)(.+)")
_DOUBLED = re.compile(r"翻了?一?[倍番]|doubled|tripled")


def cite_figures(task: ActiveTask) -> None:
    """Cite the figures of the task's conclusions, and of those to its earlier questions."""
    current = json.loads(task.store.listing("conclusions", "null"))
    earlier = json.loads(task.store.listing("earlier", "{}"))
    if not current and not earlier:
        return
    before = json.dumps([current, earlier])
    # A figure must find its filter now, although the column may be released only later.
    with counting(task, with_held_back=True) as store:
        citing = _Citing(task, store)
        for conclusions in filter(None, [current, *earlier.values()]):
            citing.rewrite(conclusions)
    if json.dumps([current, earlier]) == before:
        return
    with task:
        task.store.set_listing("conclusions", json.dumps(current, ensure_ascii=False))
        task.store.set_listing("earlier", json.dumps(earlier, ensure_ascii=False))
        task.changed("conclusions")


class _Trend(NamedTuple):
    before: Placeholder
    after: Placeholder


class _Citing:
    def __init__(self, task: ActiveTask, store: RecordStore) -> None:
        self._store = store
        self._counter = FigureCounter(task, store)
        self._amounts = Amounts(task)
        self._names = Themes(task)
        groups = sorted(store.groups(_BASE, "theme"), key=lambda group: -group.figures.people)
        self._themes = [group.values[0] for group in groups if group.values[0] not in RESERVED]

    def rewrite(self, conclusions: dict[str, Any]) -> None:
        conclusions["answer"] = self._cited(conclusions.get("answer", ""), Role.STATEMENT, None)
        conclusions["questions"] = [
            self._cited(text, Role.STATEMENT, None) for text in conclusions.get("questions", [])
        ]
        for finding in conclusions.get("findings", []):
            own = self._query_of(finding)
            for name in ("claim", "against", "action"):
                role = Role.PROPOSAL if name == "action" else Role.STATEMENT
                if own and finding.get(name):
                    finding[name] = self._cited(finding[name], role, own)

    def _query_of(self, finding: dict[str, Any]) -> Query | None:
        """Give the finding's theme and stance. With no stance, that is the one that most hold."""
        theme = self._names.current_name(finding["theme"])
        if theme not in self._themes:
            return None
        groups = self._store.groups(_BASE.where("theme", theme), "stance")
        leading = max(groups, key=lambda group: group.figures.people)
        return Query(theme=theme, stance=finding.get("stance") or leading.values[0])

    def _cited(self, text: str, role: Role, finding: Query | None) -> str:
        """Put a placeholder in the place of each number of a text that equals a true figure.

        It goes from the end, so that each number is still where it was found.
        """
        original = text
        for quantity in reversed(self._amounts.unsourced(text, role, marked_in(text))):
            if self._amounts.is_the_users(quantity):
                continue  # It equals a count only by chance, and must not follow the labels.
            sentence = _SENTENCE_END.split(original[: quantity.start])[-1]
            sentence += _SENTENCE_END.split(original[quantity.start :])[0]
            if _DOUBLED.fullmatch(quantity.words):
                rise = self._cited_rise(quantity, sentence, finding)
                text = text[: quantity.start] + rise + text[quantity.end :]
            if quantity.measure not in (*COUNTED, SHARE, ""):
                continue
            subjects = list(self._subjects(quantity, sentence, finding))
            pair = self._cited_pair(original, quantity, subjects)
            if pair:
                text = text[: quantity.start] + pair + text[quantity.end :]
                continue
            literal = read_figure(original, quantity, sentence)
            if not literal.is_rough and not finding and not self._named_in(sentence):
                subjects += self._unnamed_subjects()
            placeholder = self._first_equal(literal, subjects)
            if placeholder:
                text = text[: literal.start] + _joined(placeholder, quantity, text[literal.end :])
        return text

    def _cited_rise(self, quantity: Quantity, sentence: str, finding: Query | None) -> str:
        """Put a trend's two shares in the place of "doubled", if it did."""
        for trend in self._trends_of(sentence, finding):
            if (self._value(trend.after) or 0) < _DOUBLE * (self._value(trend.before) or 1):
                continue
            if not quantity.words.isascii():
                return f"从{trend.before}升到{trend.after}"
            verb = "risen" if re.search(r"\bha(?:s|ve|d)\b", quantity.before) else "rose"
            return f"{verb} from {trend.before} to {trend.after}"
        return quantity.words

    def _cited_pair(self, text: str, quantity: Quantity, subjects: list[Placeholder]) -> str | None:
        """Cite both numbers of "24 of 60 people"."""
        pair = _PAIR.fullmatch(quantity.words)
        if pair is None:
            return None
        measure = measure_at(text, quantity.end)
        measures = (measure,) if measure in COUNTED else ("people", "records")
        part = value_of(pair[1])
        whole = value_of(pair[3])
        subjects = [*subjects, *self._unnamed_subjects()]
        of_part = self._first_equal(WrittenFigure(0, 0, part, part, measures), subjects)
        if of_part is None:
            return None
        wholes = [Placeholder("", ALL), *subjects]
        bases = {"people": "basePeople", "records": "base"}
        measures = (bases.get(of_part.measure, of_part.measure), of_part.measure)
        of_whole = self._first_equal(WrittenFigure(0, 0, whole, whole, measures), wholes)
        if of_whole is None:
            return None
        return f"{of_part}{pair[2]}{of_whole}"

    def _subjects(
        self, quantity: Quantity, sentence: str, finding: Query | None
    ) -> Iterator[Placeholder]:
        """List what a number may be about, the likeliest first, as placeholders of any measure."""
        named = self._named_in(f"{quantity.before} {quantity.after}") or self._named_in(sentence)
        themes = [Placeholder("", theme) for theme in named]
        trends = self._trends_of(sentence, finding)
        for trend in trends:
            if self._has_both_ends(sentence, trend):
                yield from trend
        if finding and (not named or finding.theme in named):
            yield Placeholder("", finding.theme, finding.stance)
        if finding and finding.theme not in named:
            themes.append(Placeholder("", finding.theme))
        parts = [replace(theme, stance=stance) for theme in themes for stance in (None, *STANCES)]
        segments = list(self._segments_named_in(sentence))
        for segment in segments:
            yield from (replace(part, filters=(segment,)) for part in parts)
        yield from parts
        if themes:
            yield from chain.from_iterable(trends)
        for segment in segments:
            yield Placeholder("", ALL, filters=(segment,))
        for name in (ALL, NOISE, OTHER):
            yield Placeholder("", name)

    def _unnamed_subjects(self) -> list[Placeholder]:
        """List what a sentence that names no theme may be about: a leading theme, or a trend."""
        themes = self._themes[:_LEADING_THEMES]
        parts = [Placeholder("", theme, stance) for stance in (None, *STANCES) for theme in themes]
        return [*parts, *chain.from_iterable(self._trends)]

    def _trends_of(self, sentence: str, finding: Query | None) -> list[_Trend]:
        """List the trends of the themes that a sentence is about, or all if it names none."""
        themes: list[str | None] = [*self._named_in(sentence)]
        if finding:
            themes.append(finding.theme)
        return [trend for trend in self._trends if not themes or trend.after.theme in themes]

    def _has_both_ends(self, sentence: str, trend: _Trend) -> bool:
        """Whether a sentence gives a trend's shares both before and after.

        Either share alone may equal another figure by chance, but hardly both.
        """
        return all(f"{self._value(end) or 0:.0%}" in sentence for end in trend)

    def _named_in(self, text: str) -> list[str]:
        return [theme for theme in self._themes if theme.casefold() in text.casefold()]

    def _first_equal(
        self, literal: WrittenFigure, subjects: list[Placeholder]
    ) -> Placeholder | None:
        """Find the first subject and measure whose true figure could be written as the literal."""
        for subject in subjects:
            for measure in literal.measures:
                if measure == "total" and subject != Placeholder("", ALL):
                    continue
                placeholder = replace(subject, measure=measure)
                value = self._value(placeholder)
                if value and literal.low - 1e-9 <= value <= literal.high + 1e-9:
                    return placeholder
        return None

    def _value(self, placeholder: Placeholder) -> float | None:
        """Count what a placeholder cites, or give None where it cannot be counted."""
        asked = placeholder.query(None)
        try:
            figure = self._counter.figure(asked)
        except VocError:
            return None
        count = figure.count
        match placeholder.measure:
            case "units":
                return len(self._store.sizes(figure.selection, "unit"))
            case "total":
                by_authors = Selection(voice=AUTHOR)
                comments = (by_authors.where("kind", kind) for kind in ("author", "reply"))
                return self._store.size(Selection()) + sum(map(self._store.size, comments))
            case "base":
                return figure.base.records
            case "basePeople":
                return figure.base.people
            case "share":
                return figure.share
            case "shareOfRecords" if figure.share:
                return count.records / figure.base.records
            case "shareOfTheme" if figure.share and asked.stance:
                return count.people / self._counter.figure(replace(asked, stance=None)).count.people
            case "people" | "records" | "likes":
                return int(getattr(count, placeholder.measure))
        return None

    @cached_property
    def _trends(self) -> list[_Trend]:
        """The trends that an older digest may have named: what moves, over each of its periods."""
        sizes = self._store.sizes(_BASE, "month")
        by_month = {month: size for (month,), size in sizes.items() if month}
        if len(by_month) < 2:
            return []
        units = [unit for (unit,) in self._store.sizes(_BASE, "unit")]
        found = Differences(self._store, units, are_notes=True).over_time()
        trends = []
        for difference in (*found.differences, *found.to_watch):
            subject = Placeholder("share", difference.subject.theme, difference.subject.stance)
            first_months = _former_periods(by_month)
            if difference.value in first_months:
                first_months.remove(difference.value)
                first_months.insert(0, difference.value)
            for first in first_months:
                last_before = months_between(min(by_month), first)[-2]
                before = replace(subject, filters=(f"month=..{last_before}",))
                after = replace(subject, filters=(f"month={first}..",))
                trends.append(_Trend(before, after))
        return trends

    def _segments_named_in(self, sentence: str) -> Iterator[str]:
        for name, value in self._segments:
            if re.search(rf"(?<![\d.]){re.escape(value)}(?![\d%])", sentence, re.IGNORECASE):
                yield f"{name}={value}"

    @cached_property
    def _segments(self) -> list[tuple[str, str]]:
        """Each field by which a report divided its records, with each of its values."""
        fields = self._counter.fields
        segments = []
        for name in ("rating", "question", "keyword", "file", *self._store.attribute_names()):
            sizes = self._store.sizes(_BASE, fields.field(name))
            if 1 < len(sizes) <= _MOST_VALUES:
                segments += [(name, str(value)) for (value,) in sizes if value is not None]
        return segments


def _former_periods(sizes: dict[str, int]) -> list[str]:
    """Give the first month of each later period that format 2's reports compared.

    They were the later half of the records, the last six months and the last three.
    """
    months = sorted(sizes)

    def imbalance(first: str) -> int:
        before = sum(size for month, size in sizes.items() if month < first)
        return abs(2 * before - sum(sizes.values()))

    first_months = [min(months[1:], key=imbalance)]
    calendar = months_between(months[0], months[-1])
    for count in (6, 3):
        if 2 * count <= len(calendar) and calendar[-count] not in first_months:
            first_months.append(calendar[-count])
    return first_months


def _joined(placeholder: Placeholder, quantity: Quantity, rest: str) -> str:
    """Put a placeholder before the rest of its text. "Two in five buyers" needs an "of"."""
    is_before_a_noun = rest.startswith(" ") and measure_at(rest, 0) in COUNTED
    if quantity.measure == SHARE and is_before_a_noun and "%" not in quantity.words:
        return f"{placeholder} of{rest}"
    return f"{placeholder}{rest}"
