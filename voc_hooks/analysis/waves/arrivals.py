"""Compare the material with the ledger, to find the rows that have arrived since.

A row is no arrival if its file is unchanged, if it was in a file that has been replaced, or if it
repeats or edits a row that is no arrival.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from voc_hooks.analysis.waves.ledger import (
    GONE,
    NEW,
    VOICED,
    Ledger,
    LedgerFile,
    LedgerRow,
    Marks,
    Place,
    marks_of,
)
from voc_hooks.material.kinds import NOTE
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.records import RecordStore
from voc_hooks.store.wave_rows import WaveRows

_TO_BE_READ = "-"  # The digest that an upgrade gives to a file that must be read again.


class Arrivals:
    def __init__(
        self,
        material: MaterialStore,
        before: Ledger,
        left_out: Mapping[int, int],
        first_paths: Collection[str] = (),
    ) -> None:
        """`left_out` gives the original of each item that is a repeat or an outdated version.

        The files at `first_paths` are of the first delivery, whatever they hold.
        """
        self._material = material
        self._before = before
        self._digests = material.digests()
        self._files: Ledger = {}
        self._row_of_item: dict[int, LedgerRow] = {}
        self._read_files({*left_out, *left_out.values()}, first_paths)
        self._lost = _LostRows([file for file in before.values() if file.digest not in self._files])
        self._find_in_replaced_files()
        self._share_among_copies(left_out)

    def has_records(self) -> bool:
        """Whether any arrival is a customer's record, and not a note that is scraped again."""
        if not any(self._new_rows()):
            return False
        kinds: Collection[str] = VOICED
        if not RecordStore(self._material).has_comments():
            kinds = (NOTE,)
        for record in WaveRows(self._material).records():
            file = self._files.get(self._digests.get(record.path, GONE))
            place = (record.sheet or "", record.number)
            if file and record.kind in kinds and file.delivery_at(place) == NEW:
                return True
        return False

    def ledger(self, delivery: int) -> Ledger:
        """Give the arrivals a delivery, and return the ledger as it is now."""
        for row in self._new_rows():
            row.delivery = delivery
        for file in self._files.values():
            file.delivery = file.delivery or delivery
        gone = {("", number): row for number, row in enumerate(self._lost.unclaimed())}
        if not gone:
            return self._files
        return self._files | {GONE: LedgerFile(GONE, "", 1, gone)}

    def _new_rows(self) -> Iterator[LedgerRow]:
        for file in self._files.values():
            yield from (row for row in file.rows.values() if row.delivery == NEW)

    def _read_files(self, copied: set[int], first_paths: Collection[str]) -> None:
        """List every row. Those of a file that the ledger knows get their deliveries at once."""
        for source in self._material.sources():
            if source.digest in (None, GONE, _TO_BE_READ):
                continue
            known = self._before.get(source.digest)
            if known is None:
                # An archive may be read better after an update, and give more files.
                archive = self._before.get(self._digests.get(source.container) or _TO_BE_READ)
                known = LedgerFile(source.digest, source.path, NEW)
                if archive:
                    known.delivery = archive.delivery
                elif source.container in first_paths:
                    known.delivery = 1
            fresh = LedgerFile(source.digest, source.path, known.delivery)
            file = self._files.setdefault(source.digest, fresh)
            self._read_rows(source.id, file, known, copied)
            if not file.rows:  # It may be read again under another reading.
                file.rows = dict(known.rows)

    def _read_rows(
        self, source: int, file: LedgerFile, known: LedgerFile, copied: set[int]
    ) -> None:
        """A row is known by its first customer's words, and not by the note that stands in it."""
        voiced: set[Place] = set()
        rows: dict[Place, LedgerRow] = {}
        for item in WaveRows(self._material).items(source):
            place = (item.sheet or "", item.number)
            is_voiced = item.kind in VOICED
            if place not in rows:
                rows[place] = file.rows.get(place) or LedgerRow(
                    known.delivery_at(place), marks_of(item)
                )
            elif is_voiced and place not in voiced:
                rows[place].marks = marks_of(item)
            if is_voiced:
                voiced.add(place)
                if item.item in copied:
                    self._row_of_item[item.item] = rows[place]
        # A row that this reading leaves out may be a record again under the next.
        file.rows = known.rows | file.rows | rows

    def _find_in_replaced_files(self) -> None:
        for kind in range(len(Marks._fields)):
            for row in self._new_rows():
                self._lost.claim(row, kind)
        for file in self._files.values():
            if file.delivery == NEW:
                self._lost.claim_retyped(file)

    def _share_among_copies(self, left_out: Mapping[int, int]) -> None:
        """All copies and versions of a record get the delivery of the earliest."""
        families: dict[int, list[LedgerRow]] = defaultdict(list)
        for copy, original in left_out.items():
            if copy in self._row_of_item and original in self._row_of_item:
                families[original].append(self._row_of_item[copy])
        for original, copies in families.items():
            rows = [self._row_of_item[original], *copies]
            earliest = min((row.delivery for row in rows if row.delivery != NEW), default=NEW)
            for row in rows:
                row.delivery = earliest


class _LostRows:
    """The rows of files that are no longer there. Each may be claimed by one row of a new file."""

    def __init__(self, files: list[LedgerFile]) -> None:
        self._by_path = {file.path: file for file in files}
        self._rows = [row for file in files for row in file.rows.values()]
        self._rows.sort(key=lambda row: row.delivery, reverse=True)
        self._claimed: set[int] = set()  # The `id()` of each, since two rows may be equal.
        self._by_mark: dict[tuple[int, str], list[LedgerRow]] = defaultdict(list)
        for row in self._rows:
            for kind, mark in enumerate(row.marks):
                if mark:
                    self._by_mark[kind, mark].append(row)

    def claim(self, new: LedgerRow, kind: int) -> None:
        """Give a row the delivery of the earliest lost row that shares this kind of mark."""
        candidates = self._by_mark.get((kind, new.marks[kind]), [])
        while candidates and new.delivery == NEW:
            self._pass_on(candidates.pop(), new)

    def claim_retyped(self, file: LedgerFile) -> None:
        """Where most rows of a file have stayed in place, the others there were only corrected."""
        old = self._by_path.get(file.path)
        if old is None:
            return
        places = [place for place in old.rows if place in file.rows]
        unchanged = sum(old.rows[place].marks == file.rows[place].marks for place in places)
        if 2 * unchanged <= len(old.rows):
            return
        for place in places:
            if file.rows[place].delivery == NEW:
                self._pass_on(old.rows[place], file.rows[place])

    def unclaimed(self) -> list[LedgerRow]:
        return [row for row in self._rows if id(row) not in self._claimed]

    def _pass_on(self, lost: LedgerRow, new: LedgerRow) -> None:
        if id(lost) not in self._claimed:
            self._claimed.add(id(lost))
            new.delivery = lost.delivery
