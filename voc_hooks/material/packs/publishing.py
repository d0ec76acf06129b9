"""Make a layout the task's own: build the packs that changed, keep the progress, and list it."""

import re
from dataclasses import replace
from typing import Any

from voc_hooks.guard.paths import fold
from voc_hooks.material.garbage import seldom_collected
from voc_hooks.material.grouping.accounts import Accounts
from voc_hooks.material.ingest.files import Progress
from voc_hooks.material.kinds import HEADING
from voc_hooks.material.layout import Layout, PlacedUnit
from voc_hooks.material.packs.builder import PackBuilder
from voc_hooks.material.packs.carrying import UNFINISHED, carry_progress
from voc_hooks.material.packs.file_roles import guarded_files, is_plain_text, roles_of
from voc_hooks.material.packs.following import Following
from voc_hooks.material.packs.renames import find_renamed
from voc_hooks.material.packs.spam_following import SpamFollowing
from voc_hooks.material.packs.whole import make_pages
from voc_hooks.material.reading import keys
from voc_hooks.material.scan import Scan
from voc_hooks.spans import spans
from voc_hooks.store import task_rows
from voc_hooks.store.batches import Batches
from voc_hooks.store.material import Pack
from voc_hooks.store.task_rows import COMPLETED, FINISHED, IN_PROGRESS, SKIPPED, STALE, Unit
from voc_hooks.store.unit_layouts import UnitLayouts
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_list, unit_layout
from voc_hooks.task.history import keep_hand_edit
from voc_hooks.task.naming import file_name
from voc_hooks.to_json import to_json
from voc_hooks.wording import clip

_XIAOHONGSHU = re.compile("小红书|xiaohongshu|rednote|xhs", re.IGNORECASE)
_MANY_IMAGES = 20
_MANY_PAGES = 3


