"""Find bursts: near-identical texts that a few accounts wrote within a short time.

Comparing every text with every other would take too long. But where accounts are few, some account
wrote the text twice. So each text is compared only with its own writer's last few. What is repeated
so becomes a pattern, and only the days around a pattern are searched for the other writers.
"""

import json
import re
from collections import Counter, defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from itertools import groupby, pairwise
from weakref import WeakKeyDictionary

from voc_hooks.errors import VocError
from voc_hooks.store import disk
from voc_hooks.store.records import Record, RecordStore
from voc_hooks.store.records.postings import Posting
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.project import BURSTS
from voc_hooks.wording import clip, listing

Phrase = tuple[str, str]  # Two words that follow each other in a text.
Phrases = frozenset[Phrase]

FILTER = "burst"  # As in `--where burst=2025-12-10`.
EVERY_BURST = "all"

_LEAST_RECORDS = 6
_LEAST_RECORDS_AN_ACCOUNT = 1.5
_LEAST_PHRASES = 7  # Anyone may write a shorter text, or 好评 many times over.
_LEAST_LIKENESS = 0.55  # The share of their phrases that two texts have in common.
_DAYS = 14  # The repeats of one burst lie within so many days.
_MARGIN = 7  # Other writers are looked for so many days before and after those.
_LOOKED_BACK = 4  # A text is compared with so many of its writer's last ones.
_COMPARED_LENGTH = 200

# A word is a Chinese character, or a run of other letters and digits. [笑哭R] is an emoji.
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")
_EMOJI = re.compile(r"\[[^\[\]]{1,8}\]")


@dataclass(frozen=True)
class Burst:
    records: list[Record]  # The earliest first.

    @property
    def accounts(self) -> int:
        return len({record.person for record in self.records})

    @property
    def first_day(self) -> str:
        """A query knows the burst by this."""
        return self.records[0].date or ""

    @property
    def last_day(self) -> str:
        return self.records[-1].date or ""


class _Text:
    """A record's text, which is cut into phrases only if it is compared."""

    def __init__(self, posting: Posting) -> None:
        self.posting = posting
        self.day = _day_number(posting.date)

    @cached_property
    def phrases(self) -> Phrases:
        text = _EMOJI.sub("", self.posting.text[:_COMPARED_LENGTH]).casefold()
        return frozenset(pairwise(_WORD.findall(text)))


@dataclass(eq=False)
class _Pattern:
    """A text that some accounts repeated, with the records that are like it."""

    phrases: Phrases
    first_day: int
    last_day: int
    repeats: set[Posting] = field(default_factory=set)
    others: set[Posting] = field(default_factory=set)

    def is_repeated_by(self, text: _Text) -> bool:
        return text.day - self.first_day < _DAYS and _are_alike(self.phrases, text.phrases)

    @property
    def days_to_search(self) -> range:
        return range(self.first_day - _MARGIN, self.last_day + _MARGIN + 1)

    @property
    def is_commonplace(self) -> bool:
        """Whether so many others wrote it too that the accounts cannot be few."""
        return len(self.others) > 2 * len(self.repeats)


_found: WeakKeyDictionary[RecordStore, list[Burst]] = WeakKeyDictionary()


def find_bursts(store: RecordStore) -> list[Burst]:
    """Find the bursts among the customers' dated records, the largest first."""
    if store not in _found:
        _found[store] = _search(store)
    return _found[store]


def ids_in_bursts(task: ActiveTask, store: RecordStore) -> tuple[int, ...]:
    """Give the records of every burst. Each table needs them, so they are kept between commands."""
    stamp = [task.material.setting("survey"), task.material.setting("labels")]
    path = task.project.path(BURSTS)
    with suppress(OSError, ValueError):
        kept_stamp, kept_ids = json.loads(disk.read(path) or "")
        if kept_stamp == stamp:
            return tuple(kept_ids)
    ids = ids_of(find_bursts(store))
    with suppress(OSError):  # A query needs no right to write.
        disk.write(path, json.dumps([stamp, ids]), private=True)
    return ids


def _search(store: RecordStore) -> list[Burst]:
    repeats = sorted(_repeats(store), key=lambda posting: (posting.date, posting.row))
    # With fewer repeats than this, the accounts of a burst could not be few.
    patterns = [each for each in _patterns(repeats) if 2 * len(each.repeats) >= _LEAST_RECORDS]
    if not patterns:
        return []
    _add_other_writers(store, patterns)
    bursts = []
    taken: set[Posting] = set()  # A record that is like two patterns goes to the larger.
    for pattern in sorted(patterns, key=lambda each: -len(each.repeats)):
        postings = (pattern.repeats | pattern.others) - taken
        if not pattern.is_commonplace and _are_many_by_few(postings):
            taken |= postings
            in_order = sorted(postings, key=lambda each: (each.date, each.row))
            bursts.append(Burst(store.at([posting.row for posting in in_order])))
    return sorted(bursts, key=lambda burst: -len(burst.records))


