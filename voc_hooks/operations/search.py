"""Find words in the records and the summaries. The answer is short, whatever the total.

For records it is a view of `query --text`, over every voice.
"""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from voc_hooks.analysis.counting import counting
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import extract_of
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.store.material import AUTHOR, CUSTOMER
from voc_hooks.store.records import RecordStore, Selection
from voc_hooks.store.records.words import Word, fold, word_of
from voc_hooks.store.task_rows import Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

_MOST_RECORDS = 15
_MOST_SUMMARIES = 5
_MOST_UNITS = 10
_AROUND = 60  # So many characters are shown on either side of the words.


class _SearchHit(NamedTuple):
    unit: str
    ref: int | None  # A summary has none.
    text: str


def search(caller: Caller, text: str, unit_id: str | None = None) -> Reply:
    """Count the records and summaries that hold a text, and show the first of them."""
    task = current_task(caller)
    text = text.strip()
    if not text:
        raise VocError("query.empty_search")
    word = word_of(text)
    selection = Selection(texts=(text,), voice=None)
    summaries = _in_summaries(task, word)
    if unit_id:
        unit = task.unit(unit_id)
        selection = _within(unit, selection)
        summaries = [hit for hit in summaries if hit.unit == unit.id]

    with counting(task) as store:
        sizes = store.sizes(selection, "unit", "voice")
        shown = _first_records(store, selection) + summaries[:_MOST_SUMMARIES]
    by_unit = Counter(hit.unit for hit in summaries)
    by_voice: Counter[str] = Counter()
    for (name, voice), size in sizes.items():
        by_unit[name] += size
        by_voice[voice] += size

    counts = {
        "total": by_unit.total(),
        "byCustomers": by_voice[CUSTOMER],
        "byAuthors": by_voice[AUTHOR],
        "inSummaries": len(summaries),
    }
    if shown:
        units = _busiest_units(by_unit)
        lines = [task.say("query.matches", text=clip(text, 60), units=units, **counts)]
    else:
        lines = [task.say("query.no_matches", text=clip(text, 60))]
    matches = []
    for hit in shown:
        passage = _around(word, hit.text)
        lines.append(f"{clip(hit.unit, 40)} {hit.ref or task.say('query.in_summary')}|{passage}")
        matches.append({"unitId": hit.unit, "ref": hit.ref, "text": passage})
    return Reply(paragraphs(*lines), {**counts, "matches": matches})


def _within(unit: Unit, selection: Selection) -> Selection:
    """Narrow a selection to a unit. An extract has no records of its own, and shows others'."""
    if not unit.kind:
        return selection.where("unit", unit.id)
    ids = [record for of_ref in extract_of(unit).ids().values() for record in of_ref]
    return replace(selection, ids=tuple(ids))


def _in_summaries(task: ActiveTask, word: Word) -> list[_SearchHit]:
    return [
        _SearchHit(unit, None, summary)
        for unit, summary in task.store.current_summaries().items()
        if word.is_in(fold(summary))
    ]


def _first_records(store: RecordStore, selection: Selection) -> list[_SearchHit]:
    """Give the first matches. Records that share a ref have the same words, and are shown once."""
    hits = []
    for record in store.records(selection):
        hit = _SearchHit(record.unit, record.ref, record.text)
        if hit not in hits:
            hits.append(hit)
        if len(hits) == _MOST_RECORDS:
            break
    return hits


def _busiest_units(by_unit: Counter[str]) -> str:
    names = [f"{clip(unit, 40)} ×{count}" for unit, count in by_unit.most_common(_MOST_UNITS)]
    return listing(names, len(by_unit))


def _around(word: Word, text: str) -> str:
    """Cut a text to the passage that has the word."""
    place = word.place_in(text) or 0
    start = max(0, place - _AROUND)
    end = place + min(len(word.folded), _AROUND) + _AROUND
    passage = text[start:end].replace("\n", " ")
    if start > 0:
        passage = f"…{passage}"
    if end < len(text):
        passage = f"{passage}…"
    return passage
