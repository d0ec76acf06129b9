"""Find the numbers in a model's words that have no source.

A count or a share of customers has none: it must be a placeholder. Any other number needs the same
amount of the same thing in the material or in the user's words, unless it is a proposal's own.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from voc_hooks.analysis.counting import gate_of
from voc_hooks.analysis.evidence import speech
from voc_hooks.analysis.evidence.numbered_names import is_part_of_a_name
from voc_hooks.analysis.evidence.numerals import spellings
from voc_hooks.analysis.evidence.placeholders import BRACES
from voc_hooks.analysis.evidence.quantities import (
    COUNTED,
    MONEY,
    MULTIPLE,
    SHARE,
    Quantity,
    quantities_in,
)
from voc_hooks.analysis.evidence.quotes import Quote
from voc_hooks.store.records import RecordStore, Selection
from voc_hooks.store.records.categories import Categories
from voc_hooks.store.task_rows import USER
from voc_hooks.task.active import ActiveTask

if TYPE_CHECKING:
    from voc_hooks.analysis.evidence.sources import UnitSource

_MOST_TEXTS = 5_000  # Of those that hold the same digits.
_MOST_VALUES = 200  # A column with more has no categories.
_BLANK = "\0"
_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII

_SPANS = r"(?P<first>\d+)(?:(?:[-–~,，、]|\]\[)\ ?\#?\d+)*+"
_BRACKETED_REFS = re.compile(rf"[\[(（【]\#?{_SPANS}[\])）】]", _FLAGS)
_NAMED_REFS = re.compile(
    rf"(?:\b(?:refs?|see|comments?)|编号|见|评论)\ ?\#?{_SPANS}(?!\ ?[%人位名条次个篇])", _FLAGS
)
_EMPTY_WORDS = re.compile(
    rf"""{speech.PEOPLE}|{speech.RECORDS}|{speech.OPINES}|[的了是有在和都也就还个位名约共]
    | \b(?:[a-z]{{1,2}}|the|and|for|are|was|that|with|has|have|about|over|only|from)\b""",
    _FLAGS,
)
_A_FACT = re.compile(
    r"""(?: [这那]|(?<![没所])[已共现]?有|目前|当前|现在|因为|由于|鉴于|既然
        | 从|全部|所有|[高多]达|的
        | ^\ *with | \b(?:the|these|those|all|our|since|because|as|given(?:\ that)?|from
                        |current(?:ly)?|today's|now|already|why(?:\ d\w+)?)
    )\ ?(?:[约近]|超过|about|over|nearly)?\ ?$""",
    _FLAGS,
)
_A_GOAL = re.compile(
    r"""(?: [到至降涨升高低少加减抽向对给]|目标[为是]?|控制在|覆盖
        | \b(?:with|on|for|by|to|below|under|above|within|target(?:\ of)?|aim\ at|reach) )\ ?$""",
    _FLAGS,
)
_WHO = re.compile(rf"\ ?(?:who|that)\b|[^，。]{{0,4}}{speech.OPINES}[^，。]{{0,8}}的", _FLAGS)
_YEAR = re.compile(r"(?:19|20)\d\d ?年?")
_ONLY_A_FIGURE = re.compile(r"[\d.,]+ ?[%人位条]?")
_ATTACHED_UNIT = re.compile(r"[A-Za-z]+|[\u4e00-\u9fff]")  # One with no name here: 30ml, 50克.
_A_HANDFUL = 20


class Role(Enum):
    """What a text is for, which decides the numbers and the quotes that it may make up."""

    STATEMENT = auto()  # It says what is so.
    PROPOSAL = auto()  # It may name a price cut, or words for an advertisement.
    CRITERION = auto()  # A theme's name or definition may give thresholds and example words.


class Amounts:
    """The numbers that the material and the user have written."""

    def __init__(self, task: ActiveTask, aliases: Iterable[str] = ()) -> None:
        """`aliases` are names such as "Interview 3", whose numbers count nothing."""
        self._task = task
        self._aliases = sorted(aliases, key=len, reverse=True)
        self._in_material = lru_cache(maxsize=1_000)(self._search)
        self._in_unit = lru_cache(maxsize=2)(_read_unit)

    @cached_property
    def users_texts(self) -> list[str]:
        """The task's name and question, the user's notes, and a codebook that they loaded."""
        task = self._task
        texts = [task.row.name, task.row.question or ""]
        texts += [note.text for note in task.store.notes()]
        for theme in task.labels.themes():
            if theme.origin == USER:
                texts += [theme.name, theme.definition, theme.group_name]
        return texts

    def unsourced(
        self,
        text: str,
        role: Role,
        quotes: Iterable[Quote] = (),
        source: UnitSource | None = None,
    ) -> list[Quantity]:
        """List the numbers outside `quotes` that may not stand.

        A unit's summary gives its `source`, which is then the only material that counts.
        """
        if not quantities_in(text):
            return []
        rest = BRACES.sub(_blanked, text)
        for quote in quotes:
            rest = rest[: quote.start] + _BLANK * (quote.end - quote.start) + rest[quote.end :]
        rest = _without_names(rest, [*self._numbered_themes, *self._aliases])
        if source:
            rest = _without_refs(rest, source.texts)
        doubted = [
            quantity
            for quantity in quantities_in(rest)
            if not _needs_no_source(quantity, text, role) and not self._is_written(quantity, source)
        ]
        if not doubted or source:
            return doubted
        rest = _without_names(rest, self._numbered_values)
        return [quantity for quantity in doubted if rest[quantity.start] != _BLANK]

    def is_the_users(self, quantity: Quantity) -> bool:
        """Whether the user gave this amount in a clause on the same thing, however it is worded.

        They write few numbers, so one shared word is enough: "sales fall 18%", "sales fell 18%".
        """
        for theirs in self._of_the_user:
            if theirs.value != quantity.value or theirs.measure != quantity.measure:
                continue
            is_word_for_word = bool(theirs.after) and theirs.after == quantity.after
            if is_word_for_word or _clause_terms(theirs) & _clause_terms(quantity):
                return True
        return False

    def _is_written(self, quantity: Quantity, source: UnitSource | None) -> bool:
        is_a_year = _YEAR.fullmatch(quantity.words) and not quantity.is_headcount
        if is_a_year and quantity.words[:4] in self._years:
            return True
        if any(repeats(quantity, theirs) for theirs in self._of_the_user):
            return True
        counts_customers = quantity.is_headcount or quantity.measure in COUNTED
        if not counts_customers and self.is_the_users(quantity):
            return True
        if source:
            amounts: Iterable[Quantity] = self._in_unit(source)
            texts = source.all_texts()
        else:
            amounts = self._with_its_digits(quantity)
            texts = self._texts_with(quantity.words[: quantity.end - quantity.start])
        if any(repeats(quantity, theirs) for theirs in amounts):
            return True
        return is_part_of_a_name(quantity, texts)

    def _with_its_digits(self, quantity: Quantity) -> Iterator[Quantity]:
        value = quantity.value
        if quantity.measure == SHARE:
            value = round(100 * value, 2)
        as_written = quantity.words[: quantity.end - quantity.start]
        for spelling in dict.fromkeys([quantity.words, as_written, *spellings(value)]):
            yield from self._in_material(spelling)

    def _search(self, spelling: str) -> list[Quantity]:
        found = []
        for text in self._texts_with(spelling):
            found += quantities_in(text)
        return found

    def _texts_with(self, spelling: str) -> Iterator[str]:
        for _, _, text in islice(self._task.material.search(spelling, None), _MOST_TEXTS):
            yield text

    @cached_property
    def _of_the_user(self) -> list[Quantity]:
        return [quantity for text in self.users_texts for quantity in quantities_in(text)]

    @cached_property
    def _numbered_themes(self) -> list[str]:
        """The themes with names such as "Plan 24", the longest first."""
        names = []
        for theme in self._task.labels.themes():
            quantities = quantities_in(theme.name)
            if quantities and not theme.name.isdecimal() and all(map(_is_threshold, quantities)):
                names.append(theme.name)
        return sorted(names, key=len, reverse=True)

    @cached_property
    def _numbered_values(self) -> list[str]:
        """The columns' values with a number, such as the age group 18-24, the longest first."""
        categories = Categories(self._task.material, gate_of(self._task)).listed(_MOST_VALUES)
        values = {category.value for category in categories}
        names = []
        for value in values:
            if isinstance(value, str) and not _ONLY_A_FIGURE.fullmatch(value):
                names.append(value)
        return sorted(filter(quantities_in, names), key=len, reverse=True)

    @cached_property
    def _years(self) -> set[str]:
        sizes = RecordStore(self._task.material).sizes(Selection(voice=None), "year")
        return {year for (year,) in sizes if year}


def repeats(ours: Quantity, theirs: Quantity) -> bool:
    """Whether a number is the same amount of the same thing as one that someone else wrote.

    The same digits prove nothing: a table for three does not make "three people complain" true.
    """
    if ours.value != theirs.value:
        return False
    if ours.measure in COUNTED and not theirs.measure:  # "iPhone 15 users" names a product.
        return bool(_word_before(ours) & _word_before(theirs))
    if ours.is_headcount:
        return False
    if {ours.measure, theirs.measure} == {MONEY, ""}:
        return True
    if ours.measure and theirs.measure and ours.measure != theirs.measure:
        return False
    if ours.is_figure or theirs.is_figure:
        return ours.measure == theirs.measure and _has_same_neighbour(ours, theirs)
    if ours.measure and ours.measure == theirs.measure:
        return True
    unit = _ATTACHED_UNIT.match(ours.after)
    if unit and theirs.after.lstrip().lower().startswith(unit[0].lower()):
        return True
    return _has_same_neighbour(ours, theirs)


def _has_same_neighbour(ours: Quantity, theirs: Quantity) -> bool:
    if ours.measure == MULTIPLE and ours.words[-1] in "xX" and theirs.words[-1] in "xX":
        return True  # "12 x" is a product's name, or the size of a pack.
    our_words = _word_before(ours) | _word_after(ours)
    their_words = _word_before(theirs) | _word_after(theirs)
    return bool(our_words & their_words)


def _word_before(quantity: Quantity) -> set[str]:
    """The nearest English word's stem, or the pairs in the nearest three Chinese characters."""
    text = _EMPTY_WORDS.sub("", quantity.before).rstrip(" -$£€¥")
    return _terms(re.findall(r"[A-Za-z]+$|[\u4e00-\u9fff]{1,3}$", text))


def _word_after(quantity: Quantity) -> set[str]:
    text = _EMPTY_WORDS.sub("", quantity.after).lstrip(" -")
    return _terms(re.findall(r"^[A-Za-z]+|^[\u4e00-\u9fff]{1,3}", text))


def _clause_terms(quantity: Quantity) -> set[str]:
    """The stems of the English words in its clause, and each pair of Chinese characters."""
    clause = _EMPTY_WORDS.sub(" ", f"{quantity.before} {quantity.after}")
    words = re.findall(r"[A-Za-z]+", clause)
    pairs = re.findall(r"(?=([\u4e00-\u9fff]{2}))", clause)
    return _terms([*words, *pairs])


def _terms(words: list[str]) -> set[str]:
    terms = set()
    for word in words:
        if word.isascii():
            terms.add(word.lower()[:5])
        else:
            terms.update((word[:2], word[-2:]))
    return terms


def _needs_no_source(quantity: Quantity, text: str, role: Role) -> bool:
    if role is Role.CRITERION:
        return _is_threshold(quantity)
    if role is Role.PROPOSAL or speech.is_proposed(text, quantity.start):
        return _is_proposals_own(quantity)
    return False


def _is_threshold(quantity: Quantity) -> bool:
    """Whether it only says what belongs to a theme, as "waited over 30 minutes" does."""
    return not quantity.is_headcount and quantity.measure not in COUNTED


def _is_proposals_own(quantity: Quantity) -> bool:
    """Whether it is a price cut, a deadline, a target or how many to invite, and no finding."""
    if not quantity.is_figure:
        return True
    is_a_fact = bool(_A_FACT.search(quantity.before))
    if quantity.measure in (SHARE, MULTIPLE):
        if quantity.is_headcount:
            return not is_a_fact and bool(_A_GOAL.search(quantity.before))
        return not (is_a_fact and re.match(r" ?(?:who|are|were|have)\b", quantity.after))
    opens_its_clause = not quantity.before.strip()
    if is_a_fact:
        return False
    if quantity.value <= _A_HANDFUL:
        return not (opens_its_clause and quantity.is_headcount)
    if opens_its_clause or quantity.value % 5 or _WHO.match(quantity.after):
        return False
    return not quantity.is_headcount or quantity.measure == "records"


def _without_names(text: str, names: Iterable[str]) -> str:
    for name in names:
        if name in text:
            text = re.sub(rf"(?<!\d){re.escape(name)}(?![\d%])", _blanked, text)
    return text


def _without_refs(text: str, refs: Collection[int]) -> str:
    def blanked_if_known(match: re.Match[str]) -> str:
        if int(match["first"]) in refs:
            return _blanked(match)
        return match[0]

    return _NAMED_REFS.sub(blanked_if_known, _BRACKETED_REFS.sub(blanked_if_known, text))


def _blanked(match: re.Match[str]) -> str:
    """Hide a match from the search for numbers, and keep the places of all that follows."""
    return _BLANK * len(match[0])


def _read_unit(source: UnitSource) -> list[Quantity]:
    return [quantity for text in source.all_texts() for quantity in quantities_in(text)]
