"""A unit's focus: the refs that are left to code.

Its pages show those alone, each with its note and its parent.
"""

import json
from collections.abc import Collection, Iterator
from typing import NamedTuple

from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.material.packs.excerpts import ExcerptWriter, context_line, excerpts
from voc_hooks.material.packs.pages import PackLine, pages_of
from voc_hooks.material.packs.thread_context import THREAD_CHARACTERS, subject_words, with_parents
from voc_hooks.material.packs.whole import whole_pages
from voc_hooks.spans import numbers_in, spans
from voc_hooks.store.material import Page
from voc_hooks.store.task_rows import Unit
from voc_hooks.task.active import ActiveTask

_CONTEXT_CHARACTERS = 200
_MOST_NOTE_TEXTS = 2


class ShownPage(NamedTuple):
    page: Page
    texts: dict[int, str]  # Of the refs on it that are to be coded.


def set_focus(task: ActiveTask, unit: Unit, refs: Collection[int] | None) -> None:
    """Narrow a unit to these refs, or with none make it whole again. The caller stores the row."""
    if refs:
        unit.focus = spans(refs)
        pages = _focused_pages(task, unit)
        unit.pages = len(pages)
        unit.tokens = sum(page.tokens for page in pages)
        return
    unit.focus = None
    pack = task.material.pack(unit.id)
    if pack:
        unit.pages = pack.pages
        unit.tokens = pack.tokens


def page_of(task: ActiveTask, unit: Unit, number: int) -> ShownPage | None:
    """One page of the unit's focus, or of the whole unit where it has none."""
    page = _page(task, unit, number)
    if page is None:
        return None
    texts = task.material.texts(unit.id, page.first_place, page.last_place)
    if unit.focus:
        wanted = set(numbers_in(unit.focus))
        texts = {ref: text for ref, text in texts.items() if ref in wanted}
    elif not unit.kind and texts and subject_words(task):
        page = _with_threads(task, page, first_ref=next(iter(texts)))
    return ShownPage(page, texts)


def _with_threads(task: ActiveTask, page: Page, first_ref: int) -> Page:
    """A page on which each reply can be followed to its subject, also across the page's start."""
    refs = {ref.number: ref for ref in task.material.refs(page.unit)}
    legend, _, body = page.text.partition("\n")
    marked = with_parents(body, refs)
    if marked != body:
        legend += " " + task.say("subjects.legend_parent")
    context = []
    if page.number > 1:
        excerpt = next(excerpts(task, page.unit, {first_ref}))
        context = list(excerpt.notes.values())[:1] + [ref.text for ref in excerpt.thread or ()]
    if context:
        legend += " " + task.say("pack.legend_context")
    lines = [context_line(text, THREAD_CHARACTERS).text for text in context]
    text = "\n".join([legend, *lines, marked])
    added = text_tokens(text, UNKNOWN) - text_tokens(page.text, UNKNOWN)
    return Page(**vars(page) | {"text": text, "tokens": page.tokens + added})


def _page(task: ActiveTask, unit: Unit, number: int) -> Page | None:
    if not 0 < number <= unit.pages:
        return None
    if unit.focus:
        pages = _focused_pages(task, unit)
    elif task.material.has_pages(unit.id):
        return task.material.page(unit.id, number)
    else:
        pages = whole_pages(task, unit.id)
    if number > len(pages):
        return None
    return pages[number - 1]


def _focused_pages(task: ActiveTask, unit: Unit) -> list[Page]:
    wanted = set(numbers_in(unit.focus or ""))
    return pages_of(task, unit.id, list(_lines(task, unit.id, wanted)))


def _lines(task: ActiveTask, unit_id: str, wanted: set[int]) -> Iterator[PackLine]:
    yield PackLine(task.say("pack.focus", count=len(wanted)))
    pack = task.material.pack(unit_id)
    note_line = json.loads(pack.about)["line"] if pack else ""
    if note_line:
        yield PackLine(note_line)
    found = list(excerpts(task, unit_id, wanted))
    if not found:
        return
    for ref, text in list(found[0].notes.items())[:_MOST_NOTE_TEXTS]:
        if ref not in wanted:
            yield context_line(text, _CONTEXT_CHARACTERS)
    writer = ExcerptWriter(_CONTEXT_CHARACTERS)
    for excerpt in found:
        yield from writer.lines(excerpt, excerpt.ref)
