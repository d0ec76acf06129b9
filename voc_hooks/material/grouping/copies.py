"""Tell which files are exports of the same rows, and which of them is the later.

One short answer in two files says nothing. It is the other rows of those files that tell whether it
is one record or two.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from voc_hooks.material.layout import PlacedFile
from voc_hooks.material.reading.apply.identities import IN_ONE_UNIT, TELLING_BYTES, is_telling
from voc_hooks.material.scan import natural_order
from voc_hooks.record import Record
from voc_hooks.store.batches import Batches
from voc_hooks.store.material import MaterialStore

_MOST_FILES = 30  # What more files than that have is a stock phrase.
_FEWEST_SURE = 2  # Distinct texts.
_FEWEST_TELLING = 5
_NEARLY_ALL = 0.9
# Nanoseconds. Files that are copied together get their times by chance.
_SAME_DELIVERY = 60 * 10**9
# This is a scope of batches in the store, which no file's can be.
_ARRIVALS = "\0arrivals"


class Candidate(NamedTuple):
    """A record that may be a copy or a version of another."""

    item: int
    record: Record
    file: PlacedFile
    scope: str  # Its unit, or "" where it has yet to be batched.


def by_file(rows: Iterable[Candidate]) -> dict[PlacedFile, list[Candidate]]:
    files = defaultdict(list)
    for row in rows:
        files[row.file].append(row)
    return files


@dataclass
class _Shared:
    """The records that two files have in common."""

    count: int = 0
    sure: set[str] = field(default_factory=set)  # The texts that no two people would both write.
    telling: set[str] = field(default_factory=set)
    # The bytes of those that each file has only once. A date is worth as much as a long text.
    rare_bytes: int = 0

    def add(self, record: Record, times: int, other_times: int) -> None:
        self.count += min(times, other_times)
        if (record.certainty or 0) >= IN_ONE_UNIT:
            self.sure.add(record.text)
        if times > 1 or other_times > 1:
            # What several people wrote in one file, others may write in the next.
            return
        if is_telling(record.text):
            self.telling.add(record.text)
            self.sure.add(record.text)
        size = TELLING_BYTES if record.date else len(record.text.encode("utf-8", "replace"))
        self.rare_bytes += min(size, TELLING_BYTES)


class Copies:
    """Knows how much each two files have in common."""

    def __init__(
        self, store: MaterialStore, groups: Iterable[list[Candidate]], repeated: Iterable[Candidate]
    ) -> None:
        """Each group has equal rows. `repeated` are left out, as repeats within their own file."""
        self._store = store
        self._repeated = by_file(repeated)
        self._days: dict[PlacedFile, Counter[str | None]] = {}
        shared: dict[frozenset[PlacedFile], _Shared] = defaultdict(_Shared)
        for group in groups:
            files = by_file(group)
            if len(files) > _MOST_FILES:
                continue
            for one, other in combinations(files, 2):
                pair = frozenset((one, other))
                shared[pair].add(group[0].record, len(files[one]), len(files[other]))
        # For each file, those that are exports of the same rows, and those that only overlap it.
        self._exports: dict[PlacedFile, set[PlacedFile]] = defaultdict(set)
        self._overlaps: dict[PlacedFile, set[PlacedFile]] = defaultdict(set)
        for (one, other), common in shared.items():
            if self._is_copy(one, other, common):
                self._exports[one].add(other)
                self._exports[other].add(one)
            elif len(common.telling) >= _FEWEST_TELLING:
                self._overlaps[one].add(other)
                self._overlaps[other].add(one)

    def of(self, row: Candidate) -> set[PlacedFile]:
        """The other files in which an equal row is the same record."""
        if is_telling(row.record.text):
            return self._exports[row.file] | self._overlaps[row.file]
        return self._exports[row.file]

    def are_exports_of_the_same(self, one: PlacedFile, other: PlacedFile) -> bool:
        return other in self._exports[one]

    def in_order(self, files: Iterable[PlacedFile]) -> list[PlacedFile]:
        """The earliest export first: by the last days that each has, and then by when it came."""
        # A clone has lost the files' times, so the order is kept with the task.
        batches = Batches(self._store)
        arrivals = batches.of(_ARRIVALS)
        files = sorted(files, key=lambda file: file.source.modified)
        for path in _by_arrival([file for file in files if file.path not in arrivals]):
            arrivals[path] = f"#{len(arrivals):06}"
        batches.replace(_ARRIVALS, arrivals)
        return sorted(files, key=lambda file: (self._last_days(file), arrivals[file.path]))

    def _is_copy(self, one: PlacedFile, other: PlacedFile, shared: _Shared) -> bool:
        if len(shared.sure) >= _FEWEST_SURE:
            # An export of January to March and one of March to May can agree only on March.
            days = self._days_of(one).keys() & self._days_of(other).keys()
            sizes = [sum(self._days_of(file)[day] for day in days) for file in (one, other)]
            return 2 * shared.count > min(sizes)
        if shared.rare_bytes < _FEWEST_TELLING * TELLING_BYTES:
            return False
        smaller = min(self._days_of(one).total(), self._days_of(other).total())
        return shared.count >= _NEARLY_ALL * smaller

    def _days_of(self, file: PlacedFile) -> Counter[str | None]:
        """How many records the file has for each day."""
        if file not in self._days:
            repeated = Counter(row.record.date for row in self._repeated.get(file, ()))
            self._days[file] = Counter(self._store.records_by_day(file.source.id)) - repeated
        return self._days[file]

    def _last_days(self, file: PlacedFile) -> tuple[str, str]:
        """The day of the file's latest record, and the day of its scrape, if it tells that."""
        written = max((day or "" for day in self._days_of(file)), default="")
        return written, file.facts.get("scraped", "")


def _by_arrival(files: list[PlacedFile]) -> list[str]:
    """The paths of files that are sorted by their times. Those of one delivery go by name."""
    deliveries: list[list[str]] = []
    last_time = None
    for file in files:
        if last_time is None or file.source.modified - last_time > _SAME_DELIVERY:
            deliveries.append([])
        deliveries[-1].append(file.path)
        last_time = file.source.modified
    return [path for paths in deliveries for path in sorted(paths, key=_by_name)]


def _by_name(path: str) -> str:
    """Without its suffix, `reviews.csv` comes before `reviews (1).csv`."""
    return natural_order(path.rpartition(".")[0] or path)
