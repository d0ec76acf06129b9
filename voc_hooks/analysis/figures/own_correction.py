"""Correct one share by its own checked rows, with no regard to any other share."""

from math import hypot
from typing import NamedTuple

from voc_hooks.analysis.figures.estimate import Estimate, Obstacle
from voc_hooks.analysis.figures.intervals import wilson
from voc_hooks.analysis.figures.label_match import (
    label_conditions,
    meets,
    without_labels,
)
from voc_hooks.analysis.figures.people_share import share_of_people
from voc_hooks.analysis.figures.posterior import (
    COUNTED,
    OUTSIDE,
    REST,
    Confusion,
    cancelling_errors,
    true_share,
)
from voc_hooks.analysis.figures.reviewed_rows import ReviewedRows, themes_tested
from voc_hooks.analysis.figures.seen_records import (
    Labels,
    SeenRecord,
)
from voc_hooks.store.records import Count, Selection

# With fewer checked rows, a correction adds about as much error as it takes away.
LEAST_CHECKED = 20


class Correction(NamedTuple):
    checked: int  # The checked rows that count for the share.
    of_records: Estimate | None = None  # There is none where those rows are too few.
    of_people: Estimate | None = None
    obstacle: Obstacle = "few"  # Why there are no estimates.
    is_split_as_labelled: bool = False  # The theme is corrected, and the labels divide it.

    def with_sampling(
        self, people: int, of_people: Estimate | None, of_records: Estimate | None
    ) -> "Correction":
        """Allow for a sample of so many people too, given the intervals that it has by itself."""
        if self.of_records is None or self.of_people is None:
            return self
        return self._replace(
            of_records=_with_sampling(self.of_records, people, of_records),
            of_people=_with_sampling(self.of_people, people, of_people),
        )


def corrected_alone(
    rows: ReviewedRows, selection: Selection, count: Count, within: Selection, of: Count
) -> Correction:
    """Correct a share of labels, or say why its checked rows cannot."""
    themes = themes_tested(selection)
    records = without_labels(within)
    own = [rows.seen[row] for row in rows.rows_of(selection)]
    tested = [seen for seen in own if seen.can_test(themes)]
    is_all_checked = 0 < of.records <= len(tested) == rows.coded_size(within)
    if not is_all_checked:
        tested = [seen for seen in tested if rows.does_count(seen, themes, records)]
    checked = len(_in_its_base(tested, selection, within))
    if checked < LEAST_CHECKED and not is_all_checked:
        obstacle = _obstacle(_in_its_base(own, selection, within), themes)
        return Correction(checked, obstacle=obstacle)
    confusion = _confusion(rows, selection, count, within, of)
    left_open = confusion.stances.open.total()
    if left_open:
        # The rows are worth only as much as the part of their stances that was judged.
        judged = confusion.stances.judged_rows
        if checked * judged / (judged + left_open) < LEAST_CHECKED:
            return Correction(judged, obstacle="stances")
    of_records = true_share(confusion)
    if of_records is None:
        return Correction(checked)
    if count.people == count.records and of.people == of.records:
        return Correction(checked, of_records, of_records)
    writers = rows.writers_of(within, of)
    of_people = share_of_people(of_records, count, of, writers, cancelling_errors(confusion))
    return Correction(checked, of_records, of_people)


def _confusion(
    rows: ReviewedRows, selection: Selection, count: Count, within: Selection, of: Count
) -> Confusion:
    """Sort the coded records by what the model and the person say of them."""
    own_rows = rows.rows_of(selection)
    of_part = label_conditions(selection)
    of_whole = label_conditions(within)

    def kind_of(row: int, labels: Labels) -> int:
        if not meets(labels, of_whole):
            return OUTSIDE
        if row in own_rows and meets(labels, of_part):
            return COUNTED
        return REST

    outside = rows.coded_size(within) - of.records
    confusion = Confusion([count.records, of.records - count.records, outside])
    rows.add_seen(confusion, selection, within, kind_of)
    return confusion


def _obstacle(own: list[SeenRecord], themes: set[str] | None) -> Obstacle:
    """Tell why too few of a share's own rows count for it."""
    testing = [seen for seen in own if seen.can_test(themes)]
    if len(testing) >= LEAST_CHECKED:
        return "later"
    teaching = [seen for seen in own if seen.untested_of(themes) & seen.taught]
    if len(testing) + len(teaching) >= LEAST_CHECKED:
        return "taught"
    return "few"


def _with_sampling(estimate: Estimate, people: int, sampled: Estimate | None) -> Estimate:
    """Widen each side of an interval by the luck of the draw, which is independent of the labels.

    That luck is judged at the corrected share, and as no less than the sample's own interval says.
    """
    share = estimate.share
    low, high = wilson(share * people, people)
    if sampled:
        low = min(low, share - (sampled.share - sampled.low))
        high = max(high, share + (sampled.high - sampled.share))
    below = hypot(share - estimate.low, share - low)
    above = hypot(estimate.high - share, high - share)
    return Estimate(share, max(0.0, share - below), min(1.0, share + above))


def _in_its_base(
    rows: list[SeenRecord], selection: Selection, within: Selection
) -> list[SeenRecord]:
    """The rows in which either maker speaks of the share's subject, and of its base's theme.

    A share within a theme, such as its net sentiment, learns nothing from the rows of others.
    """
    subjects = [each for each in selection.conditions if each.field == "subject"]
    themes = [each for each in within.conditions if each.field == "theme"]
    wanted = frozenset([*subjects, *themes])
    if not wanted:
        return rows
    return [row for row in rows if meets(row.model, wanted) or meets(row.in_force, wanted)]
