"""Turn a question about the records, in the user's words, into a selection that can be counted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from voc_hooks.analysis import bursts, held_back
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.nearest import by_likeness
from voc_hooks.analysis.written_values import (
    bad_value,
    is_range,
    read_choice,
    read_period,
    takes_numbers,
)
from voc_hooks.errors import VocError
from voc_hooks.material.reading.values import number
from voc_hooks.store.facets import current_facets
from voc_hooks.store.material import AUTHOR, CUSTOMER, SPAM
from voc_hooks.store.records import (
    ALSO,
    FIELDS,
    OF_LABELS,
    OF_TIME,
    SECOND_STANCE,
    Bands,
    Condition,
    Field,
    Key,
    RecordStore,
    Selection,
    Value,
    ValueSpan,
)
from voc_hooks.store.records.selection import name_beside_field
from voc_hooks.store.spellings import plain_value
from voc_hooks.store.subject_column import SubjectColumn
from voc_hooks.store.task_rows import MODEL, PERSON
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.value_groups import ValueGroup, value_groups
from voc_hooks.task.waves import wave_meant, waves_of
from voc_hooks.vocabulary import stance_name
from voc_hooks.wording import clip, listing

# A column of the user's goes before these. Where one is called "wave", ours is the "delivery".
_OTHER_NAMES = {
    "date": "day",
    "unitid": "unit",
    "record": "id",
    "wave": "wave",
    "delivery": "wave",
    SECOND_STANCE: SECOND_STANCE,
}
_BAR = re.compile(r"(?<!\\)[|｜]")  # After a backslash, a bar is part of the value.
_ESCAPED_BAR = re.compile(r"\\([|｜])")
_MOST_VALUES = 200  # In one filter. SQLite 3.26 takes 999 values in a statement.


@dataclass(frozen=True)
class Query:
    theme: str | None = None
    stance: str | None = None
    texts: Sequence[str] = ()
    where: Sequence[str] = ()  # Each is written `FIELD=VALUE`.
    by: str | Sequence[str] | None = None  # One field, or the rows' and then the columns'.
    sort: str | None = None

    @property
    def by_fields(self) -> list[str]:
        names = [self.by] if isinstance(self.by, str) else self.by or []
        return [name for name in names if name.strip()]


class WrittenFilter(NamedTuple):
    """A filter whose field has been looked up, with its values still as they were written."""

    field: Field
    text: str
    is_negated: bool = False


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


class Fields:
    """Looks up the names that a query may use: its own, and those of the material's columns."""

    def __init__(self, task: ActiveTask, store: RecordStore) -> None:
        self._task = task
        self._store = store

    @cached_property
    def attributes(self) -> dict[str, int]:
        """The material's columns. In a wide table they take a while to list."""
        return self._store.attribute_names()

    @cached_property
    def groups(self) -> list[ValueGroup]:
        """The groups of values that the user has named."""
        return value_groups(self._task)

    def selection(self, query: Query) -> Selection:
        """Give the records that a query means. An unknown name or value raises `VocError`."""
        conditions: list[Condition] = []
        for written in self.filters(query):
            condition = self.condition_of(written)
            if condition.field == "theme" and any(each.field == "theme" for each in conditions):
                condition = condition._replace(field=ALSO)
            conditions.append(condition)

        # A query is about the customers' records, unless it names a voice or a record.
        voice: str | None = CUSTOMER
        if any(each.field in ("voice", "id") for each in conditions):
            voice = None
        if any(axis.field == "voice" for axis in self.axes(query, conditions)):
            voice = None

        texts = tuple(text.strip() for text in query.texts if text.strip())
        ids = None
        for where in filter(self._means_bursts, query.where):
            _, day = self._split(where)
            ids = bursts.ids_from(self._store, day, within=ids)
        return Selection(tuple(conditions), texts, voice, ids=ids)

    def _means_bursts(self, where: str) -> bool:
        """Whether a filter chooses bursts. A column of the user's with that name comes first."""
        name, _ = self._split(where)
        if name.strip().casefold() != bursts.FILTER:
            return False
        return bursts.FILTER not in map(str.casefold, self.attributes)

    def axes(self, query: Query, conditions: Sequence[Condition]) -> list[Axis]:
        """Look up what a query groups by. `conditions` are those of its selection."""
        if len(query.by_fields) > 2:
            raise VocError("crosstab.too_many_fields")
        # `--where theme=A|B` picks the themes to show. Any other theme asks what goes with it.
        themes = [each for each in conditions if each.field == "theme" and not each.is_lacking]
        has_theme = bool(query.theme) or any(each.is_plain for each in themes)
        axes = []
        for name in query.by_fields:
            written = self._written_axis(name)
            axis = self._axis(written.field, written.text)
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

    def filters(self, query: Query) -> list[WrittenFilter]:
        """List all that a query filters by, but for its words and bursts."""
        filters = []
        if query.theme:
            filters.append(WrittenFilter("theme", query.theme))
        if query.stance:
            filters.append(WrittenFilter("stance", query.stance))
        of_fields = [where for where in query.where if not self._means_bursts(where)]
        return filters + [self.written(where) for where in of_fields]

    def bands(self, query: Query) -> list[WrittenFilter]:
        """List the groups of values that a query counts by, for each field that has some."""
        return [each for each in map(self._written_axis, query.by_fields) if each.text]

    def written(self, where: str) -> WrittenFilter:
        """Read `FIELD=VALUE`, or `FIELD!=VALUE` for any other value."""
        name, value = self._split(where)
        is_column = name.casefold() in map(str.casefold, self.attributes)
        if name.endswith(("!", "！")) and not is_column:
            return WrittenFilter(self.field(name[:-1]), value, is_negated=True)
        return WrittenFilter(self.field(name), value)

    def condition_of(self, written: WrittenFilter) -> Condition:
        return self.condition(written.field, written.text)._replace(is_negated=written.is_negated)

    def condition(self, field: Field, text: str) -> Condition:
        """Read a value, a range or a named group, or several with bars between them."""
        found = []
        for part in self.parts(field, text):
            group = self.group(part, field)
            values = group.values if group else (part,)
            found += [self._condition(field, value) for value in values]
        if len(found) > 1 and field in OF_LABELS and any(each.is_lacking for each in found):
            raise VocError("crosstab.empty_side", field=field, value=clip(text, 60))
        return _either(found)

    def parts(self, field: Field, text: str) -> list[str]:
        """Split `A|B`, unless some record has just that for its value."""
        parts = [_ESCAPED_BAR.sub(r"\1", part).strip() for part in _BAR.split(text)]
        if len(parts) > 1 and self._is_a_value(field, text.strip()):
            return [text.strip()]
        return parts

    def group(self, name: str, field: Field | None = None) -> ValueGroup | None:
        """Find a named group of values: of one field, or with None of any."""
        for group in self.groups:
            is_of_field = field is None or group.field.casefold() == self.name(field).casefold()
            if is_of_field and plain_value(group.name) == plain_value(name):
                return group
        return None

    def cannot_tell(self, field: Field) -> str | None:
        """Give the value that stands for no answer, where the field is a facet."""
        if not isinstance(field, int):
            return None
        if self.name(field) not in [facet.name for facet in current_facets(self._task.store)]:
            return None
        return self._task.say("facets.cannot_tell")

    def names_units(self, field: Field) -> bool:
        """Whether each value of a field is a unit, as with the column that units were cut by."""
        return field == "unit" or self.name(field) == self._task.row.group_by

    def values(self, field: Field) -> list[str]:
        """List the values that the records have in a field."""
        sizes = self._store.sizes(Selection(voice=None), field)
        return [str(value) for (value,) in sizes if value is not None]

    def _is_a_value(self, field: Field, text: str) -> bool:
        if field == "theme":
            return Themes(self._task).named(text) is not None
        if field in OF_LABELS:
            return False
        return self._store.has_any(Selection(voice=None).where(field, text))

    def _written_axis(self, text: str) -> WrittenFilter:
        """Read a field's name, the names of some groups as `A|B`, or `FIELD=A|B`."""
        wanted = text.strip().casefold()
        if wanted in FIELDS:  # The columns take a while to list.
            return WrittenFilter(self.field(text), "")
        columns = [column.casefold() for column in self.attributes]
        if wanted in columns:
            return WrittenFilter(self.field(text), "")
        group = self.group(_BAR.split(text)[0])
        if group:
            return WrittenFilter(self.field(group.field), text)
        if re.search("[=＝]", text) and not any(wanted in column for column in columns):
            return self.written(text)
        return WrittenFilter(self.field(text), "")

    def _axis(self, field: Field, text: str) -> Axis:
        """Make a group of each part of `A|B`, and one more of all the other values."""
        bands = {}
        for part in filter(None, self.parts(field, text)):
            group = self.group(part, field)
            name = group.name if group else part
            bands[name] = self.condition(field, escaped(part))
        if not bands:
            return Axis(field, self.name(field))
        named = [each for band in bands.values() for each in band.alternatives()]
        rest = _either(named)._replace(is_negated=True)
        bands[self._name_of_rest(rest, taken=list(bands))] = rest
        return Axis(field, self.name(field), tuple(bands.items()))

    def _name_of_rest(self, rest: Condition, taken: list[str]) -> str:
        """Name the values of a column that are in no group. A lone one goes by its own name."""
        others = self._task.say("crosstab.others")
        if not isinstance(rest.field, int):
            return others
        sizes = self._store.sizes(Selection((rest,)), rest.field)
        if len(sizes) != 1:
            return others
        [((value,), size)] = sizes.items()
        # A record with several choices may have this value, and still be in a group.
        is_whole = size == self._store.size(Selection().where(rest.field, value))
        if is_whole and str(value) not in taken:
            return str(value)
        return others

    def field(self, name: str) -> Field:
        """Find a field by its name. A column that is held back everywhere is refused."""
        field = self._named(name)
        if isinstance(field, int) and self.name(field) not in self._store.visible_attributes():
            raise held_back.refusal(self._task, self._store, [self.name(field)])
        return field

    def _named(self, name: str) -> Field:
        """Look up a name.

        A survey's columns are named by whole questions, so a part that no other has is enough.
        """
        wanted = " ".join(name.split()).casefold()
        if wanted in FIELDS and wanted != "subject":
            return wanted
        columns = {column.casefold(): field for column, field in self.attributes.items()}
        # The user's own column keeps this name, so that conclusions which cite it stay true.
        if wanted in ("subject", "@subject") and not self._is_plain_column(columns.get(wanted)):
            return "subject"
        if wanted in columns:
            return columns[wanted]
        if wanted in _OTHER_NAMES:
            return _OTHER_NAMES[wanted]
        near = [field for column, field in columns.items() if wanted in column]
        if wanted and len(near) == 1:
            return near[0]
        visible = self._store.visible_attributes()
        known = listing([clip(column, 60) for column in visible], room=1_200)
        raise VocError(
            "query.unknown_field",
            field=clip(name, 60),
            fields=", ".join((*FIELDS, "wave")),
            columns=known or "-",
        )

    def _is_plain_column(self, field: int | None) -> bool:
        """Whether there is such a column, and it does not have the role `subject`."""
        return field is not None and field not in SubjectColumn(self._task.material).attributes()

    def name(self, field: Field) -> str:
        """Give the name by which the user knows a field."""
        if field == ALSO:
            return "theme"
        if field == "wave" and "wave" in map(str.casefold, self.attributes):
            return "delivery"
        if isinstance(field, str):
            return field
        return next(name for name, known in self.attributes.items() if known == field)

    def namesake(self, field: Field) -> str | None:
        """Name the user's column, if there is one, that is called as this field of a query is."""
        if isinstance(field, int):
            return None
        wanted = name_beside_field(field)
        return next((name for name in self.attributes if name.lower() == wanted), None)

    def _split(self, where: str) -> tuple[str, str]:
        """Split `FIELD=VALUE`. A column's name may hold an equals sign too."""
        columns = {column.casefold() for column in self.attributes}
        signs = [found.start() for found in re.finditer("[=＝]", where)]
        if not signs:
            raise VocError("query.bad_where", where=clip(where, 60))
        after_a_column = [sign for sign in signs if where[:sign].casefold() in columns]
        sign = max(after_a_column, default=signs[0])
        return where[:sign], where[sign + 1 :]

    def _condition(self, field: Field, text: str) -> Condition:
        text = text.strip()
        if is_range(field, text):
            low, _, high = text.partition("..")
            return Condition(
                field, self._value(field, low.strip()), self._value(field, high.strip())
            )
        value = self._value(field, text)
        if field in OF_TIME and value:
            # `month=2024` means each month that starts so. The tilde sorts after all of them.
            return Condition(field, value, f"{value}~")
        return Condition(field, value, value)

    def _value(self, field: Field, text: str) -> Value:
        """Read a value as the store holds it."""
        if not text:
            return None
        if takes_numbers(field):
            as_number = number(text)
            if as_number is not None:
                return as_number
            return self._rating_as_spelled(text) if field == "rating" else text
        if field in OF_TIME:
            return read_period(field, text)
        match field:
            case "theme":
                themes = Themes(self._task)
                return themes.current_name(themes.require(text))
            case "subject":
                subjects = Subjects(self._task)
                return subjects.current_name(subjects.require(text).name) or None
            case "stance" | "second_stance":
                return read_choice(field, text, stance_name(text), STANCES)
            case "by":
                return read_choice(field, text, text.casefold(), (MODEL, PERSON))
            case "voice":
                return read_choice(field, text, text.casefold(), (CUSTOMER, AUTHOR, SPAM))
            case "wave":
                return self._wave(text)
            case "unit":
                return self._unit(text)
            case "id":
                return record_id(text)
            case "file":
                return self._known_value(field, text.removeprefix(self._task.raw_path("")))
            case _:
                return self._known_value(field, text)

    def _unit(self, text: str) -> str:
        """Find a unit by its id. The refusal of an unknown one names the nearest."""
        try:
            return self._task.unit(text).id
        except VocError as refusal:
            known = listing(by_likeness(text, self.values("unit")), room=200)
            raise VocError(refusal.key, **refusal.details | {"known": known}) from None

    def _wave(self, text: str) -> str:
        waves = waves_of(self._task)
        wave = wave_meant(waves, text)
        if wave is None:
            raise bad_value("wave", text, listing([each.name for each in waves], room=400))
        return wave.name

    def _rating_as_spelled(self, text: str) -> str:
        """Give a rating in words the spelling that the records have."""
        for (rating,) in self._store.sizes(Selection(voice=None), "rating"):
            if isinstance(rating, str) and plain_value(rating) == plain_value(text):
                return rating
        return text

    def _known_value(self, field: Field, text: str) -> str:
        """Find a file, a question or a keyword. A part that no other has is enough."""
        known = self.values(field)
        if text in known:
            return text
        same = [value for value in known if text.casefold() == value.casefold()]
        near = same or [value for value in known if text.casefold() in value.casefold()]
        if len(near) == 1:
            return near[0]
        raise bad_value(field, text, listing(by_likeness(text, known), room=800) or "-")


