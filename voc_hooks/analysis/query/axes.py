"""Read what a query groups by into the rows and the columns of a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.filters import BAR, Filters, WrittenFilter, either, escaped
from voc_hooks.errors import VocError
from voc_hooks.store.records import (
    ALSO,
    FIELDS,
    SECOND_STANCE,
    Bands,
    Condition,
    Field,
    Key,
    Selection,
    Value,
)
from voc_hooks.wording import clip


@dataclass(frozen=True)
class Axis:
    """What the rows or the columns of a table stand for."""

    field: Field
    name: str  # As the user knows the field.
    # Where values are grouped, each group by its name. The last one has all the other values.
    bands: tuple[tuple[str, Condition], ...] = ()

    @property
    def key(self) -> Key:
        """What the store groups by."""
        if not self.bands:
            return self.field
        return Bands(self.field, tuple(condition for _, condition in self.bands))

    def value(self, stored: Value) -> Value:
        """Give a value of `key` as the table has it: a group of values goes by its name."""
        if self.bands and isinstance(stored, int):
            return self.bands[stored][0]
        return stored

    def narrow(self, selection: Selection, value: Value) -> Selection:
        """Narrow a selection to one row or column."""
        if self.bands and value is not None:
            return selection.narrowed(dict(self.bands)[str(value)])
        return selection.where(self.field, value)


def axes_of(filters: Filters, query: Query, conditions: Sequence[Condition]) -> list[Axis]:
    """Look up what a query groups by. `conditions` are those of its selection."""
    if len(query.by_fields) > 2:
        raise VocError("crosstab.too_many_fields")
    # `--where theme=A|B` picks the themes to show. Any other theme asks what goes with it.
    themes = [each for each in conditions if each.field == "theme" and not each.is_lacking]
    has_theme = bool(query.theme) or any(each.is_plain for each in themes)
    axes = []
    for name in query.by_fields:
        written = _written_axis(filters, name)
        axis = _axis(filters, written.field, written.text)
        if axis.field == "theme" and has_theme:
            bands = tuple((band, each._replace(field=ALSO)) for band, each in axis.bands)
            axis = Axis(ALSO, axis.name, bands)
        has_theme = has_theme or axis.field == "theme"
        axes.append(axis)
    # Beside the themes that go with the first, a stance is each one's own. The themes give
    # the rows, since such a stance has no total apart from its theme.
    if any(axis.field == ALSO for axis in axes):
        axes = [_of_second_theme(axis) for axis in axes]
        axes.sort(key=lambda axis: axis.field == SECOND_STANCE)
    if len(axes) == 2 and axes[0].key == axes[1].key:
        raise VocError("crosstab.same_field", field=clip(axes[0].name, 60))
    return axes


def bands_of(filters: Filters, query: Query) -> list[WrittenFilter]:
    """List the groups of values that a query counts by, for each field that has some."""
    written = [_written_axis(filters, name) for name in query.by_fields]
    return [each for each in written if each.text]


def _written_axis(filters: Filters, text: str) -> WrittenFilter:
    """Read a field's name, the names of some groups as `A|B`, or `FIELD=A|B`."""
    wanted = text.strip().casefold()
    if wanted in FIELDS:  # The columns take a while to list.
        return WrittenFilter(filters.fields.field(text), "")
    columns = [column.casefold() for column in filters.fields.attributes]
    if wanted in columns:
        return WrittenFilter(filters.fields.field(text), "")
    group = filters.group(BAR.split(text)[0])
    if group:
        return WrittenFilter(filters.fields.field(group.field), text)
    if re.search("[=＝]", text) and not any(wanted in column for column in columns):
        return filters.written(text)
    return WrittenFilter(filters.fields.field(text), "")


def _axis(filters: Filters, field: Field, text: str) -> Axis:
    """Make a group of each part of `A|B`, and one more of all the other values."""
    bands = {}
    for part in filter(None, filters.parts(field, text)):
        group = filters.group(part, field)
        name = group.name if group else part
        bands[name] = filters.condition(field, escaped(part))
    if not bands:
        return Axis(field, filters.fields.name(field))
    named = [each for band in bands.values() for each in band.alternatives()]
    rest = either(named)._replace(is_negated=True)
    bands[_name_of_rest(filters, rest, taken=list(bands))] = rest
    return Axis(field, filters.fields.name(field), tuple(bands.items()))


def _name_of_rest(filters: Filters, rest: Condition, taken: list[str]) -> str:
    """Name the values of a column that are in no group. A lone one goes by its own name."""
    others = filters.task.say("crosstab.others")
    if not isinstance(rest.field, int):
        return others
    sizes = filters.store.sizes(Selection((rest,)), rest.field)
    if len(sizes) != 1:
        return others
    [((value,), size)] = sizes.items()
    # A record with several choices may have this value, and still be in a group.
    is_whole = size == filters.store.size(Selection().where(rest.field, value))
    if is_whole and str(value) not in taken:
        return str(value)
    return others


def _of_second_theme(axis: Axis) -> Axis:
    """Turn an axis of stances into one of the second theme's stances."""
    if axis.field != "stance":
        return axis
    bands = tuple((band, each._replace(field=SECOND_STANCE)) for band, each in axis.bands)
    return Axis(SECOND_STANCE, SECOND_STANCE, bands)