class Publisher:
    """Publishes one layout, in two steps.

    `build` is the slow one, and holds no lock that a hook needs. `store` belongs in the task's
    transaction.
    """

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
        self._members: dict[str, dict[str, Any]] = {}
        self._files: list[task_rows.File] = []
        self._listings: dict[str, str] = {}

    def build(self, progress: Progress) -> None:
        """Build the packs, find where the saved records are now, and write the listings."""
        task = self._task
        units = self._layout.units
        known = {unit.id: unit for unit in task.store.units() if not unit.kind}
        builder = PackBuilder(task, self._layout.repeats)
        self._renamed = find_renamed(known, self._layout, self._merged, builder.fingerprint)
        former_replies = task.material.replies() if task.labels.last_save() else set()
        self._spam = SpamFollowing(task, self._layout)
        with task.material, seldom_collected():
            self._build_packs(builder, progress)
            self._count_open_pages(known)
        self._members = {unit.id: self._members_of(unit) for unit in units.values()}
        old_ids = {unit_id: self._renamed.get(unit_id, unit_id) for unit_id in units}
        with_material = {unit.id for unit in known.values() if unit.pages}
        self._following = Following(
            task, self._layout, old_ids, units.keys() - with_material, former_replies
        )
        self._spam.follow(self._following.heir_ids())
        self._write_listings()

    def store(self) -> list[str]:
        """Store the units. Returns the finished ones whose material has changed."""
        task = self._task
        entries = [{"unitId": unit_id, **members} for unit_id, members in self._members.items()]
        with task.material:
            UnitLayouts(task.material).add(task.row.revision + 1, to_json({"units": entries}))
        for new_id, old_id in self._renamed.items():
            if task.store.has_summary(old_id):
                keep_hand_edit(task, task.unit(old_id))
            task.store.rename_unit(old_id, new_id)
        resaved = self._following.store()
        self._spam.store()
        stale = self._store_units()
        for name, json in self._listings.items():
            task.store.set_listing(name, json)
        task.row.platform = self._platform()
        task.store.outdate(*(f"summary:{unit_id}" for unit_id in self._renamed))
        findings = [f"findings:{unit_id}" for unit_id in {*self._renamed, *resaved, *stale}]
        task.changed("manifest", "units", *findings)
        return stale

    def _build_packs(self, builder: PackBuilder, progress: Progress) -> None:
        material = self._task.material
        units = self._layout.units
        before = material.packs()
        for new_id, old_id in self._renamed.items():
            if new_id in before:
                # A run that was cut short got this far.
                continue
            if old_id not in before:
                # Its refs are known only by its save, which is still under the old id.
                builder.store(replace(units[new_id], id=old_id), "")
            material.rename_unit(old_id, new_id)
        for gone in before.keys() - units.keys():
            material.drop_pack(gone)
        for done, unit in enumerate(units.values()):
            progress("packing", done, len(units))
            signature = builder.signature(unit)
            pack = before.get(unit.id)
            if pack is None or pack.signature != signature:
                pack = builder.store(unit, signature)
            self._packs[unit.id] = pack

    def _count_open_pages(self, known: dict[str, Unit]) -> None:
        """A unit that is being read needs its exact count of pages, to tell which are unread."""
        for unit_id, pack in self._packs.items():
            old = known.get(self._renamed.get(unit_id, unit_id))
            if old and old.status == IN_PROGRESS:
                make_pages(self._task, unit_id)
                self._packs[unit_id] = self._task.material.pack(unit_id) or pack

    def _write_listings(self) -> None:
        accounts = Accounts(self._task, self._found, self._layout)
        manifest = []
        for file, role in roles_of(self._layout, self._found.folder).items():
            self._files += guarded_files(file, role)
            manifest.append(accounts.manifest_entry(file, role))
        manifest += accounts.skipped_entries()
        notes_repeated = sum(pack.repeats for pack in self._packs.values())
        self._listings = {
            "manifest": json_list(map(to_json, manifest)),
            "unassigned": json_list(map(to_json, accounts.unassigned)),
            "gone": to_json(self._following.gone),
            "edited": to_json(self._following.edited),
            "batches": json_list(map(to_json, Batches(self._task.material).entries())),
            "accounts": to_json(accounts.overview(notes_repeated)),
            "repeats": to_json(accounts.repeats()),
            "repeated_rows": to_json(accounts.repeated_rows),
            "wordless_repeats": to_json(accounts.wordless_repeats()),
        }

    def _store_units(self) -> list[str]:
        """Replace the task's units, and return the ids of those that have gone stale."""
        task = self._task
        units = [unit for unit in task.store.extracts() if unit.id not in self._layout.units]
        before = {unit.id: unit for unit in task.store.units() if not unit.kind}
        taken = {fold(unit.summary_name) for unit in (*units, *before.values())}
        stale = []
        for group in self._layout.units.values():
            old = before.pop(group.id, None)
            if old and group.id not in self._renamed:
                unit = self._unit(group, old.summary_name)
            else:
                unit = self._unit(group, _new_summary_name(group.id, taken))
            carry_progress(task, old, unit, self._following.standings.get(unit.id))
            if old and old.status in FINISHED and unit.status == STALE:
                stale.append(unit.id)
            units.append(unit)
        for gone in before.values():
            if gone.status in FINISHED or task.labels.coding(gone.id):
                units.append(self._emptied(gone))
        for position, unit in enumerate(units):
            unit.position = position
        task.store.replace_layout(units, self._files)
        return stale

    def _platform(self) -> str:
        for name in (self._task.row.name, self._task.row.root, *self._layout.units):
            if _XIAOHONGSHU.search(name) or keys.note_id(name):
                return "xiaohongshu"
        return ""

    def _members_of(self, group: PlacedUnit) -> dict[str, Any]:
        """A unit's files, rows and sections, as sample-units.json lists them."""
        rows = []
        sections = []
        for (file, sheet), part in group.slices.items():
            path = self._task.raw_path(file.path)
            numbers = spans(part.numbers)
            if file.tables and not file.facts.get("isDocument"):
                rows.append({"file": path, "sheet": sheet, "rows": numbers})
            elif file.unit != group.id:
                (first,) = self._task.material.items(part.items[:1])
                heading = clip(first.text, 60) if first.kind == HEADING else first.key
                sections.append({"file": path, "heading": heading, "paragraphs": numbers})
        files = [self._task.raw_path(file.path) for file in group.files]
        return {"files": files, "rows": rows, "sections": sections}

    def _unit(self, group: PlacedUnit, summary_name: str) -> Unit:
        task = self._task
        pack = self._packs[group.id]
        can_be_read_raw = all(
            file.unit == group.id and is_plain_text(file) for file, _ in group.slices
        )
        unit = Unit(
            id=group.id,
            summary_name=summary_name,
            folder=group.folder,
            tokens=pack.tokens,
            pages=pack.pages,
            fingerprint=pack.fingerprint,
            needs_pack=not can_be_read_raw,
        )
        facts = {
            "summaryPath": task.summary_path(unit),
            "estimatedRisk": _risk(group, pack),
            "estimatedTokens": pack.tokens,
            "pageCount": pack.pages,
            "folder": task.raw_path(group.folder) if group.folder else None,
            "fingerprint": pack.fingerprint,
        }
        unit.layout = unit_layout(self._members[group.id] | facts)
        return unit

    def _emptied(self, unit: Unit) -> Unit:
        """A unit whose material is gone, which stays for the sake of its summary.

        If the summary did not cover all of it, the unit is due again when the material returns.
        """
        if unit.status not in FINISHED:
            unit.status = COMPLETED if unit.status == STALE else SKIPPED
            unit.fingerprint = UNFINISHED
        unit.folder = None
        unit.pages = 0
        unit.focus = None
        unit.layout = unit_layout(
            {
                "files": [],
                "rows": [],
                "sections": [],
                "summaryPath": self._task.summary_path(unit),
                "estimatedRisk": "none",
                "estimatedTokens": 0,
                "fingerprint": unit.fingerprint,
            }
        )
        return unit


def _new_summary_name(unit_id: str, taken: set[str]) -> str:
    """A file name that no other summary has. It is added to `taken`."""
    is_taken = fold(f"{unit_id}.md") in taken
    name = f"{file_name(unit_id, taken=is_taken)}.md"
    taken.add(fold(name))
    return name


def _risk(group: PlacedUnit, pack: Pack) -> str:
    """What makes a unit large, as `estimatedRisk` gives it."""
    if sum(len(file.views) for file in group.images) > _MANY_IMAGES:
        return "large-image-set"
    if pack.pages < _MANY_PAGES or not group.slices:
        return "none"
    largest, _ = max(group.slices, key=lambda table: len(group.slices[table].items))
    return "large-table" if largest.tables else "long-document"
