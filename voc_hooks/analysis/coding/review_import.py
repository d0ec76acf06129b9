"""Turn what a person changed in a review, or in the report's evidence sheet, into labels."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.corrections import taking_away
from voc_hooks.analysis.coding.in_force import (
    NEUTRAL,
    Stances,
    about_now,
    as_labels,
    one_a_theme,
    stances_of,
    without_fillers,
)
from voc_hooks.analysis.coding.review_rows import (
    LabelCells,
    SheetRow,
    SheetWords,
    cells_of,
    has_subject,
    rows_of,
    was_of,
)
from voc_hooks.analysis.coding.reviews import Review, WrittenRow, reviews_of, rows_as_written
from voc_hooks.analysis.coding.tables import Sheet
from voc_hooks.analysis.evidence.matching import likeness, plain
from voc_hooks.analysis.mask import Mask
from voc_hooks.analysis.record_ids import record_id
from voc_hooks.errors import VocError
from voc_hooks.store.label import About, Label
from voc_hooks.store.task_rows import OTHER, PERSON, RESERVED
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip

_SAME_TEXT = 0.5
_COMPARED_CHARACTERS = 200


class ReviewImport:
    """What the sheets of one file say. Rows are known by their ids, and nothing is stored."""

    def __init__(self, task: ActiveTask, sheets: list[Sheet], shown_path: str) -> None:
        self.corrections: list[Label] = []
        self.reviews: dict[int, Review] = {}
        self.problems: list[str] = []
        self.unmarked = 0  # Rows of a review that were changed, and not marked as checked.
        self.before_subjects: set[int] = set()  # Records whose rows showed no subject.
        self._task = task
        self._themes = Themes(task)
        self._words = SheetWords(self._themes)
        self._earlier_reviews = reviews_of(task)
        self._texts: dict[int, str] = {}
        were_read = [self._read_sheet(sheet) for sheet in sheets]
        if not any(were_read):
            raise VocError("review.no_sheet", path=shown_path)

    def _read_sheet(self, sheet: Sheet) -> bool:
        """Read one sheet, and return whether it is a sheet of labels."""
        rows = rows_of(sheet)
        if rows is None:
            return False
        if any(row.was is not None for row in rows):
            self._read_evidence(rows)
        else:
            self._read_review(rows, rows_as_written(self._task, sheet.header))
        return True

    def _read_evidence(self, rows: list[SheetRow]) -> None:
        """The evidence sheet has a row for each label. A row that was copied adds a label."""
        with_subjects = any(has_subject(row.was or "") for row in rows)
        unchanged = set()
        changed = []
        for row in rows:
            if not with_subjects:
                row.labels = [cells._replace(subject="") for cells in row.labels]
            cells = row.labels[0]
            if was_of(cells, with_subject=with_subjects) == row.was:
                unchanged.add((row.id, row.was))
            elif row.id or cells.theme:
                changed.append(row)
        self._load_texts(changed)
        for row in changed:
            with self._noting_problem(row):
                record = self._record_of(row)
                given = self._stances_in(row, {})
                if (row.id, row.was) not in unchanged:
                    self.corrections += taking_away(record, self._abouts(cells_of(row.was or "")))
                self.corrections += as_labels(record, given, PERSON)
                if not with_subjects:
                    self.before_subjects.add(record)

    def _read_review(self, rows: list[SheetRow], written: dict[int, WrittenRow]) -> None:
        """A review has a row for each record. Each is compared with what its own workbook held."""
        self._load_texts(rows)
        of_rows = self._themes.subjects.of_rows(self._texts)
        for row in rows:
            with self._noting_problem(row):
                record = self._record_of(row)
                if record not in written:
                    raise VocError("review.not_drawn")
                drawn = written[record]
                drawn = replace(drawn, labels=self._in_todays_names(drawn.labels))
                labels = self._answer_in(row, drawn, of_rows.get(record, ""))
                if labels is not None:
                    self._take_row(record, drawn, labels, is_checked=row.is_checked)
                    self.reviews[record].no_stance = self._themes_without_stance(row)

    def _themes_without_stance(self, row: SheetRow) -> list[str]:
        bare = [cells for cells in row.labels if not self._words.stance(cells.stance)]
        themes = {about.theme for cells in bare for about in self._abouts(cells)}
        return sorted(themes - set(RESERVED))

    def _answer_in(self, row: SheetRow, drawn: WrittenRow, of_row: str) -> Stances | None:
        """The labels that a person gives a record, or None where they left its row alone.

        `of_row` is the subject that the material names for it, which a blind row need not repeat.
        """
        if not drawn.may_be_blind:
            labels = self._stances_in(row, drawn.labels)
            if row.is_checked or labels != drawn.labels:
                return labels
            return None
        labels = self._stances_in(row, drawn.labels, of_row)
        if labels:
            is_as_written = not drawn.is_blind and labels == drawn.labels
            return None if is_as_written and not row.is_checked else labels
        if row.is_checked:
            return _with_no_theme(drawn.labels)
        return None

    def _take_row(
        self, record: int, drawn: WrittenRow, labels: Stances, *, is_checked: bool
    ) -> None:
        """Take in a row that a person has checked or changed."""
        held = drawn.labels
        if record in self.reviews and self.reviews[record].labels != labels:
            raise VocError("review.twice")
        review = self._earlier_reviews.get(record, Review())
        last_imported = self._in_todays_names(review.labels)
        if labels == last_imported and (review.checked_at or not is_checked):
            self.reviews[record] = replace(review, labels=labels)
            return  # It was imported before, and must not undo what was corrected since.
        if is_checked:
            given = labels
            checked_at = review.checked_at or self._task.labels.now()
        else:
            given = _differing(labels, held) | _differing(labels, last_imported or held)
            checked_at = 0
            self.unmarked += 1
        if not any(about.subject for about in held):
            self.before_subjects.add(record)
        self.corrections += as_labels(record, given, PERSON)
        self.corrections += taking_away(record, {*held, *last_imported} - labels.keys())
        self.reviews[record] = replace(
            review,
            labels=labels,
            checked_at=checked_at,
            is_blind=drawn.is_blind,
            drawn_at=drawn.drawn_at,
            no_stance=[],
        )

    def _stances_in(self, row: SheetRow, held: Stances, of_row: str = "") -> Stances:
        """A row's labels. A theme with no stance beside it keeps the one that it `held`."""
        labels = []
        for cells in row.labels:
            for named in self._abouts(cells):
                about = about_now(
                    Label(named.theme, None, PERSON, named.subject), self._themes, of_row
                )
                stance = self._words.stance(cells.stance) or held.get(about, NEUTRAL)
                labels.append(Label(about.theme, stance, PERSON, about.subject))
        return stances_of(without_fillers(one_a_theme(labels, self._themes)))

    def _abouts(self, cells: LabelCells) -> list[About]:
        """Each theme that a label's cells name, with each subject."""
        themes = self._words.themes(cells.theme)
        return [
            About(theme, each) for theme in themes for each in self._words.subjects(cells.subject)
        ]

    def _in_todays_names(self, stances: Stances) -> Stances:
        return stances_of(one_a_theme(as_labels(0, stances, PERSON), self._themes))

    def _load_texts(self, rows: list[SheetRow]) -> None:
        records = []
        for row in rows:
            with suppress(VocError):
                records.append(record_id(row.id))
        material = self._task.material
        for record, (unit_id, ref) in material.units_of(records).items():
            self._texts[record] = material.text(unit_id, ref) or ""

    def _record_of(self, row: SheetRow) -> int:
        """The record of a row. An unknown id is refused, and so is another record's text."""
        record = None
        with suppress(VocError):
            record = record_id(row.id)
        if record is None or record not in self._texts:
            raise VocError("review.bad_id", value=clip(row.id, 30) or "-")
        if _is_another_text(row.text, self._texts[record]):
            raise VocError("review.other_text")
        return record

    @contextmanager
    def _noting_problem(self, row: SheetRow) -> Iterator[None]:
        """A row that makes no sense is named, and spoils no other."""
        try:
            yield
        except VocError as error:
            cause = error.message(self._task.language)
            self.problems.append(self._task.say("review.row", row=row.number, cause=cause))


def _with_no_theme(held: Stances) -> Stances:
    """What a blind row says that is checked and empty. It leaves open whether that is noise."""
    if held and all(about.theme in RESERVED for about in held):
        return held
    return {About(OTHER): NEUTRAL}


def _differing(labels: Stances, others: Stances) -> Stances:
    """Those of `labels` that `others` lacks, or has with another stance."""
    return {about: stance for about, stance in labels.items() if others.get(about) != stance}


def _is_another_text(shown: str, own: str) -> bool:
    """Whether a row shows other words than its record has.

    Sorting some columns without the others gives each row another's words. A workbook masks more
    than the store does, and an earlier one masked less, so both texts are masked alike first.
    """
    mask = Mask(())
    own = mask.text(own)
    start = mask.text(shown)[:_COMPARED_CHARACTERS]
    if not plain(start) or not plain(own):
        return False
    return max(likeness(own[:_COMPARED_CHARACTERS], start), likeness(start, own)) < _SAME_TEXT
