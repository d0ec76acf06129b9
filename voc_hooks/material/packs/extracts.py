"""An extract: a unit made of other units' records, to be read for one purpose.

Its entry in the layout lists their ids, so it lasts in a clone. Its pack is made from that whenever it is missing.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from itertools import count

from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.guard.paths import fold
from voc_hooks.material.packs.excerpts import (
    Excerpt,
    context_line,
    context_lines,
    excerpts,
    own_lines,
)
from voc_hooks.material.packs.pages import Line, pages_of
from voc_hooks.store.draws import Drawn
from voc_hooks.store.material import COPY, Pack
from voc_hooks.store.task_rows import DRAFT, PENDING, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import unit_layout
from voc_hooks.to_json import to_json
from voc_hooks.wording import clip

DRAFT_CHARACTERS = (
    240  # Of one record. To find themes, many beginnings are worth more than a few whole texts.
)
_UNIT_TOKENS = 6_400  # One page, which comes in one answer with the codebook.
_TITLE_CHARACTERS = 24
_LEAD_CHARACTERS = 60
_COUNTS = ("×", "♥", "+")  # Marks that say nothing of what a text means.

Numbered = tuple[int, Excerpt]


@dataclass
class Extract:
    kind: str
    intro: list[str] = field(default_factory=list)  # What its reader is to do.
    themes: list[str] = field(default_factory=list)  # Those whose labels it replaces.
    into: list[str] = field(
        default_factory=list
    )  # The only themes that it may give, if there are any.
    change: int = 0  # That it belongs to, and is undone with.
    records: str = ""  # Ids. A comma starts the next ref.

    def ids(self) -> dict[int, list[int]]:
        groups = enumerate(filter(None, self.records.split(",")), 1)
        return {ref: [int(record, 16) for record in group.split()] for ref, group in groups}


def extract_of(unit: Unit) -> Extract:
    return Extract(**json.loads(f"{{{unit.layout}}}")["extract"])


def add_extracts(task: ActiveTask, extract: Extract, records: Iterable[Drawn]) -> list[Unit]:
    """As many units as the records need, ahead of all others. The codebook's sample is always one."""
    ids: dict[tuple[str, int], list[int]] = defaultdict(list)
    for record in records:
        ids[record.unit, record.ref].append(record.id)
    found = list(_excerpts(task, ids))
    batches = list(_batches(found, extract)) if found and extract.kind != DRAFT else [found]
    units, names = [], _free_names(task, extract.kind)
    with task, task.material:
        for batch, name in zip(batches, names, strict=False):
            groups = (
                " ".join(f"{record:015x}" for record in ids[each.unit, each.ref]) for each in batch
            )
            own = replace(extract, records=",".join(groups))
            unit = Unit(
                id=name,
                status=PENDING,
                summary_name=f"{name}.md",
                folder=None,
                fingerprint="",
                kind=own.kind,
            )
            _store_pack(task, unit, own, list(enumerate(batch, 1)))
            facts = {
                "summaryPath": task.summary_path(unit),
                "estimatedRisk": "none",
                "estimatedTokens": unit.tokens,
            }
            lists = {name: list[str]() for name in ("files", "rows", "sections")}
            unit.layout = unit_layout(
                lists | facts | {"pageCount": unit.pages, "extract": asdict(own)}
            )
            units.append(unit)
        task.store.put_first(units)
        task.changed("manifest", "units")
    return units


def remove_extracts(task: ActiveTask, units: list[Unit]) -> None:
    if units:
        with task, task.material:
            task.store.remove_extracts(unit.id for unit in units)
            for unit in units:
                task.material.drop_pack(unit.id)
            task.changed("manifest", "units")


def with_pack(task: ActiveTask, unit: Unit) -> Unit:
    """A rescan drops an extract's pack, since its records may have changed."""
    if unit.kind and task.material.pack(unit.id) is None:
        extract = extract_of(unit)
        groups = extract.ids()
        places = task.material.units_of(record for group in groups.values() for record in group)
        refs = {
            places[record]: ref
            for ref, group in groups.items()
            for record in group
            if record in places
        }
        found = {refs[each.unit, each.ref]: each for each in _excerpts(task, refs)}
        with task, task.material:
            _store_pack(task, unit := task.unit(unit.id), extract, list(found.items()))
            task.store.put(unit)
    return unit


def _excerpts(task: ActiveTask, places: Iterable[tuple[str, int]]) -> Iterator[Excerpt]:
    wanted, names = defaultdict(set), task.material.names()
    for unit_id, ref in places:
        wanted[unit_id].add(ref)
    for unit_id, refs in wanted.items():
        for excerpt in excerpts(task, unit_id, refs, names):
            excerpt.marks = " ".join(
                mark for mark in excerpt.marks.split(" ") if not mark.startswith(_COUNTS)
            )
            yield excerpt


def _batches(found: list[Excerpt], extract: Extract) -> Iterator[list[Excerpt]]:
    room = max(_UNIT_TOKENS // 2, _UNIT_TOKENS - text_tokens("\n".join(extract.intro), UNKNOWN))
    sizes = [
        text_tokens("\n".join(line.text for line in lines), UNKNOWN)
        for lines in _lines_of_each([(100, each) for each in found])
    ]
    start, size, left = 0, 0, sum(sizes)
    for index, own in enumerate(sizes):
        if (
            size + own > room and index > start and left > room // 3
        ):  # A short second page costs less than a worker.
            yield found[start:index]
            start, size = index, 0
        size, left = size + own, left - own
    yield found[start:]


def _lines_of_each(found: list[Numbered]) -> Iterator[list[Line]]:
    earlier, shown = None, set[tuple[str, int]]()
    for place, (ref, excerpt) in enumerate(found):
        title, lines = next(iter(excerpt.notes.values()), None), []
        if (
            title
            and excerpt.ref not in excerpt.notes
            and excerpt.unit != (earlier and earlier.unit)
        ):
            lines.append(context_line(title, _TITLE_CHARACTERS))
        yield [
            *lines,
            *context_lines(excerpt, earlier, shown, _LEAD_CHARACTERS),
            *own_lines(excerpt, ref, place),
        ]
        earlier = excerpt


def _store_pack(task: ActiveTask, unit: Unit, extract: Extract, found: list[Numbered]) -> None:
    if extract.kind == DRAFT:
        found = [(ref, _bare(each)) for ref, each in found]
    lines = [*map(Line, extract.intro), *(line for own in _lines_of_each(found) for line in own)]
    pages = pages_of(task, unit.id, lines)
    unit.pages, unit.tokens = len(pages), sum(page.tokens for page in pages)
    about = to_json({"line": "", "pictures": []})
    pack = Pack(
        unit=unit.id,
        signature="",
        fingerprint="",
        pages=unit.pages,
        tokens=unit.tokens,
        repeats=0,
        about=about,
    )
    refs = (
        (unit.id, ref, place, each.text, COPY, None, None)
        for place, (ref, each) in enumerate(found)
    )
    task.material.replace_pack(pack, pages, refs, ())


def _bare(excerpt: Excerpt) -> Excerpt:
    return replace(
        excerpt,
        text=clip(excerpt.text, DRAFT_CHARACTERS),
        notes={},
        lead=None,
        marks="",
        is_reply=False,
    )


def _free_names(task: ActiveTask, kind: str) -> Iterator[str]:
    taken = {
        fold(name)
        for unit in task.store.units()
        for name in (unit.id, unit.summary_name.removesuffix(".md"))
    }
    return (name for number in count(1) if (name := f"{kind}-{number}") not in taken)
