"""The way from a figure to its records: what was counted, as a filter of the page's list."""

from urllib.parse import urlencode

from voc_hooks.report.model.report import Report
from voc_hooks.store.material import CUSTOMER
from voc_hooks.store.records import OF_LABELS, Condition, Selection
from voc_hooks.store.task_rows import RESERVED

_MOST_LISTS = 40  # Each costs a pass over the records.


class PageFilters:
    """A filter names themes, units and values by number, so that it holds nothing unmasked."""

    def __init__(self, report: Report) -> None:
        self.themes: dict[object, str] = {None: "uncoded"}
        self.themes.update({theme.key: str(theme.rank) for theme in report.themes})
        self.themes.update({name: name for name in RESERVED})
        self.units: dict[object, int] = {
            unit.key: number for number, unit in enumerate(report.units.all)
        }
        self.subjects: dict[object, int] = {
            key: number for number, key in enumerate(report.subjects)
        }
        self.lists: dict[Selection, int] = {}  # Those that the links given so far need.
        self.texts: set[str] = set()  # The words that those links look for.
        self._months = {bar.label for bar in report.sample.by_month}
        self._segment_fields = report.records.segment_fields
        self._field_numbers = {
            segment_field.field: number for number, segment_field in enumerate(self._segment_fields)
        }

    def of(self, selection: Selection) -> str | None:
        """Give the query string with which the page's script shows these records.

        What the page's form cannot ask for, such as two regions or a second theme, becomes a list
        of records in the page. There is no link once the page has too many such lists.
        """
        fields: dict[str, object] = {}
        if selection.is_base:
            fields["theme"] = "base"
        if selection.voice != CUSTOMER:
            fields["voice"] = selection.voice or "all"
        filtered = set()
        beyond = []
        for condition in selection.conditions:
            own = self._fields(condition)
            is_second_rest = own is not None and "except" in own and "except" in fields
            if own is None or is_second_rest or condition.field in filtered:
                beyond.append(condition)
            else:
                filtered.add(condition.field)
                fields.update(own)
        if selection.texts:
            self.texts.update(selection.texts)
            fields["text"] = "\n".join(selection.texts)
        if beyond:
            number = self._list_number(selection, beyond)
            if number is None:
                return None
            fields["only"] = number
        return urlencode(fields)

    def _list_number(self, selection: Selection, beyond: list[Condition]) -> int | None:
        """Conditions on labels hold for one and the same label, so a list has all or none."""
        if any(each.field in OF_LABELS for each in beyond):
            beyond += [each for each in selection.conditions if each.field in OF_LABELS]
        listed = Selection(tuple(dict.fromkeys(beyond)), voice=None)
        if listed not in self.lists and len(self.lists) < _MOST_LISTS:
            self.lists[listed] = len(self.lists)
        return self.lists.get(listed)

    def _fields(self, condition: Condition) -> dict[str, object] | None:
        if condition.is_negated:
            return self._all_but(condition)
        if not condition.is_plain:
            return None
        if condition.field == "month":
            return self._period(condition)
        if condition.low != condition.high:
            return None
        value = condition.low
        match condition.field:
            case "theme" if value in self.themes:
                return {"theme": self.themes[value]}
            case "subject" if value in self.subjects:
                return {"subject": self.subjects[value]}
            case "stance" if value:
                return {"stance": value}
            case "unit" if value in self.units:
                return {"note": self.units[value]}
        number = self._field_numbers.get(condition.field)
        if number is None or value not in self._segment_fields[number].options:
            return None
        segment_field = self._segment_fields[number]
        return {f"f{number}": segment_field.options[value] - segment_field.first_option}

    def _all_but(self, condition: Condition) -> dict[str, object] | None:
        """Give "the rest" of a chart, as in `except=note.3.7`: any note but those two."""
        names: set[str] = set()
        numbers: list[str] = []
        for each in condition.alternatives():
            own = self._fields(each)
            if own is None or condition.field in (*OF_LABELS, "month"):
                return None
            names.update(own)
            numbers += map(str, own.values())
        return {"except": ".".join([*names, *numbers])}

    def _period(self, condition: Condition) -> dict[str, object] | None:
        """The only range that the page has is one between two of its months."""
        if condition.is_lacking:
            return {"from": "none"}
        # A query ends a month with a tilde, which sorts after all that starts with that month.
        last = str(condition.high).removesuffix("~")
        if condition.low in self._months and last in self._months:
            return {"from": condition.low, "to": last}
        return None
