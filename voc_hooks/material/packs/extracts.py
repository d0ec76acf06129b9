"""An extract: a unit made of other units' records, to be read for one purpose.

Its entry in the layout lists their ids, so it lasts in a clone. Its pack is made from that list
whenever it is missing.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from typing import NamedTuple

from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.guard.paths import fold
from voc_hooks.material.packs.excerpts import Excerpt, ExcerptWriter, context_line, excerpts
from voc_hooks.material.packs.marks import without_counts
from voc_hooks.material.packs.pages import PackLine, pages_of
from voc_hooks.material.packs.thread_context import THREAD_CHARACTERS
from voc_hooks.store.draws import Drawn
from voc_hooks.store.material import COPY, Pack, Page
from voc_hooks.store.refs import Ref
from voc_hooks.store.task_rows import DRAFT, PENDING, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import unit_layout
from voc_hooks.to_json import to_json
from voc_hooks.wording import clip

# Of one record. To find themes, many beginnings are worth more than a few whole texts.
DRAFT_CHARACTERS = 240
# One page, which comes in one answer with the codebook.
_UNIT_TOKENS = 6_400
# A worker that writes only changes writes little, so it can read more for the same prompt. With
# the last few records, such a unit is still short of where a worker must save and hand back.
_UNIT_TOKENS_FOR_CHANGES = 28_000
# However short they are, a worker is asked to look through about this many records at most.
_UNIT_REFS_FOR_CHANGES = 500
_TITLE_CHARACTERS = 24
_LEAD_CHARACTERS = 60
# Excerpts are measured before they are numbered, under a number of the usual length.
_TYPICAL_NUMBER = 100


@dataclass
class Extract:
    kind: str
    # What its reader is to do.
    intro: list[str] = field(default_factory=list)
    # The themes whose labels it replaces.
    themes: list[str] = field(default_factory=list)
    # The only themes that it may give, if there are any.
    into: list[str] = field(default_factory=list)
    # The change that it belongs to, and is undone with.
    change: int = 0
    # The ids of its records. A comma starts the next ref.
    records: str = ""
    # It only says which subjects the records speak of, and takes no theme away.
    for_subjects: bool = False
    # The labels that each ref had when it was added, where its reader is to write only changes.
    labels: list[str] = field(default_factory=list)

    @property
    def changes_only(self) -> bool:
        return bool(self.labels)

    def ids(self) -> dict[int, list[int]]:
        """The ids of the records of each of its refs."""
        groups = [group for group in self.records.split(",") if group]
        ids = {}
        for ref, group in enumerate(groups, 1):
            ids[ref] = [int(record, 16) for record in group.split()]
        return ids


class _Contents(NamedTuple):
    """An extract's pack, before it is stored."""

    pack: Pack
    refs: list[Ref]
    pages: list[Page]


class MadeUnit(NamedTuple):
    """An extract that is not stored yet."""

    unit: Unit
    contents: _Contents


def extract_of(unit: Unit) -> Extract:
    return Extract(**json.loads(f"{{{unit.layout}}}")["extract"])


def is_for_changes(unit: Unit) -> bool:
    """Whether the unit is a recode whose reader writes only what changes."""
    return bool(unit.kind) and extract_of(unit).changes_only


def add_extracts(
    task: ActiveTask,
    extract: Extract,
    records: Iterable[Drawn],
    labels: dict[int, list[str]] | None = None,
) -> list[Unit]:
    """Add as many units as the records need, ahead of all others. A draft is always one unit.

    With the `labels` that the records have now, the units show them, and ask only for changes.
    """
    with task:
        made = make_extracts(task, extract, records, free_names(task, extract.kind), labels)
        return store_extracts(task, made)


