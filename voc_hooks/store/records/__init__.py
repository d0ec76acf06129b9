"""The one place where records are selected and counted: for a query, the digest and the report.

A `Selection` says which records are meant, and `selection_sql` turns it into SQL. Each record
carries the number of its set of labels in force, so that no count has to join a million labels.
"""

from copy import copy

from voc_hooks.record import Record
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.records.counts import Group, LabelGroup, RecordCounts
from voc_hooks.store.records.facts import MaterialFacts
from voc_hooks.store.records.gate import AttributeGate
from voc_hooks.store.records.label_sets import FIRST_IN_BASE, NOISE_SETS, UNCODED, LabelSets
from voc_hooks.store.records.lists import RecordLists
from voc_hooks.store.records.postings import Postings
from voc_hooks.store.records.responses import ResponseLists
from voc_hooks.store.records.selection import (
    ALSO,
    FIELDS,
    OF_LABELS,
    OF_TIME,
    SECOND_STANCE,
    Bands,
    Condition,
    Field,
    Key,
    Selection,
    Value,
    ValueSpan,
)
from voc_hooks.store.records.selection_sql import FUNCTIONS
from voc_hooks.store.records.subtotals import Count, Subtotal
from voc_hooks.store.records.whole_rows import WholeRows

__all__ = [
    "ALSO",
    "FIELDS",
    "FIRST_IN_BASE",
    "NOISE_SETS",
    "OF_LABELS",
    "OF_TIME",
    "SECOND_STANCE",
    "UNCODED",
    "AttributeGate",
    "Bands",
    "Condition",
    "Count",
    "Field",
    "Group",
    "Key",
    "LabelGroup",
    "Record",
    "RecordStore",
    "Selection",
    "Subtotal",
    "Value",
    "ValueSpan",
]


class RecordStore(
    RecordCounts, RecordLists, MaterialFacts, Postings, ResponseLists, WholeRows, LabelSets
):
    """All the queries on the records of one material database. Each base class has a file.

    It remembers some answers, so get one from `analysis.counting`, which holds the records still.
    """

    def __init__(self, material: MaterialStore) -> None:
        super().__init__(material)
        for name, function in FUNCTIONS.items():
            material.define(name, function)
        self._run("PRAGMA threads = 2")  # SQLite uses them for sorting.

    def without(self, ids: tuple[int, ...]) -> "RecordStore":
        """Give a store in which no selection has these records."""
        store = copy(self)
        store.left_out = ids
        return store
