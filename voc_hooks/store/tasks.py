"""Queries on a task's database, which is the truth behind the public files."""

from __future__ import annotations

from voc_hooks.store.database import Database
from voc_hooks.store.task_rows import (
    DRAFT,
    FINISHED,
    IN_PROGRESS,
    MERGE,
    PENDING,
    SECOND_LOOK,
    STALE,
    Failure,
    File,
    Member,
    Note,
    Read,
    Summary,
    Task,
    Unit,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_NO_LIMIT = -1
_DROPPED_WITH_EXTRACT = ("summaries", "reads", "failures", "codings", "findings")
_NAMING_A_UNIT = (*_DROPPED_WITH_EXTRACT, "members", "queued", "saves", "covered")


class TaskStore(Database):
    SCHEMA = "task"
    VERSION = 3

    def task(self) -> Task | None:
        return self._first(Task, "one")

    # Units

    def unit(self, unit_id: str) -> Unit | None:
        return self._first(Unit, "id = ?", unit_id)

    def units(self) -> list[Unit]:
        return self._all(Unit, "1 ORDER BY position")

    def unit_ids(self, *statuses: str, limit: int = _NO_LIMIT) -> list[str]:
        """The units with these statuses: status by status, and in their order within each."""
        query = "SELECT id FROM units WHERE status = ? ORDER BY position LIMIT ?"
        ids = []
        for status in statuses:
            ids += self._values(query, status, limit)
        if limit == _NO_LIMIT:
            return ids
        return ids[:limit]

    def unit_ids_as_json(self, status: str) -> str:
        return self._value("SELECT ids FROM tallies WHERE status = ?", status) or "[]"

    def count_units(self, *statuses: str) -> int:
        query = "SELECT count FROM tallies WHERE status = ?"
        return sum(self._value(query, status) or 0 for status in statuses)

    def unit_layouts(self) -> list[tuple[str, str, str]]:
        """Each unit's id, status and layout. This is much quicker than `units`."""
        return list(self._rows("SELECT id, status, layout FROM units ORDER BY position"))

    def extracts(self) -> list[Unit]:
        return self._all(Unit, "kind != '' ORDER BY position")

    def count_open_steps(self) -> int:
        """How many unfinished units only draft or merge the codebook, or take a second look."""
        query = (
            "SELECT count(*) FROM units WHERE kind != '' AND kind IN (?, ?, ?)"
            " AND status IN (?, ?, ?)"
        )
        return int(self._value(query, DRAFT, MERGE, SECOND_LOOK, PENDING, IN_PROGRESS, STALE))

    def open_extract(self, kind: str) -> Unit | None:
        """An extract of this kind that is not finished."""
        # The first test lets SQLite use the index that holds only extracts.
        condition = "kind != '' AND kind = ? AND status NOT IN (?, ?)"
        return self._first(Unit, condition, kind, *FINISHED)

    def put_first(self, units: list[Unit]) -> None:
        """Add units before all others."""
        first = (self._value("SELECT min(position) FROM units") or 0) - len(units)
        for position, unit in enumerate(units, first):
            unit.position = position
            self.put(unit)
        self._tally()

    def put_units(self, units: Iterable[Unit]) -> None:
        for unit in units:
            self.put(unit)
        self._tally()

    def remove_extracts(self, unit_ids: Iterable[str]) -> None:
        for unit_id in unit_ids:
            self.release(unit_id)
            for table in _DROPPED_WITH_EXTRACT:
                self._run(f"DELETE FROM {table} WHERE unit_id = ?", unit_id)
            self._run("DELETE FROM units WHERE id = ?", unit_id)
        self._tally()

    def set_status(self, unit_id: str, status: str) -> None:
        unit = self.unit(unit_id)
        if unit and unit.status in FINISHED:  # Its findings file says so too.
            self.outdate(f"findings:{unit_id}")
        self._run("UPDATE units SET status = ? WHERE id = ?", status, unit_id)
        self._tally()

    def replace_layout(self, units: Iterable[Unit], files: Iterable[File]) -> None:
        """Replace all units and files, and let go of the claims on units that have gone."""
        self._run("DELETE FROM units")
        for unit in units:
            self.put(unit)
        self._run("DELETE FROM files")
        rows = ((file.path, file.folded, file.unit_id, file.role, file.origin) for file in files)
        self._run_many("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", rows)
        self._run("UPDATE members SET unit_id = NULL WHERE unit_id NOT IN (SELECT id FROM units)")
        self._run("DELETE FROM queued WHERE unit_id NOT IN (SELECT id FROM units)")
        self._tally()

    def rename_unit(self, old: str, new: str) -> None:
        self._run("UPDATE units SET id = ? WHERE id = ?", new, old)
        for table in _NAMING_A_UNIT:
            self._run(f"UPDATE OR REPLACE {table} SET unit_id = ? WHERE unit_id = ?", new, old)

    def _tally(self) -> None:
        """Count and list the units by status, so that a hook need not walk 10,000 of them."""
        self._run("DELETE FROM tallies")
        self._run("""
            INSERT INTO tallies
            SELECT status, count(*), json_group_array(id)
            FROM (SELECT status, id FROM units ORDER BY status, position)
            GROUP BY status
        """)

    # Files

    def file(self, path: str, folded: str) -> File | None:
        """The file at this path, or else one whose path differs only as `fold` allows."""
        return self._first(File, "path = ?", path) or self._first(File, "folded = ?", folded)

    def listing(self, name: str, empty: str = "[]") -> str:
        """The JSON that is stored under a name, or else `empty`.

        Most are long parts of a public file, such as the manifest, which are kept ready to write.
        """
        return self._value("SELECT json FROM listings WHERE name = ?", name) or empty

    def set_listing(self, name: str, json: str) -> None:
        self._run("REPLACE INTO listings VALUES (?, ?)", name, json)

    def paths_of(self, unit_id: str, role: str | None = None) -> list[str]:
        """A unit's files with this role. With no role, the user's own: none that we derived."""
        if role:
            query = "SELECT path FROM files WHERE unit_id = ? AND role = ?"
            return self._values(query, unit_id, role)
        query = "SELECT path FROM files WHERE unit_id = ? AND path NOT LIKE '/%' ORDER BY path"
        return self._values(query, unit_id)

    def views_of(self, path: str) -> list[str]:
        """The files that we derived from a picture, for Read to show in its place."""
        query = """
            SELECT path FROM files
            WHERE unit_id = (SELECT unit_id FROM files WHERE path = ?) AND origin = ?
        """
        return self._values(query, path, path)

    def folders(self, status: str, limit: int) -> list[tuple[str, str | None]]:
        """The id and the folder of the first units with this status."""
        query = "SELECT id, folder FROM units WHERE status = ? ORDER BY position LIMIT ?"
        return list(self._rows(query, status, limit))

    def shared_paths(self, limit: int) -> list[str]:
        """Some of the user's files that are closed to every unit."""
        query = """
            SELECT path FROM files
            WHERE unit_id IS NULL AND role = 'shared' AND path NOT LIKE '/%'
            LIMIT ?
        """
        return self._values(query, limit)

    def unit_owning(self, folder: str) -> Unit | None:
        return self._first(Unit, "folder = ?", folder)

    def allow(self, context: str, path: str) -> None:
        self._run("INSERT OR IGNORE INTO allowed VALUES (?, ?)", context, path)

    def is_allowed(self, context: str, path: str) -> bool:
        """Whether `allow` has opened a file to this context, or from a terminal to all."""
        query = "SELECT 1 FROM allowed WHERE context IN (?, '') AND path = ?"
        return bool(self._value(query, context, path))

    # Summaries and notes

    def summaries(self, unit_id: str) -> list[Summary]:
        return self._all(Summary, "unit_id = ? ORDER BY id", unit_id)

    def replace_summaries(self, unit_id: str, summaries: Iterable[Summary]) -> None:
        self._run("DELETE FROM summaries WHERE unit_id = ?", unit_id)
        for summary in summaries:
            self.put(summary)

    def has_themes(self) -> bool:
        """Whether the codebook is begun. Hooks ask here, since the labels' store loads `typing`."""
        return bool(self._value("SELECT 1 FROM themes LIMIT 1"))

    def has_summary(self, unit_id: str) -> bool:
        return bool(self._value("SELECT 1 FROM summaries WHERE unit_id = ?", unit_id))

    def list_summaries(self, folder: str) -> None:
        """Make the state's list of the summaries' paths again."""
        query = """
            SELECT json_group_object(id, ? || '/' || summary_name) FROM units
            WHERE id IN (SELECT unit_id FROM summaries)
        """
        self.set_listing("summaries", self._value(query, folder))

    def current_summaries(self) -> dict[str, str]:
        return dict(self._rows("SELECT unit_id, text FROM summaries ORDER BY id"))

    def is_written_up(self, text: str) -> bool:
        """Whether a summary or a note holds this text."""
        query = """
            SELECT 1 FROM notes WHERE instr(text, ?)
            UNION ALL SELECT 1 FROM summaries WHERE instr(text, ?)
        """
        return bool(self._value(query, text, text))

    def replace_notes(self, notes: Iterable[Note]) -> None:
        self._run("DELETE FROM notes")
        for note in notes:
            self.put(note)

    def notes(self) -> list[Note]:
        return self._all(Note, "1 ORDER BY id")

    # Members and what they read

    def member(self, context: str) -> Member | None:
        return self._first(Member, "context = ?", context)

    def holder(self, unit_id: str) -> Member | None:
        """The member that has claimed a unit, or has it queued behind its claim."""
        claimant = self._first(Member, "unit_id = ?", unit_id)
        if claimant:
            return claimant
        has_it_queued = """
            context = (SELECT context FROM queued WHERE unit_id = ?) AND unit_id IS NOT NULL
        """
        return self._first(Member, has_it_queued, unit_id)

    def queued(self, context: str) -> list[str]:
        return self._values("SELECT unit_id FROM queued WHERE context = ? ORDER BY rowid", context)

    def queue(self, context: str, unit_id: str) -> None:
        self._run("REPLACE INTO queued VALUES (?, ?)", unit_id, context)

    def unqueue(self, unit_id: str) -> None:
        self._run("DELETE FROM queued WHERE unit_id = ?", unit_id)

    def holders(self) -> list[Member]:
        return self._all(Member, "unit_id IS NOT NULL")

    def release(self, unit_id: str) -> None:
        """End the claim on a unit, and on the units that were queued behind it."""
        behind = "context IN (SELECT context FROM members WHERE unit_id = ?)"
        self._run(f"DELETE FROM queued WHERE {behind}", unit_id)
        self.unqueue(unit_id)
        self._run("UPDATE members SET unit_id = NULL WHERE unit_id = ?", unit_id)

    def note_background(self, context: str) -> None:
        self._run("UPDATE members SET has_background = 1 WHERE context = ?", context)

    def note_uncoded(self, context: str) -> None:
        self._run("UPDATE members SET left_uncoded = 1 WHERE context = ?", context)

    def failure(self, unit_id: str) -> Failure:
        return self._first(Failure, "unit_id = ?", unit_id) or Failure(unit_id=unit_id)

    def forget_failures(self, unit_id: str) -> None:
        self._run("DELETE FROM failures WHERE unit_id = ?", unit_id)

    def failed_units(self) -> list[Failure]:
        return self._all(Failure, "(SELECT status FROM units WHERE id = unit_id) = 'skipped'")

    def reads(self, unit_id: str) -> dict[str, Read]:
        return {read.item: read for read in self._all(Read, "unit_id = ?", unit_id)}

    def read(self, unit_id: str, item: str) -> Read | None:
        return self._first(Read, "unit_id = ? AND item = ?", unit_id, item)

    def mark_reads_saved(self, unit_id: str) -> None:
        self._run("UPDATE reads SET saved = 1 WHERE unit_id = ?", unit_id)

    def forget_unsaved_reads(self, unit_id: str, items: list[str]) -> None:
        query = "DELETE FROM reads WHERE unit_id = ? AND item = ? AND NOT saved"
        self._run_many(query, [(unit_id, item) for item in items])

    def forget_reads(self, unit_id: str, *, pages_only: bool = False) -> None:
        """Have a unit read again, and let it be sent back once more."""
        if pages_only:
            self._run("DELETE FROM reads WHERE unit_id = ? AND item LIKE '//page %'", unit_id)
        else:
            self._run("DELETE FROM reads WHERE unit_id = ?", unit_id)
        self._run("UPDATE codings SET sent_back = 0, is_doubted = 0 WHERE unit_id = ?", unit_id)

    # Public files: what was last written, and which lag behind the database

    def stamp(self, path: str) -> str | None:
        """A public file's size and time when it was last written or read, if it ever was."""
        stamp: str | None = self._value("SELECT stamp FROM written WHERE path = ?", path)
        return stamp

    def checksum(self, path: str) -> int | None:
        """The checksum of what it held then."""
        checksum: int | None = self._value("SELECT checksum FROM written WHERE path = ?", path)
        return checksum

    def stamps(self) -> dict[str, str]:
        return dict(self._rows("SELECT path, stamp FROM written"))

    def note_written(self, path: str, stamp: str, checksum: int) -> None:
        self._run("REPLACE INTO written VALUES (?, ?, ?)", path, stamp, checksum)

    def outdate(self, *names: str) -> None:
        self._run_many("INSERT OR IGNORE INTO outdated VALUES (?)", [(name,) for name in names])

    def outdated(self) -> list[str]:
        return self._values("SELECT name FROM outdated")

    def mark_rendered(self, name: str) -> None:
        self._run("DELETE FROM outdated WHERE name = ?", name)