def make_extracts(
    task: ActiveTask,
    extract: Extract,
    records: Iterable[Drawn],
    names: Iterator[str],
    labels: dict[int, list[str]] | None = None,
) -> list[MadeUnit]:
    """Make the units and their packs. This is the slow part, and it only reads."""
    ids: dict[tuple[str, int], list[str]] = defaultdict(list)
    for record in records:
        ids[record.unit, record.ref].append(f"{record.id:015x}")
    found = list(_excerpts(task, ids))
    if extract.kind == DRAFT:
        batches = [found]
    elif labels is None:
        batches = list(_batches(found, extract, _UNIT_TOKENS))
    else:
        least_size = _UNIT_TOKENS_FOR_CHANGES // _UNIT_REFS_FOR_CHANGES
        batches = list(_batches(found, extract, _UNIT_TOKENS_FOR_CHANGES, least_size))
    made = []
    for batch in batches:
        groups = [" ".join(ids[excerpt.unit, excerpt.ref.number]) for excerpt in batch]
        own = replace(extract, records=",".join(groups))
        if labels is not None:
            own.labels = [_labels_of_group(group, labels) for group in groups]
        made.append(_new_unit(task, next(names), own, batch))
    return made


def store_extracts(task: ActiveTask, made: list[MadeUnit]) -> list[Unit]:
    """Store units that `make_extracts` has made, ahead of all others."""
    units = [each.unit for each in made]
    with task, task.material:
        for each in made:
            _store_pack(task, each.contents)
        task.store.put_first(units)
        task.changed("manifest", "units")
    return units


def remove_extracts(task: ActiveTask, units: list[Unit]) -> None:
    if not units:
        return
    with task, task.material:
        task.store.remove_extracts(unit.id for unit in units)
        for unit in units:
            task.material.drop_pack(unit.id)
        task.changed("manifest", "units")


def outdate_waiting_packs(task: ActiveTask) -> None:
    """Have the packs of the extracts that nobody has begun made again, as with new subjects."""
    with task.material:
        for unit in task.store.extracts():
            if unit.status == PENDING:
                task.material.drop_pack(unit.id)


def with_pack(task: ActiveTask, unit: Unit) -> Unit:
    """The unit, once it has a pack. A rescan drops an extract's, as its records may change."""
    if not unit.kind or task.material.pack(unit.id) is not None:
        return unit
    extract = extract_of(unit)
    groups = extract.ids()
    places = task.material.units_of(record for group in groups.values() for record in group)
    numbers = {}
    for number, group in groups.items():
        for record in group:
            if record in places:
                numbers[places[record]] = number
    numbered = {numbers[each.unit, each.ref.number]: each for each in _excerpts(task, numbers)}
    with task, task.material:
        unit = task.unit(unit.id)
        _store_pack(task, _make_pack(task, unit, extract, numbered))
        task.store.put(unit)
    return unit


def _labels_of_group(group: str, labels: dict[int, list[str]]) -> str:
    """The labels of the records that share a ref, each once."""
    written = [label for record in group.split() for label in labels.get(int(record, 16), ())]
    return "".join(dict.fromkeys(written))


def _with_labels(excerpt: Excerpt, labels: str) -> Excerpt:
    marks = f"{excerpt.ref.marks or ''} [{labels}]".lstrip()
    return replace(excerpt, ref=replace(excerpt.ref, marks=marks))


def _new_unit(task: ActiveTask, name: str, extract: Extract, found: list[Excerpt]) -> MadeUnit:
    unit = Unit(
        id=name,
        status=PENDING,
        summary_name=f"{name}.md",
        folder=None,
        fingerprint="",
        kind=extract.kind,
    )
    contents = _make_pack(task, unit, extract, dict(enumerate(found, 1)))
    unit.layout = unit_layout(
        {
            "files": [],
            "rows": [],
            "sections": [],
            "summaryPath": task.summary_path(unit),
            "estimatedRisk": "none",
            "estimatedTokens": unit.tokens,
            "pageCount": unit.pages,
            "extract": asdict(extract),
        }
    )
    return MadeUnit(unit, contents)


def _excerpts(task: ActiveTask, places: Iterable[tuple[str, int]]) -> Iterator[Excerpt]:
    """The excerpts at these units and refs, unit by unit."""
    wanted = defaultdict(set)
    for unit_id, ref in places:
        wanted[unit_id].add(ref)
    for unit_id, refs in wanted.items():
        for excerpt in excerpts(task, unit_id, refs):
            excerpt.ref.marks = without_counts(excerpt.ref.marks or "")
            yield excerpt


