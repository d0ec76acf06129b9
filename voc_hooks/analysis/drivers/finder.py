"""Find a task's drivers, for the command, the report, the digest and placeholders alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from voc_hooks.analysis import bursts
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.counting import gate_of
from voc_hooks.analysis.drivers.outcomes import RATING, Outcome, default_outcome, outcome_named
from voc_hooks.analysis.drivers.results import Driver, DriverFindings
from voc_hooks.analysis.figures.figure import Figure, FigureCounter
from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.selecting import selection_of
from voc_hooks.errors import VocError
from voc_hooks.store.records import OF_LABELS, Count, RecordStore, Selection
from voc_hooks.store.subject_column import SubjectColumn
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip

_EVERY_SUBJECT = "all"  # As in `--where subject=all`.
_MOST_PRODUCT_COLUMNS = 4
# The whole name must fit, since "product rating" and 商品评分 name no product.
_NAMES_A_PRODUCT = re.compile(
    r"(?:product|item|sku|asin|model|brand|app|game|shop|store|branch|hotel|restaurant|business"
    r"|商品|产品|宝贝|型号|机型|车型|品牌|应用|游戏|店铺|门店|商家|酒店|餐厅)"
    r"[ _.-]?(?:id|name|title|code|名称?|编号|标题|型号)?",
    re.IGNORECASE,
)


def names_a_product(column: str) -> bool:
    """Whether a column says what was rated, so that each of its values gets a baseline."""
    return _NAMES_A_PRODUCT.fullmatch(column) is not None


@dataclass(frozen=True)
class Drivers:
    outcome: Outcome
    found: DriverFindings
    selection: Selection
    counter: FigureCounter

    def how_often(self, driver: Driver) -> Figure:
        """Give a driver's share of the responses. As in the mean, each response counts once."""
        term = driver.terms[0]
        base = self.selection.base().having(self.outcome.field)
        selection = base.where("theme", term.theme).where("stance", term.stance)
        count = Count(driver.responses, driver.responses, 0)
        of = Count(self.found.responses, self.found.responses, 0)
        return self.counter.part_of(selection, count, base, of)

    def impact(self, driver: Driver) -> float:
        """Give what a driver adds to the mean of all responses: its effect, times how often."""
        return driver.effect * (self.how_often(driver).share or 0)


class DriverFinder:
    """Use it within `with counting(task) as store`. Nothing is fitted twice."""

    def __init__(self, task: ActiveTask, counter: FigureCounter) -> None:
        self._task = task
        self._counter = counter
        self._store = counter.store
        self._known: dict[tuple[Outcome, Selection, bool], Drivers] = {}

    def by_default(self) -> Drivers | None:
        """Give the drivers with no filter, or None where the task has no outcome that is plain."""
        outcome = default_outcome(self._store)
        if outcome is None:
            return None
        return self._drivers(outcome, Selection(), is_pooled=False)

    def of_every_subject(self, drivers: Drivers) -> Drivers:
        """Give the same drivers for the ratings of all subjects together."""
        if not drivers.found.rated:
            return drivers
        return self._drivers(drivers.outcome, drivers.selection, is_pooled=True)

    def find(self, outcome: str | None, where: Sequence[str] = ()) -> Drivers:
        """Give the drivers of an outcome among some records. A wrong name raises `VocError`."""
        fields = self._counter.fields
        filters = self.narrowing(where)
        selection = selection_of(self._counter.filters, Query(where=filters))
        if selection.ids is not None:
            raise VocError("drivers.bad_filter", field=bursts.FILTER)
        for condition in selection.conditions:
            is_one_subject = condition.field == "subject" and not condition.is_negated
            if is_one_subject and not condition.is_lacking:
                continue
            name = clip(fields.name(condition.field), 40)
            if not Selection((condition,)).segment().conditions or condition.field in OF_LABELS:
                raise VocError("drivers.bad_filter", field=name)
        named = outcome_named(self._store, fields, outcome)
        return self._drivers(named, selection, is_pooled=len(filters) < len(where))

    def narrowing(self, where: Sequence[str]) -> list[str]:
        """Give the filters but for `subject=all`, which asks for every subject's ratings."""
        return [each for each in where if not self._means_every_subject(each)]

    def _means_every_subject(self, where: str) -> bool:
        """A subject that is called All keeps its name."""
        if not where.strip().casefold().endswith(_EVERY_SUBJECT):
            return False
        written = self._counter.filters.written(where)
        if written.field != "subject" or written.is_negated:
            return False
        names = [each.name.casefold() for each in Subjects(self._task).current()]
        return written.text.strip().casefold() == _EVERY_SUBJECT and _EVERY_SUBJECT not in names

    def _drivers(self, outcome: Outcome, selection: Selection, *, is_pooled: bool) -> Drivers:
        asked = (outcome, selection, is_pooled)
        if asked not in self._known:
            found = self._estimate(outcome, selection, is_pooled=is_pooled)
            found.left_out = replace(
                found.left_out, bursts=self._counter.in_bursts(selection.segment())
            )
            self._known[asked] = Drivers(outcome, found, selection, self._counter)
        return self._known[asked]

    def _estimate(
        self, outcome: Outcome, selection: Selection, *, is_pooled: bool
    ) -> DriverFindings:
        """Fit the client's own ratings where they are enough, unless others are asked for."""
        # These import numpy, which a task with no outcome should not wait for.
        from voc_hooks.analysis.drivers.estimating import estimate
        from voc_hooks.analysis.drivers.observations import gather
        from voc_hooks.analysis.drivers.rated import KnownSubjects

        store = self._counter.without_bursts.store
        products = [field for field in self._product_columns() if field != outcome.field]
        responses = store.responses(selection.segment(), outcome.field, products, store.batches())

        subjects = Subjects(self._task)

        def subject_of(product: str) -> str | None:
            subject = subjects.brand_of(product)
            return subjects.current_name(subject.name) if subject else None

        observed = gather(responses)
        fitted = partial(estimate, observed, store.label_set, is_rating=outcome.field == RATING)
        if not subjects.current():
            return fitted(None)
        own = frozenset(each.name for each in subjects.current() if each.is_own)
        known = KnownSubjects(own, subject_of, _subjects_in(selection))
        if is_pooled or known.asked or not own:
            return fitted(known)
        of_own = fitted(known._replace(asked=own))
        if of_own.shortage is None:
            return of_own
        pooled = fitted(known)
        if pooled.shortage is None:
            pooled.own_too_few = sorted(own)
        return pooled

    def _product_columns(self) -> list[int]:
        """Find the columns that name what was rated.

        A held-back one is never used, so that a person gets the figures that the report has.
        """
        store = self._store
        if store.gate.is_open:
            store = RecordStore(self._task.material)
            store.gate = gate_of(self._task)
        fields = store.attribute_names()
        by_role = sorted(SubjectColumn(self._task.material).attributes())
        by_name = [fields[name] for name in store.visible_attributes() if names_a_product(name)]
        return list(dict.fromkeys([*by_role, *by_name]))[:_MOST_PRODUCT_COLUMNS]


def _subjects_in(selection: Selection) -> frozenset[str]:
    asked = [each for each in selection.conditions if each.field == "subject"]
    return frozenset(str(one.low) for each in asked for one in each.alternatives())