def ids_of(bursts: list[Burst]) -> tuple[int, ...]:
    return tuple(record.id for burst in bursts for record in burst.records)


def ids_from(store: RecordStore, day: str, within: tuple[int, ...] | None) -> tuple[int, ...]:
    """Give the records of the bursts that began on a day, or of all, for a query's filter.

    `within` has the records that an earlier such filter chose, since all filters must hold.
    """
    bursts = find_bursts(store)
    if not bursts:
        raise VocError("trends.no_bursts")
    days = [each.strip().casefold() for each in day.split("|")]
    known = [EVERY_BURST, *sorted({burst.first_day for burst in bursts})]
    if not set(days).issubset(known):
        raise VocError(
            "query.bad_value", field=FILTER, value=clip(day, 40), known=listing(known, room=400)
        )
    chosen = [burst for burst in bursts if EVERY_BURST in days or burst.first_day in days]
    if within is None:
        return ids_of(chosen)
    return tuple(set(within).intersection(ids_of(chosen)))


def _repeats(store: RecordStore) -> set[Posting]:
    """Find the texts that are like another that their writer wrote shortly before or after."""
    repeats: set[Posting] = set()
    postings = store.postings_of_regulars(_LEAST_PHRASES)
    for _, of_writer in groupby(postings, key=lambda posting: posting.person):
        recent: deque[_Text] = deque(maxlen=_LOOKED_BACK)
        for text in map(_Text, of_writer):
            for earlier in recent:
                if text.day - earlier.day < _DAYS and _are_alike(text.phrases, earlier.phrases):
                    repeats.update((earlier.posting, text.posting))
            recent.append(text)
    return repeats


def _patterns(repeats: list[Posting]) -> list[_Pattern]:
    """Gather repeats, which are in the order of their days, by what they say."""
    patterns = []
    latest_with: dict[Phrase, _Pattern] = {}
    for text in map(_Text, repeats):
        shared = Counter(map(latest_with.get, sorted(text.phrases)))
        candidates = (each for each, _ in shared.most_common() if each is not None)
        pattern = next((each for each in candidates if each.is_repeated_by(text)), None)
        if pattern is None:
            pattern = _Pattern(text.phrases, text.day, text.day)
            patterns.append(pattern)
        pattern.last_day = text.day
        pattern.repeats.add(text.posting)
        latest_with.update(dict.fromkeys(pattern.phrases, pattern))
    return patterns


def _add_other_writers(store: RecordStore, patterns: list[_Pattern]) -> None:
    """Give each pattern the other records of its days that are like it, until it is commonplace."""
    by_phrase = _by_rare_phrases(patterns)
    open_on: dict[int, set[_Pattern]] = defaultdict(set)  # By day.
    for pattern in patterns:
        for day in pattern.days_to_search:
            open_on[day].add(pattern)
    days = [date.fromordinal(day).isoformat() for day in open_on]
    for text in map(_Text, store.postings_on(days, _LEAST_PHRASES)):
        if not open_on[text.day]:
            continue
        candidates: set[_Pattern] = set()
        for phrase in by_phrase.keys() & text.phrases:
            candidates |= by_phrase[phrase] & open_on[text.day]
        for pattern in candidates:
            if text.posting not in pattern.repeats and _are_alike(pattern.phrases, text.phrases):
                pattern.others.add(text.posting)
            if pattern.is_commonplace:
                for day in pattern.days_to_search:
                    open_on[day].discard(pattern)


def _by_rare_phrases(patterns: list[_Pattern]) -> dict[Phrase, set[_Pattern]]:
    """File each pattern under its rarer phrases: just so many that a like text must have one."""
    uses = Counter(phrase for pattern in patterns for phrase in pattern.phrases)
    least_shared = _LEAST_LIKENESS / (2 - _LEAST_LIKENESS)
    by_phrase = defaultdict(set)
    for pattern in patterns:
        rarest_first = sorted(pattern.phrases, key=uses.__getitem__)
        may_lack = int(len(rarest_first) * (1 - least_shared))
        for phrase in rarest_first[: may_lack + 1]:
            by_phrase[phrase].add(pattern)
    return by_phrase


def _are_many_by_few(postings: set[Posting]) -> bool:
    # One respondent's answers to several questions are one row, and count once.
    rows = len({posting.origin for posting in postings})
    accounts = len({posting.person for posting in postings})
    return rows >= max(_LEAST_RECORDS, _LEAST_RECORDS_AN_ACCOUNT * accounts)


def _are_alike(one: Phrases, other: Phrases) -> bool:
    if min(len(one), len(other)) < _LEAST_PHRASES:
        return False
    return 2 * len(one & other) >= _LEAST_LIKENESS * (len(one) + len(other))


@cache
def _day_number(day: str) -> int:
    return date.fromisoformat(day).toordinal()
