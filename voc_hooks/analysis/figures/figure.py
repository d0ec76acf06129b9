"""A figure: which records were asked for, how many they are, and what they are a share of.

Answers, placeholders, charts and tables all show a `Figure`. It holds numbers and no wording.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from voc_hooks.analysis.bursts import ids_in_bursts
from voc_hooks.analysis.coding.reviews import reviews_of
from voc_hooks.analysis.coding.sampling import Sample, sample_of
from voc_hooks.analysis.figures.estimate import Estimate, Obstacle
from voc_hooks.analysis.figures.sample_intervals import SampleIntervals
from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.fields import Fields
from voc_hooks.analysis.query.filters import Filters
from voc_hooks.analysis.query.selecting import selection_of
from voc_hooks.analysis.waves.asking import Asking
from voc_hooks.store.records import Count, Group, Key, RecordStore, Selection
from voc_hooks.task.active import ActiveTask

if TYPE_CHECKING:
    from voc_hooks.analysis.figures.correcting import ShareCorrector

__all__ = ["Estimate", "Figure", "FigureCounter", "Making"]

# How a share was made. `as_labelled` is for a share that a review has too few rows to correct.
Making = Literal["counted", "sampled", "corrected", "as_labelled"]


@dataclass(frozen=True)
class Figure:
    selection: Selection  # The query, with its names looked up.
    count: Count
    base: Count  # The coded records of the same segment, less noise.
    estimate: Estimate | None = None  # Of people. Only a sampled or corrected share has one.
    # In a table, what `base` counts where that is another thing, such as a theme's records.
    within: Selection | None = None
    estimate_of_records: Estimate | None = None  # The same share, as a fraction of records.
    checked: int = 0  # The checked rows that count for it, whether or not they are enough.
    is_corrected: bool = False
    # It is corrected only as far as its theme is, since too few rows check this part of it.
    is_split_as_labelled: bool = False
    is_as_labelled: bool = False  # There was a review, and it cannot correct this share.
    obstacle: Obstacle = "few"  # Why it cannot.

    @property
    def making(self) -> Making:
        if self.is_corrected:
            return "corrected"
        if self.is_as_labelled:
            return "as_labelled"
        if self.estimate or self.estimate_of_records:
            return "sampled"
        return "counted"

    @property
    def is_share(self) -> bool:
        """Whether all that was counted is in the base. Words alone also find uncoded records."""
        return self.within is not None or self.selection.is_within_base()

    @property
    def share(self) -> float | None:
        """The one share that is shown: of the base's people, corrected where a review allows."""
        if self.estimate:
            return self.estimate.share
        return self.labelled_share

    @property
    def share_of_records(self) -> float | None:
        """As `share`, but of the base's records."""
        if self.estimate_of_records:
            return self.estimate_of_records.share
        if not self.is_share or not self.base.records:
            return None
        return self.count.records / self.base.records

    @property
    def labelled_share(self) -> float | None:
        """The counted fraction of the base's people, or None where the count is no share."""
        if not self.is_share or not self.base.people:
            return None
        return self.count.people / self.base.people


class FigureCounter:
    """Gives the figure of any query. Use it within `with counting(task) as store`."""

    def __init__(self, task: ActiveTask, store: RecordStore) -> None:
        self._task = task
        self.store = store
        self._counts: dict[Selection, Count] = {}
        self._groups: dict[object, list[Group]] = {}

    @cached_property
    def filters(self) -> Filters:
        return Filters(self._task, self.store)

    @property
    def fields(self) -> Fields:
        return self.filters.fields

    @cached_property
    def asking(self) -> Asking:
        return Asking(self._task)

    @cached_property
    def sample(self) -> Sample | None:
        return sample_of(self._task)

    @cached_property
    def without_bursts(self) -> "FigureCounter":
        """The counter for tests and fits, in which a burst is no evidence. It may be this one."""
        if self.store.left_out:
            return self
        ids = ids_in_bursts(self._task, self.store)
        if not ids:
            return self
        return FigureCounter(self._task, self.store.without(ids))

    def in_bursts(self, selection: Selection) -> int:
        """Count the selected records that `without_bursts` leaves out."""
        ids = self.without_bursts.store.left_out
        if not ids:
            return 0
        return self.store.size(replace(selection, ids=ids))

    @cached_property
    def intervals(self) -> SampleIntervals | None:
        """What gives the intervals of the draw, where a random sample is coded."""
        if self.sample is None or not self.sample.is_random:
            return None
        return SampleIntervals(self.store, self.sample)

    @cached_property
    def _corrector(self) -> "ShareCorrector | None":
        if not any(review.checked_at for review in reviews_of(self._task).values()):
            return None
        # It loads NumPy, for which a task with no review should not wait.
        from voc_hooks.analysis.figures.correcting import ShareCorrector

        return ShareCorrector(self._task, self.store)

    def figure(self, asked: Query | Selection) -> Figure:
        """Count what is asked for, and its base. An unknown name in a query raises `VocError`."""
        if isinstance(asked, Query):
            asked = selection_of(self.filters, asked)
        return self.from_counts(asked, self.count(asked), self.count(asked.base()))

    def from_counts(self, selection: Selection, count: Count, base: Count) -> Figure:
        """Make the figure of counts that are at hand, such as those of `RecordStore.groups`."""
        return self._reviewed(self._sampled(Figure(selection, count, base)))

    def part_of(self, selection: Selection, count: Count, within: Selection, of: Count) -> Figure:
        """Make the figure of a part of any other records, such as one stance of a theme."""
        return self._reviewed(self._sampled(Figure(selection, count, of, within=within)))

    def _sampled(self, figure: Figure) -> Figure:
        """Give a figure the intervals of the draw, if it is a share of a random sample."""
        count = figure.count
        base = figure.base
        if not self.intervals or not figure.selection.is_within_base() or not base.people:
            return figure
        within = figure.within or figure.selection.base()
        of_people = self.intervals.of_people(count, within, base)
        of_records = self.intervals.of_records(figure.selection, count, within, base)
        return replace(
            figure,
            estimate=Estimate(count.people / base.people, *of_people),
            estimate_of_records=Estimate(count.records / base.records, *of_records),
        )

    def _reviewed(self, figure: Figure) -> Figure:
        """Correct a figure's shares by the checked rows, where there are enough of them."""
        if not figure.is_share or not figure.base.records or self._corrector is None:
            return figure
        within = figure.within or figure.selection.base()
        found = self._corrector.correction(figure.selection, figure.count, within, figure.base)
        if found is None:
            return figure
        if found.of_records is None:
            return replace(
                figure, checked=found.checked, is_as_labelled=True, obstacle=found.obstacle
            )
        if self.intervals:
            found = found.with_sampling(
                figure.base.people, figure.estimate, figure.estimate_of_records
            )
        return replace(
            figure,
            estimate=found.of_people,
            estimate_of_records=found.of_records,
            checked=found.checked,
            is_corrected=True,
            is_split_as_labelled=found.is_split_as_labelled,
        )

    def count(self, selection: Selection) -> Count:
        """Many figures have the same base, so no selection is counted twice."""
        if selection not in self._counts:
            self._counts[selection] = self.store.count(selection)
        return self._counts[selection]

    def groups(self, selection: Selection, keys: tuple[Key, ...], sort: str | None) -> list[Group]:
        """Count in groups. A table and its totals share their bases, so none is counted twice."""
        asked = (selection, keys, sort)
        if asked not in self._groups:
            self._groups[asked] = self.store.groups(selection, *keys, sort=sort)
        return self._groups[asked]
