"""Correct shares so that no part is above its whole. Only a task with a review loads this."""

from collections import defaultdict
from dataclasses import replace
from functools import cache, partial

from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.figures.estimate import Estimate
from voc_hooks.analysis.figures.label_match import (
    label_conditions,
    meets,
    stances_asked,
)
from voc_hooks.analysis.figures.own_correction import Correction, corrected_alone
from voc_hooks.analysis.figures.posterior import (
    Confusion,
)
from voc_hooks.analysis.figures.reviewed_rows import ReviewedRows
from voc_hooks.analysis.figures.seen_records import (
    Labels,
)
from voc_hooks.analysis.figures.stance_split import (
    EVERY_STANCE,
    KINDS,
    Stances,
    StanceSplit,
    count_holding,
    labelled_part,
    under_theme,
)
from voc_hooks.store.records import SECOND_STANCE, Count, RecordStore, Selection, Subtotal
from voc_hooks.task.active import ActiveTask


class ShareCorrector:
    def __init__(self, task: ActiveTask, store: RecordStore) -> None:
        self._store = store
        self._rows = ReviewedRows(task, store)
        # The parts of a theme all ask for its share and its split, so each is worked out once.
        self._size = cache(store.size)
        self._count = cache(store.count)
        self._split = cache(self._split_by_stance)
        self._alone = cache(partial(corrected_alone, self._rows))

    def correction(
        self, selection: Selection, count: Count, within: Selection, of: Count
    ) -> Correction | None:
        """Correct the share that some records are of others. None if it is no share of labels."""
        if not _is_share_of_labels(selection, within):
            return None
        own = self._alone(selection, count, within, of)
        field = _dividing_stance(selection, within)
        whole = _without_words_or_subject(selection, within)
        if field is None and whole is None:
            return own
        # A driver's counts are of responses, which a split of the records does not divide.
        if of.records != self._size(within):
            return own
        if field:
            own = self._as_a_stance(own, selection, field, count, within, of)
        if whole:
            own = self._as_a_part(own, selection, whole, count, within, of)
        return own

    def _as_a_stance(
        self,
        own: Correction,
        selection: Selection,
        field: str,
        count: Count,
        within: Selection,
        of: Count,
    ) -> Correction:
        """Give some stances their part of the theme: by the checked rows, or else as labelled."""
        theme = replace(selection.without(field), is_base=True)
        if own.of_records is None or own.of_people is None:
            unknown = self._added_without_stance(theme)
            return self._labelled_part(theme, count, within, of, unknown) or own
        split = self._split(theme, field)
        of_theme = self._share_of_theme(theme, split.count(EVERY_STANCE), within, of)
        if of_theme.of_records is None or of_theme.of_people is None:
            return own
        asked = stances_asked(selection, field)
        of_records = under_theme(own.of_records, of_theme.of_records, split.of_records(asked))
        if of.people == of.records:
            return Correction(own.checked, of_records, of_records)
        of_people = under_theme(own.of_people, of_theme.of_people, split.of_people(asked))
        return Correction(own.checked, of_records, of_people)

    def _as_a_part(
        self,
        own: Correction,
        selection: Selection,
        whole: Selection,
        count: Count,
        within: Selection,
        of: Count,
    ) -> Correction:
        """Keep the share for one subject, or with some words, within that of the `whole`."""
        is_of_words = selection.texts != whole.texts
        # Words may be just what misled the model, so a theme's errors are not spread over them.
        if own.of_records is None and not is_of_words:
            return self._labelled_part(whole, count, within, of, unknown=0) or own
        most = self.correction(whole, self._count(whole), within, of)
        if most is None or most.of_records is None or most.of_people is None:
            return own
        of_records = own.of_records or Estimate(count.records / of.records, 0, 1)
        of_people = own.of_people or Estimate(count.people / of.people, 0, 1)
        if of_records.share <= most.of_records.share and of_people.share <= most.of_people.share:
            return own
        of_records = _at_most(of_records, most.of_records)
        of_people = _at_most(of_people, most.of_people)
        is_unchecked = own.of_records is None or own.is_split_as_labelled
        return Correction(most.checked, of_records, of_people, is_split_as_labelled=is_unchecked)

    def _labelled_part(
        self, whole: Selection, count: Count, within: Selection, of: Count, unknown: int
    ) -> Correction | None:
        """Give a part as much of its corrected whole as the labels do, if that is corrected."""
        if not _is_share_of_labels(whole, within):
            return None
        labelled = self._count(whole)
        corrected = self.correction(whole, labelled, within, of)
        if corrected is None or corrected.of_records is None or corrected.of_people is None:
            return None
        of_records = labelled_part(corrected.of_records, count.records, labelled.records, unknown)
        of_people = labelled_part(corrected.of_people, count.people, labelled.people, unknown)
        return Correction(corrected.checked, of_records, of_people, is_split_as_labelled=True)

    def _added_without_stance(self, theme: Selection) -> int:
        """Count the rows to which a person added the theme with no stance. They read as neutral."""
        conditions = label_conditions(theme)
        added = 0
        for row in self._rows.rows_of(theme):
            seen = self._rows.seen[row]
            judged = [label for label in seen.in_force if label.theme not in seen.no_stance]
            has_stance = meets(seen.model, conditions) or meets(judged, conditions)
            if meets(seen.in_force, conditions) and not has_stance:
                added += 1
        return added

    def _share_of_theme(
        self, theme: Selection, count: Count, within: Selection, of: Count
    ) -> Correction:
        """Give the share that some stances divide. It is all, where their base is the theme."""
        corrected = self.correction(theme, count, within, of)
        if corrected:
            return corrected
        # No labels tell these records from their base, so this share sets an interval no limit.
        of_records = count.records / of.records
        of_people = count.people / of.people
        return Correction(0, Estimate(of_records, of_records, 1), Estimate(of_people, of_people, 1))

    def _split_by_stance(self, theme: Selection, field: str) -> StanceSplit:
        """Sort a theme's records by the stances that the model and the person give them."""
        by_stance = {stance: label_conditions(theme.where(field, stance)) for stance in STANCES}

        @cache
        def held_in(labels: Labels) -> Stances:
            return frozenset(stance for stance in STANCES if meets(labels, by_stance[stance]))

        labelled: dict[Stances, Subtotal] = defaultdict(Subtotal)
        for group in self._store.label_groups(theme, "voice"):
            labelled[held_in(group.labels)].add(group.subtotal)
        count = count_holding(labelled, EVERY_STANCE)
        sizes = [0] * len(KINDS)
        for held, subtotal in labelled.items():
            sizes[KINDS[held]] = subtotal.records
        sizes[KINDS[frozenset()]] = self._rows.coded_size(theme) - count.records
        confusion = Confusion.of_kinds(sizes)
        self._rows.add_seen(confusion, theme, theme, lambda _row, labels: KINDS[held_in(labels)])
        return StanceSplit(labelled, confusion, self._rows.writers_of(theme, count))


