"""The way from a figure to its records: what was counted, as a filter of the page's list."""

from urllib.parse import urlencode

from voc_hooks.report.model.report import Report
from voc_hooks.store.records import Condition, Selection
from voc_hooks.store.task_rows import RESERVED


class PageFilters:
    """A filter names themes, units and values by number, so that it holds nothing unmasked."""

    def __init__(self, report: Report) -> None:
        self.themes: dict[object, str] = {None: "uncoded"}
        self.themes.update({theme.key: str(theme.rank) for theme in report.themes})
        self.themes.update({name: name for name in RESERVED})
        self.units: dict[object, int] = {
            unit.key: number for number, unit in enumerate(report.units.all)
        }
        self._months = {bar.label for bar in report.sample.by_month}
        self._segment_fields = report.records.segment_fields
        self._field_numbers = {
            segment_field.field: number for number, segment_field in enumerate(self._segment_fields)
        }

    def of(self, selection: Selection) -> str | None:
        """Give the query string with which listing.js shows these records.

        A finding may have a filter that the page lacks, such as likes. Then there is none.
        """
        fields: dict[str, object] = {}
        if selection.is_base:
            fields["theme"] = "base"
        filtered = set()
        for condition in selection.conditions:
            own = self._fields(condition)
            if own is None or condition.field in filtered:
                return None
            filtered.add(condition.field)
            fields.update(own)
        if selection.texts:
            fields["words"] = "|".join(selection.texts)
        return urlencode(fields)

    def _fields(self, condition: Condition) -> dict[str, object] | None:
        if not condition.is_plain:
            return None
        if condition.field == "month":
            return self._period(condition)
        if condition.low != condition.high:
            return None
        value = condition.low
        match condition.field:
            case "theme":
                return {"theme": self.themes[value]}
            case "stance":
                return {"stance": value}
            case "unit" if value in self.units:
                return {"note": self.units[value]}
        number = self._field_numbers.get(condition.field)
        if number is None or value not in self._segment_fields[number].options:
            return None
        segment_field = self._segment_fields[number]
        return {f"f{number}": segment_field.options[value] - segment_field.first_option}

    def _period(self, condition: Condition) -> dict[str, object] | None:
        """The only range that the page has is one between two of its months."""
        if condition.is_lacking:
            return {"from": "none"}
        # A query ends a month with a tilde, which sorts after all that starts with that month.
        last = str(condition.high).removesuffix("~")
        if condition.low in self._months and last in self._months:
            return {"from": condition.low, "to": last}
        return None
