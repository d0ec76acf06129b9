"""Put a query's filters and words together into the selection that the store counts."""

from voc_hooks.analysis import bursts
from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.axes import axes_of
from voc_hooks.analysis.query.filters import Filters
from voc_hooks.store.material import CUSTOMER
from voc_hooks.store.records import ALSO, Condition, Selection


def selection_of(filters: Filters, query: Query) -> Selection:
    """Give the records that a query means. An unknown name or value raises `VocError`."""
    conditions: list[Condition] = []
    for written in filters.listed(query):
        condition = filters.condition_of(written)
        if condition.field == "theme" and any(each.field == "theme" for each in conditions):
            condition = condition._replace(field=ALSO)
        conditions.append(condition)

    # A query is about the customers' records, unless it names a voice or a record.
    voice: str | None = CUSTOMER
    if any(each.field in ("voice", "id") for each in conditions):
        voice = None
    if any(axis.field == "voice" for axis in axes_of(filters, query, conditions)):
        voice = None

    texts = tuple(text.strip() for text in query.texts if text.strip())
    ids = None
    for day in filters.burst_days(query):
        ids = bursts.ids_from(filters.store, day, within=ids)
    return Selection(tuple(conditions), texts, voice, ids=ids)
