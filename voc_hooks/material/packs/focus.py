"""A unit's focus: the refs that are left to code. Its pages show those alone, each with its note and its parent."""

import json
from collections.abc import Collection, Iterator

from voc_hooks.material.packs.excerpts import context_line, context_lines, excerpts, own_lines
from voc_hooks.material.packs.pages import Line, pages_of
from voc_hooks.spans import numbers_in, spans
from voc_hooks.store.material import Page
from voc_hooks.store.task_rows import Unit
from voc_hooks.task.active import ActiveTask

_CONTEXT_CHARACTERS = 200
_MOST_NOTE_TEXTS = 2


def set_focus(task: ActiveTask, unit: Unit, refs: Collection[int] | None) -> None:
    """None is the whole unit again. The caller stores the row."""
    unit.focus = spans(refs) if refs else None
    if unit.focus:
        pages = focused_pages(task, unit)
        unit.pages, unit.tokens = len(pages), sum(page.tokens for page in pages)
    elif pack := task.material.pack(unit.id):
        unit.pages, unit.tokens = pack.pages, pack.tokens


def page_of(task: ActiveTask, unit: Unit, number: int) -> tuple[Page, dict[int, str]] | None:
    """With the text of each ref that it shows."""
    if not 0 < number <= unit.pages:
        return None
    page = (
        focused_pages(task, unit)[number - 1] if unit.focus else task.material.page(unit.id, number)
    )
    if page is None:
        return None
    texts = task.material.texts(unit.id, page.first_place, page.last_place)
    wanted = set(numbers_in(unit.focus)) if unit.focus else texts.keys()
    return page, {ref: text for ref, text in texts.items() if ref in wanted}


def focused_pages(task: ActiveTask, unit: Unit) -> list[Page]:
    return pages_of(task, unit.id, list(_lines(task, unit.id, set(numbers_in(unit.focus or "")))))


def _lines(task: ActiveTask, unit_id: str, wanted: set[int]) -> Iterator[Line]:
    yield Line(task.say("pack.focus", count=len(wanted)))
    if (pack := task.material.pack(unit_id)) and (about := json.loads(pack.about)["line"]):
        yield Line(about)
    earlier, shown = None, set[tuple[str, int]]()
    for excerpt in excerpts(task, unit_id, wanted, task.material.names()):
        notes = [] if earlier else list(excerpt.notes.items())[:_MOST_NOTE_TEXTS]
        yield from (
            context_line(text, _CONTEXT_CHARACTERS) for ref, text in notes if ref not in wanted
        )
        yield from context_lines(excerpt, earlier, shown, _CONTEXT_CHARACTERS)
        yield from own_lines(excerpt, excerpt.ref, excerpt.place)
        earlier = excerpt
