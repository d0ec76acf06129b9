"""Set the records that a query finds aside as spam, or bring them back."""

from dataclasses import replace

from voc_hooks.analysis import bursts
from voc_hooks.analysis.coding import changes
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.mask import masked_value
from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.filters import Filters
from voc_hooks.analysis.query.selecting import selection_of
from voc_hooks.errors import VocError
from voc_hooks.material.packs.spam_following import present_rows
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import REPORT, Reply
from voc_hooks.store.material import CUSTOMER, SPAM
from voc_hooks.store.records import RecordStore, Selection
from voc_hooks.task import spam
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip

_QUERY_LENGTH = 200


def set_aside(caller: Caller, asked: Query, *, sure: bool = False) -> Reply:
    """Take the customers' records that a query finds out of every count."""
    task = task_with_packs(caller)
    query = _in_words(task, asked)
    if not query:
        raise VocError("spam.no_filter")
    with counting(task) as store:
        chosen = replace(selection_of(Filters(task, store), asked), voice=CUSTOMER)
        ids = _ids(store, chosen)
        count = store.size(chosen)
        total = store.size(Selection())
    if not ids:
        raise VocError("spam.none_found")
    if count == total:
        raise VocError("spam.everything", count=count)
    if 2 * count > total and not sure:
        raise VocError("spam.most", count=count, of=total)

    _keep(task, task.say("spam.change", count=count, query=query), query, ids, restores=False)
    message = task.say("spam.done", count=count, query=query, left=total - count)
    return Reply(message, {"records": count}, [REPORT])


def restore(caller: Caller, asked: Query) -> Reply:
    """Bring back the records set aside that a query finds, or with no filter all of them."""
    task = task_with_packs(caller)
    if asked.theme or asked.stance:
        raise VocError("spam.no_labels")
    with counting(task) as store:
        chosen = replace(selection_of(Filters(task, store), asked), voice=SPAM)
        ids = _ids(store, chosen)
        count = store.size(chosen)
    if not ids:
        raise VocError("spam.none_aside")

    message = task.say("spam.restored", count=count)
    _keep(task, message, _in_words(task, asked), ids, restores=True)
    return Reply(message, {"records": count}, [REPORT])


def _ids(store: RecordStore, selection: Selection) -> set[int]:
    return {record.id for record in store.records(selection) if record.id}


def _keep(task: ActiveTask, words: str, query: str, ids: set[int], *, restores: bool) -> None:
    rows = present_rows(task, ids)
    with changes.recorded(task, words) as change:
        spam.add_step(task, change.at, query, rows, restores=restores)
        change.has_spam = True
        task.row.is_concluded = False


def _in_words(task: ActiveTask, asked: Query) -> str:
    """Write a query's filters for the report. It gives "" where there is none."""
    filters = []
    if asked.theme:
        filters.append(task.say("spam.theme", value=asked.theme))
    if asked.stance:
        filters.append(task.say("spam.stance", value=asked.stance))
    texts = [f"“{text.strip()}”" for text in asked.texts if text.strip()]
    if texts:
        filters.append(task.say("spam.text", value=" / ".join(texts)))
    for where in asked.where:
        name, _, day = where.partition("=")
        if name == bursts.FILTER and day == bursts.EVERY_BURST:
            filters.append(task.say("spam.every_burst"))
        elif name == bursts.FILTER:
            filters.append(task.say("spam.burst", value=day))
        else:
            filters.append(where)
    return clip(str(masked_value("; ".join(filters))), _QUERY_LENGTH)
