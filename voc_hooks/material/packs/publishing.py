"""Make a layout the task's own: build the packs that changed, keep the progress, and list it all."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from voc_hooks.guard.gate import is_small_text
from voc_hooks.guard.paths import fold
from voc_hooks.material.grouping.accounts import Accounts
from voc_hooks.material.ingest import keys
from voc_hooks.material.ingest.files import Progress
from voc_hooks.material.items import stored_items
from voc_hooks.material.kinds import HEADING
from voc_hooks.material.layout import File, Group, Layout
from voc_hooks.material.packs import builder
from voc_hooks.material.packs.focus import set_focus
from voc_hooks.material.packs.following import Following, pictures_mark
from voc_hooks.material.scan import Scan
from voc_hooks.spans import numbers_in, spans
from voc_hooks.store import task_rows
from voc_hooks.store.material import Pack
from voc_hooks.store.task_rows import COMPLETED, FINISHED, PENDING, SKIPPED, STALE, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_list, unit_layout
from voc_hooks.task.history import keep_hand_edit
from voc_hooks.task.naming import file_name
from voc_hooks.to_json import to_json
from voc_hooks.wording import clip

_PLAIN_TABLES = (".csv", ".tsv", ".json", ".jsonl")
_XIAOHONGSHU = re.compile("小红书|xiaohongshu|rednote|xhs", re.IGNORECASE)
_MANY_IMAGES = 20
_MANY_PAGES = 3
_UNFINISHED = "unfinished"  # In place of a fingerprint.


class Publisher:
    """`build` is the slow part, and holds no lock that a hook needs. `store` belongs in the task's transaction."""

    def __init__(
        self, task: ActiveTask, found: Scan, layout: Layout, merged: dict[str, str]
    ) -> None:
        """`merged` gives the new id of each unit that the user has renamed or merged."""
        self._task = task
        self._merged = merged
        self._found = found
        self._layout = layout
        self._renamed: dict[str, str] = {}  # The old id of each new one.
        self._packs: dict[str, Pack] = {}
        self._entries: dict[str, dict[str, Any]] = {}
        self._files: list[task_rows.File] = []
        self._listings: dict[str, str] = {}

    def build(self, progress: Progress) -> None:
        task, units = self._task, self._layout.units
        before, shared = task.material.packs(), builder.Shared(task, self._layout.repeats)
        signatures = {unit.id: shared.signature(unit) for unit in units.values()}
        known = {unit.id: unit for unit in task.store.units() if not unit.kind}
        self._find_renamed(known, shared)
        with task.material:
            for new, old in self._renamed.items():
                if new in before:  # A run that was cut short got this far.
                    continue
                if (
                    old not in before
                ):  # Its refs are known only by their marks, which are under the old id.
                    builder.PackBuilder(shared, replace(units[new], id=old)).store("")
                task.material.rename_unit(old, new)
            for gone in before.keys() - units.keys():
                task.material.drop_pack(gone)
            for done, unit in enumerate(units.values()):
                progress("packing", done, len(units))
                pack = before.get(unit.id)
                if pack is None or pack.signature != signatures[unit.id]:
                    pack = builder.PackBuilder(shared, unit).store(signatures[unit.id])
                self._packs[unit.id] = pack
                self._entries[unit.id] = self._members(unit)
        new_units = {
            unit_id for unit_id in units if unit_id not in known or not known[unit_id].pages
        }
        self._following = Following(
            task, {unit_id: self._renamed.get(unit_id, unit_id) for unit_id in units}, new_units
        )
        accounts, roles = Accounts(task, self._found, self._layout), self._roles()
        self._files = [row for file, role in roles.items() for row in _guarded(file, role)]
        manifest = [
            *(accounts.manifest_entry(file, role) for file, role in roles.items()),
            *accounts.skipped_entries(),
        ]
        self._listings = {
            "manifest": json_list(map(to_json, manifest)),
            "unassigned": json_list(map(to_json, accounts.unassigned)),
            "gone": to_json(self._following.gone),
            "batches": json_list(map(to_json, task.material.all_batches())),
            "accounts": to_json(
                accounts.overview(sum(pack.repeats for pack in self._packs.values()))
            ),
        }

    def store(self) -> list[str]:
        """Returns the finished units whose material has changed."""
        task = self._task
        base = [{"unitId": unit_id, **entry} for unit_id, entry in self._entries.items()]
        with task.material:
            task.material.add_layout(task.row.revision + 1, to_json({"units": base}))
        for new_id, old_id in self._renamed.items():
            if task.store.has_summary(old_id):
                keep_hand_edit(task, task.unit(old_id))
            task.store.rename_unit(old_id, new_id)
        resaved = self._following.store()
        units = [unit for unit in task.store.extracts() if unit.id not in self._layout.units]
        before = {unit.id: unit for unit in task.store.units() if not unit.kind}
        taken, stale = {fold(unit.summary_name) for unit in (*units, *before.values())}, []
        for group in self._layout.units.values():
            old = before.pop(group.id, None)
            name = (
                old.summary_name
                if old and group.id not in self._renamed
                else _summary_name(group.id, taken)
            )
            unit = self._unit(group, name)
            self._carry_progress(old, unit)
            if old and old.status in FINISHED and unit.status == STALE:
                stale.append(unit.id)
            units.append(unit)
        gone = (
            unit
            for unit in before.values()
            if unit.status in FINISHED or task.labels.coding(unit.id)
        )
        units += map(self._emptied, gone)
        for position, unit in enumerate(units):
            unit.position = position
        task.store.replace_layout(units, self._files)
        for name, json in self._listings.items():
            task.store.set_listing(name, json)
        names = [task.row.name, task.row.root, *self._layout.units]
        is_xiaohongshu = any(_XIAOHONGSHU.search(name) or keys.note_id(name) for name in names)
        task.row.platform = "xiaohongshu" if is_xiaohongshu else ""
        task.store.outdate(*(f"summary:{unit_id}" for unit_id in self._renamed))
        task.changed(
            "manifest",
            "units",
            *(f"findings:{unit_id}" for unit_id in {*self._renamed, *resaved, *stale}),
        )
        return stale

    def _carry_progress(self, old: Unit | None, unit: Unit) -> None:
        """Only what no save has covered is left to do."""
        task, standing = self._task, self._following.standings.get(unit.id)
        coding = task.labels.coding(unit.id)
        was_dropped = bool(old and old.status == SKIPPED and old.fingerprint == _UNFINISHED)
        is_whole = bool(
            standing
            and coding
            and coding.pictures == pictures_mark(task, unit.id)
            and not was_dropped
        )
        is_done = bool(standing and is_whole and not standing.late and not standing.has_lost)
        is_new = (
            old is None
            or not old.fingerprint
            or (old.status == PENDING and not task.store.has_summary(unit.id))
        )
        unit.status = old.status if old else PENDING
        if is_new and standing and standing.arrived and is_done and unit.status == PENDING:
            unit.status = COMPLETED
        elif (
            old and old.fingerprint and (old.fingerprint != unit.fingerprint or old.status == STALE)
        ):
            if is_done and old.status in (*FINISHED, STALE):
                unit.status = COMPLETED if old.status == STALE else old.status
            elif old.fingerprint != unit.fingerprint:
                task.store.forget_reads(unit.id, pages_only=old.status not in FINISHED)
                unit.status = STALE if old.status in FINISHED else old.status
        if standing and is_whole and standing.is_coded and unit.status not in FINISHED:
            was_focused = set(numbers_in(old.focus)) if old and old.focus else set()
            if unit.status == STALE or was_focused or (is_new and unit.status == PENDING):
                set_focus(
                    task, unit, (standing.late | was_focused) & task.material.texts(unit.id).keys()
                )
        elif (
            old
            and old.focus
            and old.fingerprint == unit.fingerprint
            and unit.status not in FINISHED
        ):
            set_focus(task, unit, numbers_in(old.focus))

    def _find_renamed(self, known: dict[str, Unit], shared: builder.Shared) -> None:
        """`01` becomes `XHS-001_1` when the workbook arrives, and the user may rename a file, a folder or a unit."""
        gone = [unit for unit in known.values() if unit.id not in self._layout.units]
        marks = {unit.folder: unit.id for unit in gone if unit.folder}
        samples = keys.Samples(self._layout.units)
        marks |= {
            fuller: unit.id
            for unit in gone
            if keys.is_sample_id(unit.id)
            and "_" not in unit.id
            and (fuller := samples.resolve(unit.id))
        }
        marks |= {
            self._merged[unit.id]: unit.id for unit in reversed(gone) if unit.id in self._merged
        }
        marks |= {unit.fingerprint: unit.id for unit in gone if unit.fingerprint}
        for group in (
            [group for group in self._layout.units.values() if group.id not in known]
            if gone
            else ()
        ):
            old = marks.get(group.folder or "") or marks.get(group.id)
            old = old or marks.get(builder.PackBuilder(shared, group).fingerprint())
            if old and old not in self._renamed.values():
                self._renamed[group.id] = old

    def _members(self, group: Group) -> dict[str, Any]:
        rows, sections = [], []
        for (file, sheet), items in group.slices.items():
            path = self._task.raw_path(file.path)
            if "tables" in file.facts and not file.facts.get("isDocument"):
                rows.append({"file": path, "sheet": sheet, "rows": spans(items.numbers)})
            elif file.unit != group.id:
                first = next(stored_items(self._task.material, items.ids[:1]))
                heading = clip(first.text, 60) if first.kind == HEADING else first.key
                sections.append(
                    {"file": path, "heading": heading, "paragraphs": spans(items.numbers)}
                )
        return {
            "files": [self._task.raw_path(file.path) for file in group.files],
            "rows": rows,
            "sections": sections,
        }

    def _unit(self, group: Group, summary_name: str) -> Unit:
        task, pack = self._task, self._packs[group.id]
        unit = Unit(
            id=group.id,
            summary_name=summary_name,
            folder=group.folder,
            tokens=pack.tokens,
            pages=pack.pages,
        )
        unit.fingerprint = pack.fingerprint
        unit.needs_pack = any(
            file.unit != group.id or not _is_plain_text(file) for file, _ in group.slices
        )
        facts = {
            "summaryPath": task.summary_path(unit),
            "estimatedRisk": _risk(group, pack),
            "estimatedTokens": pack.tokens,
            "pageCount": pack.pages,
            "folder": task.raw_path(group.folder) if group.folder else None,
            "fingerprint": pack.fingerprint,
        }
        unit.layout = unit_layout(self._entries[group.id] | facts)
        return unit

    def _emptied(self, unit: Unit) -> Unit:
        """A summary outlives its material. Where it did not cover all of it, the unit is due again on its return."""
        if unit.status not in FINISHED:
            unit.status, unit.fingerprint = (
                COMPLETED if unit.status == STALE else SKIPPED,
                _UNFINISHED,
            )
        unit.folder, unit.pages, unit.focus = None, 0, None
        facts = {
            "summaryPath": self._task.summary_path(unit),
            "estimatedRisk": "none",
            "estimatedTokens": 0,
        }
        unit.layout = unit_layout(
            {"files": [], "rows": [], "sections": [], **facts, "fingerprint": unit.fingerprint}
        )
        return unit

    def _roles(self) -> dict[File, str]:
        in_units = {file for group in self._layout.units.values() for file, _ in group.slices}
        return {file: self._role(file, file in in_units) for file in self._layout.files}

    def _role(self, file: File, holds_units: bool) -> str:
        if file.unit and file.is_read and "image" in file.facts:
            return "original" if file.facts["image"]["views"] else "image"
        if file.unit:
            return "text" if file.is_read and _is_plain_text(file) else "unit"
        may_be_open = (
            not holds_units
            and file.source.disk == file.path
            and file.source.digest
            and file.disposition != "duplicate"
        )
        return (
            "open"
            if may_be_open and is_small_text(os.path.join(self._found.folder, file.path))
            else "shared"
        )


def _guarded(file: File, role: str) -> Iterator[task_rows.File]:
    disk = file.source.disk
    yield task_rows.File(path=disk, folded=fold(disk), unit_id=file.unit, role=role)
    for view in file.facts["image"]["views"] if role == "original" else ():
        yield task_rows.File(
            path=view, folded=fold(view), unit_id=file.unit, role="image", origin=disk
        )


def _is_plain_text(file: File) -> bool:
    """Whether Read can show it."""
    return (
        file.source.disk == file.path
        and "isTalk" not in file.facts
        and (file.type in ("text", "code") or file.path.lower().endswith(_PLAIN_TABLES))
    )


def _summary_name(unit_id: str, taken: set[str]) -> str:
    name = f"{file_name(unit_id, taken=fold(f'{unit_id}.md') in taken)}.md"
    taken.add(fold(name))
    return name


def _risk(group: Group, pack: Pack) -> str:
    if sum(len(file.facts["image"]["views"]) or 1 for file in group.images) > _MANY_IMAGES:
        return "large-image-set"
    if pack.pages < _MANY_PAGES or not group.slices:
        return "none"
    largest, _ = max(group.slices, key=lambda table: len(group.slices[table].ids))
    return "large-table" if "tables" in largest.facts else "long-document"
