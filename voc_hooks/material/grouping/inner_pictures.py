"""Place the pictures inside workbooks and documents, once the rows and paragraphs are placed."""

from collections import defaultdict

from voc_hooks.material.corrections import Corrections
from voc_hooks.material.layout import Layout


def place_inner_pictures(layout: Layout, corrections: Corrections) -> None:
    """A picture goes with the row that it is in, or the paragraph that it follows."""
    pictures = [file for file in layout.files if not file.source.place]
    if not pictures:
        return
    hosts = {file.source.id: file for file in layout.files}
    owners = _owners(layout, {picture.facts["anchor"][0] for picture in pictures})
    for picture in pictures:
        source, sheet, number = picture.facts["anchor"]
        host = hosts[source]
        units = owners[source, sheet]
        unit_id = units.get(number) or host.unit
        if not unit_id and sheet is None and units:
            above = [paragraph for paragraph in units if paragraph <= (number or 0)]
            unit_id = units[max(above, default=min(units))]
        unit_id = corrections.files.get(picture.path, unit_id)
        if not host.is_read:
            original = host.details.get("original")
            picture.set_aside("duplicate", "accounts.duplicate", original=original)
        elif unit_id:
            layout.give(picture, unit_id)
        elif picture.is_read:
            picture.set_aside("unassigned", "accounts.no_row")


def _owners(layout: Layout, sources: set[int]) -> dict[tuple[int, str | None], dict[int, str]]:
    """The unit of each row or paragraph of these sources, by the source and the sheet."""
    owners: dict[tuple[int, str | None], dict[int, str]] = defaultdict(dict)
    for unit in layout.units.values():
        for (file, sheet), part in unit.slices.items():
            if file.source.id in sources:
                owners[file.source.id, sheet].update(dict.fromkeys(part.numbers, unit.id))
    return owners