def _of_second_theme(axis: Axis) -> Axis:
    """Turn an axis of stances into one of the second theme's stances."""
    if axis.field != "stance":
        return axis
    bands = tuple((band, each._replace(field=SECOND_STANCE)) for band, each in axis.bands)
    return Axis(SECOND_STANCE, SECOND_STANCE, bands)


def escaped(value: str) -> str:
    """Write a value so that a filter takes a bar in it for a part of it."""
    return re.sub("([|｜])", r"\\\1", value)


def _either(conditions: list[Condition]) -> Condition:
    """Join plain conditions on one field, so that any of them will do."""
    first, *others = dict.fromkeys(conditions)
    if len(others) >= _MOST_VALUES:
        raise VocError("crosstab.too_many_values", most=_MOST_VALUES)
    return first._replace(others=tuple(ValueSpan(each.low, each.high) for each in others))


def is_own_field(name: str) -> bool:
    """Whether a query gives this name a meaning of its own, or will once the task has such data."""
    return name.casefold() in (*FIELDS, *_OTHER_NAMES, "subject", "wave")


def record_id(text: str) -> int:
    """Read a record's id, as `shown_id` writes it."""
    text = text.strip().lower()
    if not re.fullmatch(r"[0-9a-f]{15}", text):
        raise VocError("query.bad_id", value=clip(text, 40))
    return int(text, 16)


def shown_id(record: int | None) -> str | None:
    """Write a record's id for people and models. One that has no id yet shows none."""
    if not record:
        return None
    return f"{record:015x}"