def _is_share_of_labels(selection: Selection, within: Selection) -> bool:
    """Whether labels tell the counted records from the others. Who gave a label is no error."""
    if any(condition.field in ("by", "id") for condition in selection.conditions):
        return False
    if not selection.is_within_base() or not within.is_within_base():
        return False
    return not label_conditions(selection) <= label_conditions(within)


def _dividing_stance(selection: Selection, within: Selection) -> str | None:
    """The field in which a share asks for some stances, of a base that has them all."""
    for field in (SECOND_STANCE, "stance"):
        asks_for_some = stances_asked(selection, field) != EVERY_STANCE
        if asks_for_some and stances_asked(within, field) == EVERY_STANCE:
            return field
    return None


def _without_words_or_subject(selection: Selection, within: Selection) -> Selection | None:
    """The records of which a share asks for those with some words, or else for one subject's."""
    if selection.texts and not within.texts:
        return replace(selection, texts=(), is_base=True)
    if _names_a_subject(selection) and not _names_a_subject(within):
        return replace(selection.without("subject"), is_base=True)
    return None


def _names_a_subject(selection: Selection) -> bool:
    return any(condition.field == "subject" for condition in selection.conditions)


def _at_most(part: Estimate, whole: Estimate) -> Estimate:
    share = min(part.share, whole.share)
    high = max(min(part.high, whole.high), share)
    return Estimate(share, min(part.low, whole.low, share), high)
