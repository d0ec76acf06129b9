"""Fill in a placeholder with the figure of the query that it cites."""

from dataclasses import replace
from functools import cached_property

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.drivers.finder import DriverFinder
from voc_hooks.analysis.evidence.placeholders import (
    ALL,
    BASES,
    BRACES,
    EFFECTS,
    EVERY_SUBJECT,
    SHARES,
    Placeholder,
    means_every_subject,
    narrowed,
)
from voc_hooks.analysis.figures.figure import Figure, FigureCounter
from voc_hooks.analysis.figures.sentiment import sentiment, share_of_voice
from voc_hooks.analysis.mask import masked_value
from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.absent_values import absent_values
from voc_hooks.analysis.query.selecting import selection_of
from voc_hooks.errors import VocError
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.share_words import cited_net, cited_share
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.report.conclusions.effects import cited_effect
from voc_hooks.report.conclusions.subject_names import SubjectNames
from voc_hooks.schema.conclusions import CitedTable, Conclusion
from voc_hooks.store.records import ALSO, SECOND_STANCE, Count, Field, Selection
from voc_hooks.store.subject_column import SubjectColumn
from voc_hooks.store.task_rows import RESERVED
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing


class CitedFigures:
    """Whatever cannot be counted raises a `VocError` that tells the model what to write."""

    def __init__(self, task: ActiveTask, totals: Totals, words: Phrasing) -> None:
        self._task = task
        self._totals = totals
        self._words = words
        self.counter = FigureCounter(task, totals.store)
        self.drivers = DriverFinder(task, self.counter)
        self._names = Themes(task)
        self._themes = {theme.name: theme for theme in totals.themes}

    def theme(self, name: str) -> Tally | None:
        """Find the theme that a model means by this name. It may have been merged since."""
        return self._themes.get(self._names.current_name(name.strip()))

    def require_theme(self, name: str) -> Tally:
        theme = self._themes.get(self._names.resolve(name))
        if theme is None:
            known = listing(list(self._themes)) or "-"
            raise VocError("evidence.unknown_theme", theme=clip(name, 80), known=known)
        return theme

    @cached_property
    def subjects(self) -> SubjectNames:
        return SubjectNames(Subjects(self._task), self._themes)

    def filters_of(self, given: Conclusion | CitedTable) -> list[str]:
        """Give all the filters of a finding or a table, with its subject first."""
        if not given.subject:
            return given.filters
        if given.subject.casefold() in ("*", ALL):
            return [EVERY_SUBJECT, *given.filters]
        return [self._subject_filter(given.subject), *given.filters]

    def of_finding(self, finding: Conclusion) -> Tally:
        """Count a finding's theme, with all its stances, among the records of its filter."""
        theme = self.require_theme(finding.theme)
        filters = self.filters_of(finding)
        asked = narrowed(Query(theme=theme.name), filters)
        if asked != Query(theme=theme.name):
            theme = self._narrowed_theme(theme, asked, filters)
        named = self.subjects.unfiltered(BRACES.sub(" ", finding.claim), filters)
        if named and not means_every_subject(filters) and self._mixes_subjects(theme.selection):
            raise VocError("brands.needs_subject", subject=named[0])
        return theme

    def _narrowed_theme(self, theme: Tally, asked: Query, filters: list[str]) -> Tally:
        segment = self.selection(asked).without("theme")
        if not segment.voice or any(each.field in ("stance", "by") for each in segment.conditions):
            raise VocError("sources.bad_filter")
        narrow = self._totals.within(theme, segment)
        if not narrow.count.records:
            shown = clip("; ".join(filters), 80)
            raise VocError("sources.nobody_there", theme=theme.name, filters=shown)
        return narrow

    def require_its_subject(
        self, placeholder: Placeholder, finding: Query | None, said: str
    ) -> None:
        """Refuse the figure of all subjects where the words `said`, or the finding, name one."""
        if not self._has_subjects or placeholder.measure in BASES:
            return
        if means_every_subject(placeholder.filters) or self._names_a_row_subject(placeholder):
            return
        asked = placeholder.query(finding)
        named = self.subjects.unfiltered(said, [*asked.where, *asked.texts])
        if finding and not named:
            conditions = self.selection(finding).conditions
            named = [str(each.low) for each in conditions if each.field == "subject" and each.low]
        if placeholder.measure in EFFECTS and named == self._rated_by_default():
            return
        if named and (asked.theme or asked.stance) and self._mixes_subjects(self.selection(asked)):
            example = self._with_subject(placeholder, named[0])
            raise VocError(
                "brands.figure_needs_subject", figure=placeholder, subject=named[0], example=example
            )

    @cached_property
    def subject_columns(self) -> set[int]:
        """The columns that say what each row is about. A filter on one stands for a subject."""
        return SubjectColumn(self._task.material).attributes()

    def _names_a_row_subject(self, placeholder: Placeholder) -> bool:
        """Whether it has a filter such as `Brand=vivo`, and none such as `subject=vivo`."""
        if not self.subject_columns or placeholder.measure in EFFECTS:
            return False
        own = selection_of(self.counter.filters, narrowed(Query(), placeholder.filters))
        fields = {condition.field for condition in own.conditions if condition.is_plain}
        return bool(fields & self.subject_columns) and "subject" not in fields

    def _rated_by_default(self) -> list[str]:
        """List the subjects of which an effect with no filter is. Its words name them too."""
        drivers = self.drivers.by_default()
        return drivers.found.rated if drivers else []

    def _mixes_subjects(self, selection: Selection) -> bool:
        """Whether a selection takes the labels of any subject, and some of them do name one."""
        if not self._has_subjects or _has(selection, "subject"):
            return False
        return self._totals.store.size(selection.having("subject")) > 0

    @cached_property
    def _has_subjects(self) -> bool:
        return self._totals.store.has_subjects()

    def _subject_filter(self, name: str) -> str:
        """A user's own column may be called `subject`, and the labels' is then `@subject`."""
        is_taken = "subject" in map(str.casefold, self.counter.fields.attributes)
        return f"@subject={name}" if is_taken else f"subject={name}"

    def _with_subject(self, placeholder: Placeholder, name: str) -> Placeholder:
        return replace(placeholder, filters=(*placeholder.filters, self._subject_filter(name)))

    def filled(
        self, placeholder: Placeholder, finding: Query | None, *, is_in_brackets: bool = False
    ) -> str:
        """Put the figure into words. `finding` is the query of the finding that it stands in."""
        if finding and self._names_a_row_subject(placeholder):
            finding = narrowed(finding, [EVERY_SUBJECT])  # Or it would need both brands at once.
        asked = placeholder.query(finding)
        measure = placeholder.measure
        if measure == "share" and self.counter.store.is_by_record:
            of_records = replace(placeholder, measure="shareOfRecords")
            share = self.filled(of_records, finding, is_in_brackets=is_in_brackets)
            return self._words.say("by_record.cited", share=share)
        if asked.theme:
            self._require_themes(asked.theme)
        if measure in EFFECTS:
            asked = replace(asked, theme=self.require_theme(asked.theme or "").name)
            return cited_effect(self.drivers, self._words.say, placeholder, asked)
        selection = self.selection(asked)
        if asked == Query() and not placeholder.theme and measure not in SHARES:
            selection = selection.base()  # `{people}` in an answer is the size of the base.
        figure = self.counter.figure(selection)

        if measure in ("share", "shareOfRecords"):
            figure = self._within_base(figure)
            share = self._share(placeholder, figure, is_in_brackets)
            if asked.theme or asked.stance:
                return self._with_its_base(share, figure, of_records=measure == "shareOfRecords")
            return share
        if measure == "netSentiment":
            return self._net(placeholder, selection, is_in_brackets)
        if measure in SHARES:
            return self._share(placeholder, self._part(placeholder, selection), is_in_brackets)
        if measure == "total":
            return f"{self._totals.grand.records:,}"
        if measure == "base":
            return f"{figure.base.records:,}"
        if measure == "basePeople":
            return f"{self._people(selection.base(), figure.base):,}"
        count = self._count(measure, asked, figure)
        if asked.theme or asked.stance:
            return self._words.count(count)  # It says "at least" while records wait to be coded.
        return f"{count:,}"

    def _require_themes(self, written: str) -> None:
        """Check each theme of `A|B`. A named group was checked when it was made."""
        filters = self.counter.filters
        for name in filters.parts("theme", written):
            if not filters.group(name, "theme") and self._names.spelling(name) not in RESERVED:
                self.require_theme(name)

    def selection(self, asked: Query) -> Selection:
        """Look up a query's names, and refuse a filter that no record matches.

        A value that no record has is a slip of the pen, and must not be shown as 0.
        """
        filters = self.counter.filters
        selection = selection_of(filters, asked)
        if self.counter.asking.is_of_a_gap(selection):
            raise VocError("waves.cannot_cite")
        for written in filters.listed(asked):
            if written.field in ("theme", "stance", "by"):
                continue  # Their values are known, and one that no label has is a true 0.
            for absent in absent_values(filters, written.field, written.text, None):
                values = [clip(str(masked_value(value)), 30) for value in absent.nearest]
                raise VocError(
                    "sources.no_such_value",
                    field=clip(absent.field, 40),
                    value=clip(absent.value, 40),
                    values=listing(values, room=200) or "-",
                )
        return selection

    def _within_base(self, figure: Figure) -> Figure:
        if figure.selection.texts and not figure.is_share:  # Words also find uncoded records.
            return self.counter.figure(replace(figure.selection, is_base=True))
        return figure

    def _share(self, placeholder: Placeholder, figure: Figure, is_in_brackets: bool) -> str:
        of_records = placeholder.measure == "shareOfRecords"
        share = figure.share_of_records if of_records else figure.share
        if share is None:
            raise self._no_share(placeholder)
        say = self._words.say
        return cited_share(figure, say, of_records=of_records, is_in_brackets=is_in_brackets)

    def _with_its_base(self, share: str, figure: Figure, *, of_records: bool) -> str:
        """Name the base of a view of one subject, or it would be read as that subject's people."""
        if not _has(figure.selection, "subject"):
            return share
        if self.counter.count(_of_its_subject(figure.selection)) == figure.base:
            return share
        base = figure.base.records if of_records else figure.base.people
        return self._words.say("brands.out_of_all", share=share, base=base)

    def _net(self, placeholder: Placeholder, selection: Selection, is_in_brackets: bool) -> str:
        own = sentiment(self.counter, selection)
        if own.net is None:
            raise self._no_share(placeholder)
        return cited_net(own, self._words.say, is_in_brackets=is_in_brackets)

    def _part(self, placeholder: Placeholder, selection: Selection) -> Figure:
        """Give a share of some part of the base: of a theme, of a subject, or of a field."""
        measure = placeholder.measure
        if measure in ("shareOfVoice", "shareOfSubject") and not _has(selection, "subject"):
            example = self._with_subject(placeholder, "NAME")
            raise VocError("brands.whose", figure=placeholder, example=example)
        if measure == "shareOfVoice":
            return share_of_voice(self.counter, selection)
        whole = _whole_of(measure, selection)
        if whole is None:
            raise self._no_share(placeholder)
        count = self.counter.count(selection)
        return self.counter.part_of(selection, count, whole, self.counter.count(whole))

    def _no_share(self, placeholder: Placeholder) -> VocError:
        """The refusal of a share that cannot be given, with an example of one that can."""
        example = replace(placeholder, theme=next(iter(self._themes), "THEME"))
        if placeholder.measure == "shareOfTheme":
            example = replace(example, stance="negative")
        if placeholder.measure == "shareOfAnswers":
            example = replace(example, filters=(*example.filters, "FIELD=VALUE"))
        return VocError("sources.no_share", figure=str(placeholder), example=str(example))

    def _people(self, selection: Selection, count: Count) -> int:
        """A sentence that counts people gets people, although shares may go by record."""
        if self.counter.store.is_by_record:
            return self.counter.store.writers(selection)
        return count.people

    def _count(self, measure: str, asked: Query, figure: Figure) -> int:
        """Count the people, records, likes or units of a figure.

        A whole theme is also in the units where only a picture shows it.
        """
        if measure == "people":
            return self._people(figure.selection, figure.count)
        if measure != "units":
            return int(getattr(figure.count, measure))
        theme = self.theme(asked.theme or "")
        if theme and not (asked.where or asked.texts):
            return theme.holding(asked.stance).units
        return len(self._totals.store.sizes(figure.selection, "unit"))


def _has(selection: Selection, field: Field) -> bool:
    return any(condition.field == field for condition in selection.conditions)


def _of_its_subject(selection: Selection) -> Selection:
    subjects = [each for each in selection.conditions if each.field == "subject"]
    return Selection((*selection.segment().conditions, *subjects), is_base=True)


def _whole_of(measure: str, selection: Selection) -> Selection | None:
    """Give the records of which a measure is a share, as a query's tables do, if there are any."""
    if measure == "shareOfSubject":
        return _of_its_subject(selection)
    if measure == "shareOfAnswers":
        segment = selection.segment().conditions
        if not segment:
            return None
        others = tuple(each for each in selection.conditions if each != segment[-1])
        return replace(selection, conditions=others).having(segment[-1].field)
    if not _has(selection, "theme"):
        return None
    for field in (SECOND_STANCE, ALSO, "stance"):
        if _has(selection, field):
            return selection.without(field)
    return None
