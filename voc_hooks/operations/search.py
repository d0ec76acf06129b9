"""Find a substring in records and summaries. The answer is bounded, whatever the total."""

from collections import Counter
from itertools import chain

from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.wording import clip, listing

_MAX_RECORDS = 15
_MAX_SUMMARIES = 5
_AROUND = 60


def search(caller: Caller, text: str, unit_id: str | None = None) -> Reply:
    task = current_task(caller)
    if not (text := text.strip()):
        raise VocError("workflow.empty_search")
    only = task.unit(unit_id).id if unit_id else None
    in_summaries = (
        (unit, None, summary)
        for unit, summary in task.store.search_summaries(text)
        if only in (None, unit)
    )
    by_unit: Counter[str] = Counter()
    shown: dict[bool, list[tuple[str, int | None, str]]] = {False: [], True: []}
    for unit, ref, words in chain(task.material.search(text, only), in_summaries):
        by_unit[unit] += 1
        if len(shown[ref is None]) < (_MAX_SUMMARIES if ref is None else _MAX_RECORDS):
            shown[ref is None].append((unit, ref, _around(words, text)))
    matches = shown[False] + shown[True]
    units = listing(
        [f"{clip(unit, 40)} ×{count}" for unit, count in by_unit.most_common(10)], len(by_unit)
    )
    message = paragraphs(
        task.say(
            "workflow.matches",
            text=clip(text, 60),
            total=by_unit.total(),
            shown=len(matches),
            units=units,
        )
        if matches
        else task.say("workflow.no_matches", text=clip(text, 60)),
        *(
            f"{clip(unit, 40)} {ref or task.say('workflow.in_summary')}|{words}"
            for unit, ref, words in matches
        ),
    )
    data = {
        "total": by_unit.total(),
        "matches": [{"unitId": unit, "ref": ref, "text": words} for unit, ref, words in matches],
    }
    return Reply(message, data)


def _around(words: str, text: str) -> str:
    found = max(0, words.lower().find(text.lower()))
    start, end = max(0, found - _AROUND), found + min(len(text), _AROUND) + _AROUND
    return (
        ("…" if start else "")
        + words[start:end].replace("\n", " ")
        + ("…" if end < len(words) else "")
    )
