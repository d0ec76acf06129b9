"""Tell which new units are old ones under another id.

`01` becomes `XHS-001_1` when the workbook arrives, and the user may rename a file, a folder or a
unit.
"""

from collections.abc import Callable

from voc_hooks.material.layout import Layout, PlacedUnit
from voc_hooks.material.reading import keys
from voc_hooks.store.task_rows import Unit


def find_renamed(
    known: dict[str, Unit],
    layout: Layout,
    merged: dict[str, str],
    fingerprint_of: Callable[[PlacedUnit], str],
) -> dict[str, str]:
    """The old id of each renamed unit. `merged` gives the new ids that the user has chosen."""
    gone = [unit for unit in known.values() if unit.id not in layout.units]
    if not gone:
        return {}
    old_ids = _old_ids_by_sign(gone, layout, merged)
    renamed: dict[str, str] = {}
    taken = set()
    for group in layout.units.values():
        if group.id in known:
            continue
        old_id = old_ids.get(group.folder or "") or old_ids.get(group.id)
        if old_id is None:
            old_id = old_ids.get(fingerprint_of(group))
        if old_id and old_id not in taken:
            renamed[group.id] = old_id
            taken.add(old_id)
    return renamed


def _old_ids_by_sign(gone: list[Unit], layout: Layout, merged: dict[str, str]) -> dict[str, str]:
    """The units that are gone, by their folders, their likely new ids and their fingerprints."""
    old_ids = {unit.folder: unit.id for unit in gone if unit.folder}
    samples = keys.Samples(layout.units)
    for unit in gone:
        if keys.is_sample_id(unit.id) and "_" not in unit.id:
            fuller = samples.resolve(unit.id)
            if fuller:
                old_ids[fuller] = unit.id
    # Of several that were merged into one, the first lives on in it.
    for unit in reversed(gone):
        if unit.id in merged:
            old_ids[merged[unit.id]] = unit.id
    for unit in gone:
        if unit.fingerprint:
            old_ids[unit.fingerprint] = unit.id
    return old_ids
