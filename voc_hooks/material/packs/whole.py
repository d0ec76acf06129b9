"""The pages of a whole unit. They are made from its refs and captions when it is read."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

from voc_hooks.material.packs.marks import legend_names
from voc_hooks.material.packs.pages import PackLine, pages_of, ref_lines
from voc_hooks.store.material import Caption, Page
from voc_hooks.store.refs import Ref
from voc_hooks.store.task_rows import Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import unit_layout


def with_pages(task: ActiveTask, unit: Unit) -> Unit:
    """The unit, once its pages are made and it has their exact count."""
    if unit.kind or unit.focus:
        return unit
    make_pages(task, unit.id)
    pack = task.material.pack(unit.id)
    if pack is None or pack.pages == unit.pages:
        return unit
    with task:
        unit = task.unit(unit.id)
        unit.pages = pack.pages
        unit.layout = unit_layout(json.loads(f"{{{unit.layout}}}") | {"pageCount": pack.pages})
        task.store.put(unit)
        task.changed("units")
    return unit


def make_pages(task: ActiveTask, unit_id: str) -> None:
    """Make and store the pages of a long unit. A single page is made anew at each reading."""
    pack = task.material.pack(unit_id)
    if pack is None or pack.pages == 1 or task.material.has_pages(unit_id):
        return
    with task.material:
        task.material.add_pages(unit_id, whole_pages(task, unit_id))


def whole_pages(task: ActiveTask, unit_id: str) -> list[Page]:
    """Cut all of a unit's refs and captions into pages."""
    lines = []
    for part in _in_order(task.material.refs(unit_id), task.material.captions(unit_id)):
        if isinstance(part, Caption):
            lines.append(PackLine(part.text, images=json.loads(part.images or "[]")))
            continue
        legend = legend_names(task, part.marks or "")
        if part.parent:
            legend.append("reply")
        for text in ref_lines(part):
            lines.append(PackLine(text, part.place, legend))
    return pages_of(task, unit_id, lines)


def whole_text(refs: Sequence[Ref], captions: Sequence[Caption]) -> str:
    """The lines that a unit's pages will hold, so that they can be measured at one go."""
    lines = []
    for part in _in_order(refs, captions):
        if isinstance(part, Caption):
            lines.append(part.text)
        else:
            lines += ref_lines(part)
    return "\n".join(lines)


def _in_order(refs: Sequence[Ref], captions: Sequence[Caption]) -> Iterator[Ref | Caption]:
    before_place = defaultdict(list)
    for caption in captions:
        before_place[caption.place].append(caption)
    # The first captions are shown even where there is no ref.
    yield from before_place.pop(0, ())
    for ref in refs:
        if ref.place in before_place:
            yield from before_place[ref.place]
        yield ref
