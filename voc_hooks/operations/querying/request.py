"""What every part of an answer needs to know: the query, who reads it, and the page asked for."""

from dataclasses import asdict, dataclass
from typing import Any

from voc_hooks.analysis.figures.by_record import of_records
from voc_hooks.analysis.figures.figure import Figure, FigureCounter
from voc_hooks.analysis.figures.intervals import range_text
from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.axes import axes_of
from voc_hooks.analysis.query.selecting import selection_of
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.store.records import RecordStore, Value
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import percent

Json = dict[str, Any]

PAGE_TOKENS = 3_200
ANSWER_TOKENS = 3_700  # For a page with its heading, so that an answer stays under 4,000.


@dataclass
class AnswerPart:
    """A part of an answer, as lines to read and as JSON."""

    lines: list[str]
    data: Json
    page_count: int = 1


class QueryRequest:
    def __init__(
        self, caller: Caller, task: ActiveTask, store: RecordStore, asked: Query, page: int
    ) -> None:
        self.task = task
        self.store = store
        self.counter = FigureCounter(task, store)
        self.fields = self.counter.fields
        self.filters = self.counter.filters
        self.selection = selection_of(self.filters, asked)
        self.asked = asked
        self.axes = axes_of(self.filters, asked, self.selection.conditions)
        self.sort = asked.sort
        self.page = page
        self._is_for_person = caller.is_person
        # A model's JSON must fit into a page. A script gets whole texts and every group.
        self.is_json_for_model = caller.wants_json and caller.context is not None
        self.is_json_for_script = caller.wants_json and caller.context is None

    def require_page(self, page_count: int) -> None:
        if not 1 <= self.page <= page_count:
            raise VocError("query.no_such_page", page=self.page, count=page_count)

    def say(self, key: str, /, **values: object) -> str:
        """Give a message, which speaks of records where a sample gives no share of people."""
        if self.counter.store.is_by_record:
            key = of_records(key)
        return self.task.say(key, **values)

    def shown(self, value: Value) -> Value:
        """Give a value of a field as this answer may show it."""
        if self._is_for_person:
            return value
        # The masks are slow to load, and most answers need none.
        from voc_hooks.analysis.mask import masked_value

        return masked_value(value)

    def share_text(self, figure: Figure) -> str:
        """Write a figure's share of people, with its interval if it has one."""
        estimate = figure.estimate
        if estimate is None:
            return percent(figure.count.people, figure.base.people)
        return f"{percent(estimate.share, 1)} ({range_text(estimate.low, estimate.high)})"


def estimate_entries(figure: Figure) -> Json:
    """Give the JSON that says how a share was made. One that is simply counted has none."""
    if figure.making == "counted":
        return {}
    entries: Json = {"making": figure.making}
    if figure.is_as_labelled:
        entries["checked"] = figure.checked
    if figure.is_split_as_labelled:
        entries["split"] = "as_labelled"
    if figure.estimate:
        entries["interval"] = (figure.estimate.low, figure.estimate.high)
    if figure.estimate_of_records:
        parts = asdict(figure.estimate_of_records)
        entries["estimate"] = {name: round(part, 4) for name, part in parts.items()}
        entries["estimate"]["checked"] = figure.checked
    return entries