def _batches(
    found: list[Excerpt], extract: Extract, unit_tokens: int, least_size: int = 0
) -> Iterator[list[Excerpt]]:
    """Cut the excerpts into units of about this size. Each counts for `least_size` or more."""
    intro_tokens = text_tokens("\n".join(extract.intro), UNKNOWN)
    room = max(unit_tokens // 2, unit_tokens - intro_tokens)
    sizes = []
    for lines in _lines_of_each((_TYPICAL_NUMBER, excerpt) for excerpt in found):
        size = text_tokens("\n".join(line.text for line in lines), UNKNOWN)
        sizes.append(max(size, least_size))
    batch: list[Excerpt] = []
    used = 0
    left = sum(sizes)
    for excerpt, size in zip(found, sizes, strict=True):
        # The last few stay, since a short second page costs less than another worker.
        if batch and used + size > room and left > room // 3:
            yield batch
            batch = []
            used = 0
        batch.append(excerpt)
        used += size
        left -= size
    yield batch


def _lines_of_each(numbered: Iterable[tuple[int, Excerpt]]) -> Iterator[list[PackLine]]:
    """The lines of each excerpt. The first one from a unit comes under that unit's title."""
    writer = ExcerptWriter(_LEAD_CHARACTERS)
    last_unit = None
    for place, (number, excerpt) in enumerate(numbered):
        lines = []
        title = next(iter(excerpt.notes.values()), None)
        is_the_note = excerpt.ref.number in excerpt.notes
        if title and not is_the_note and excerpt.unit != last_unit:
            length = _TITLE_CHARACTERS if excerpt.thread is None else THREAD_CHARACTERS
            lines.append(context_line(title, length))
        lines += writer.lines(excerpt, replace(excerpt.ref, number=number, place=place))
        last_unit = excerpt.unit
        yield lines


def _make_pack(
    task: ActiveTask, unit: Unit, extract: Extract, numbered: dict[int, Excerpt]
) -> _Contents:
    """Make an extract's pack with its pages, and give the unit their size."""
    if extract.kind == DRAFT:
        numbered = {number: _bare(excerpt) for number, excerpt in numbered.items()}
    if extract.changes_only:
        numbered = {
            number: _with_labels(excerpt, extract.labels[number - 1])
            for number, excerpt in numbered.items()
        }
    lines = [PackLine(text) for text in extract.intro]
    for own in _lines_of_each(numbered.items()):
        lines += own
    pages = pages_of(task, unit.id, lines)
    unit.pages = len(pages)
    unit.tokens = sum(page.tokens for page in pages)
    pack = Pack(
        unit=unit.id,
        signature="",
        fingerprint="",
        pages=unit.pages,
        tokens=unit.tokens,
        text_tokens=unit.tokens,
        repeats=0,
        about=to_json({"line": "", "pictures": []}),
    )
    refs = [
        Ref(excerpt.ref.text, COPY, number, place)
        for place, (number, excerpt) in enumerate(numbered.items())
    ]
    return _Contents(pack, refs, pages)


def _store_pack(task: ActiveTask, contents: _Contents) -> None:
    unit_id = contents.pack.unit
    task.material.drop_pack(unit_id)
    task.material.add_pack(contents.pack, contents.refs)
    task.material.add_pages(unit_id, contents.pages)


def _bare(excerpt: Excerpt) -> Excerpt:
    """The beginning of its text, with no marks, and no context but its question."""
    text = clip(excerpt.ref.text, DRAFT_CHARACTERS)
    ref = replace(excerpt.ref, text=text, marks=None, parent=None)
    return replace(excerpt, ref=ref, notes={}, lead=None, thread=None)


def free_names(task: ActiveTask, kind: str) -> Iterator[str]:
    """`sample-1`, `sample-2` and so on, but for those that a unit or its summary has."""
    taken = set()
    for unit in task.store.units():
        taken.add(fold(unit.id))
        taken.add(fold(unit.summary_name.removesuffix(".md")))
    names = (f"{kind}-{number}" for number in count(1))
    return (name for name in names if name not in taken)
