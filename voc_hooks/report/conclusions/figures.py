"""Fill in a placeholder with the figure of the query that it cites."""

from dataclasses import replace

from voc_hooks.analysis.absent_values import absent_values
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.drivers.finder import DriverFinder
from voc_hooks.analysis.evidence.placeholders import EFFECTS, SHARES, Placeholder, narrowed
from voc_hooks.analysis.figures.figure import Figure, FigureCounter
from voc_hooks.analysis.mask import masked_value
from voc_hooks.analysis.query import Query
from voc_hooks.errors import VocError
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.report.conclusions.effects import cited_effect
from voc_hooks.schema.conclusions import Conclusion
from voc_hooks.store.records import ALSO, OF_LABELS, Selection
from voc_hooks.store.task_rows import RESERVED
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing, percent


class CitedFigures:
    """Whatever cannot be counted raises a `VocError` that tells the model what to write."""

    def __init__(self, task: ActiveTask, totals: Totals, words: Phrasing) -> None:
        self._totals = totals
        self._words = words
        self._counter = FigureCounter(task, totals.store)
        self.drivers = DriverFinder(task, self._counter)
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

    def of_finding(self, finding: Conclusion) -> Tally:
        """Count a finding's theme, with all its stances, among the records of its filter."""
        theme = self.require_theme(finding.theme)
        if not finding.filters:
            return theme
        segment = self._selection(narrowed(Query(), finding.filters))
        if not segment.voice or any(each.field in OF_LABELS for each in segment.conditions):
            raise VocError("sources.bad_filter")
        narrow = self._totals.within(theme, segment)
        if not narrow.count.records:
            filters = clip("; ".join(finding.filters), 80)
            raise VocError("sources.nobody_there", theme=theme.name, filters=filters)
        return narrow

    def filled(self, placeholder: Placeholder, finding: Query | None) -> str:
        """Put the figure into words. `finding` is the query of the finding that it stands in."""
        asked = placeholder.query(finding)
        measure = placeholder.measure
        if asked.theme:
            self._require_themes(asked.theme)
        if measure in EFFECTS:
            asked = replace(asked, theme=self.require_theme(asked.theme or "").name)
            return cited_effect(self.drivers, self._words.say, placeholder, asked)
        selection = self._selection(asked)
        if asked == Query() and not placeholder.theme and measure not in SHARES:
            selection = selection.base()  # `{people}` in an answer is the size of the base.
        figure = self._counter.figure(selection)

        if measure in ("share", "shareOfRecords"):
            return self._share(placeholder, figure)
        if measure == "shareOfTheme":
            return self._share_of_theme(placeholder, asked, figure)
        if measure == "total":
            return f"{self._totals.grand.records:,}"
        if measure == "base":
            return f"{figure.base.records:,}"
        if measure == "basePeople":
            return f"{figure.base.people:,}"
        count = self._count(measure, asked, figure)
        if asked.theme or asked.stance:
            return self._words.count(count)  # It says "at least" while records wait to be coded.
        return f"{count:,}"

    def _require_themes(self, written: str) -> None:
        """Check each theme of `A|B`. A named group was checked when it was made."""
        fields = self._counter.fields
        for name in fields.parts("theme", written):
            if not fields.group(name, "theme") and self._names.spelling(name) not in RESERVED:
                self.require_theme(name)

    def _selection(self, asked: Query) -> Selection:
        """Look up a query's names, and refuse a filter that no record matches.

        A value that no record has is a slip of the pen, and must not be shown as 0.
        """
        fields = self._counter.fields
        store = self._totals.store
        selection = fields.selection(asked)
        if self._counter.asking.is_of_a_gap(selection):
            raise VocError("waves.cannot_cite")
        for written in fields.filters(asked):
            if written.field in ("theme", "stance", "by"):
                continue  # Their values are known, and one that no label has is a true 0.
            for absent in absent_values(fields, store, written.field, written.text, None):
                values = [clip(str(masked_value(value)), 30) for value in absent.nearest]
                raise VocError(
                    "sources.no_such_value",
                    field=clip(absent.field, 40),
                    value=clip(absent.value, 40),
                    values=listing(values, room=200) or "-",
                )
        return selection

    def _share(self, placeholder: Placeholder, figure: Figure) -> str:
        if figure.selection.texts and not figure.is_share:  # Words also find uncoded records.
            figure = self._counter.figure(replace(figure.selection, is_base=True))
        if figure.share is None:
            raise self._no_share(placeholder)
        if placeholder.measure == "shareOfRecords":
            return self._words.trust.share(figure.count.records, figure.base.records)
        return self._words.trust.share(figure.count.people, figure.base.people)

    def _share_of_theme(self, placeholder: Placeholder, asked: Query, figure: Figure) -> str:
        """Of the people who raise a theme, the share who raise a second, or else hold a stance."""
        whole = self._counter.figure(figure.selection.without(ALSO))
        if whole.selection == figure.selection:
            whole = self._counter.figure(replace(asked, stance=None))
        is_a_part = whole.selection != figure.selection
        if not (asked.theme and is_a_part and whole.count.people):
            raise self._no_share(placeholder)
        return percent(figure.count.people, whole.count.people)

    def _no_share(self, placeholder: Placeholder) -> VocError:
        """The refusal of a share that cannot be given, with an example of one that can."""
        example = replace(placeholder, theme=next(iter(self._themes), "THEME"))
        if placeholder.measure == "shareOfTheme":
            example = replace(example, stance="negative")
        return VocError("sources.no_share", figure=str(placeholder), example=str(example))

    def _count(self, measure: str, asked: Query, figure: Figure) -> int:
        """Count the people, records, likes or units of a figure.

        A whole theme is also in the units where only a picture shows it.
        """
        if measure != "units":
            return int(getattr(figure.count, measure))
        theme = self.theme(asked.theme or "")
        if theme and not (asked.where or asked.texts):
            return theme.holding(asked.stance).units
        return len(self._totals.store.sizes(figure.selection, "unit"))
