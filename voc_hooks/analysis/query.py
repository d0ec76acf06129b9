"""Turn a question about the records, in the user's words, into a selection that can be counted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from voc_hooks.analysis import held_back
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import STANCES
from voc_hooks.errors import VocError
from voc_hooks.material.reading.columns import name_beside_field
from voc_hooks.material.reading.values import number
from voc_hooks.store.material import AUTHOR, CUSTOMER
from voc_hooks.store.records import FIELDS, OF_TIME, Condition, Field, RecordStore, Selection, Value
from voc_hooks.store.spellings import plain_value
from voc_hooks.store.task_rows import MODEL, PERSON
from voc_hooks.task.active import ActiveTask
from voc_hooks.vocabulary import stance_name
from voc_hooks.wording import clip, listing

_OTHER_NAMES = {"date": "day", "unitid": "unit", "record": "id"}
_PERIOD = re.compile(
    r"(?P<year>\d{4})(?:\D(?P<week_sign>w?)(?P<part>\d\d?)(?:\D(?P<day>\d\d?))?)?\D?",
    re.IGNORECASE,
)
_PERIOD_EXAMPLES = "2024, 2024-03, 2024-W09, 2024-03-01"


@dataclass(frozen=True)
class Query:
    theme: str | None = None
    stance: str | None = None
    texts: Sequence[str] = ()
    where: Sequence[str] = ()  # Each is written `FIELD=VALUE`.
    by: str | None = None
    sort: str | None = None


class Fields:
    """Looks up the names that a query may use: its own, and those of the material's columns."""

    def __init__(self, task: ActiveTask, store: RecordStore) -> None:
        self._task = task
        self._store = store

    @cached_property
    def attributes(self) -> dict[str, int]:
        """The material's columns. In a wide table they take a while to list."""
        return self._store.attribute_names()

    def selection(self, query: Query) -> Selection:
        """Give the records that a query means. An unknown name or value raises `VocError`."""
        conditions = []
        if query.theme:
            conditions.append(self._condition("theme", query.theme))
        if query.stance:
            conditions.append(self._condition("stance", query.stance))
        for where in query.where:
            name, value = self._split(where)
            conditions.append(self._condition(self.field(name), value))

        # A query is about the customers' records, unless it names a voice or a record.
        voice: str | None = CUSTOMER
        if any(each.field in ("voice", "id") for each in conditions):
            voice = None
        if query.by and self.field(query.by) == "voice":
            voice = None

        texts = tuple(text.strip() for text in query.texts if text.strip())
        return Selection(tuple(conditions), texts, voice)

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
        if wanted in FIELDS:
            return wanted
        columns = {column.casefold(): field for column, field in self.attributes.items()}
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
            fields=", ".join(FIELDS),
            columns=known or "-",
        )

    def name(self, field: Field) -> str:
        """Give the name by which the user knows a field."""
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
        if _is_range(field, text):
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
        if _takes_numbers(field):
            as_number = number(text)
            if as_number is not None:
                return as_number
            return self._rating_as_spelled(text) if field == "rating" else text
        if field in OF_TIME:
            return _period(field, text)
        match field:
            case "theme":
                themes = Themes(self._task)
                return themes.current_name(themes.require(text))
            case "stance":
                return _choice(field, text, stance_name(text), STANCES)
            case "by":
                return _choice(field, text, text.casefold(), (MODEL, PERSON))
            case "voice":
                return _choice(field, text, text.casefold(), (CUSTOMER, AUTHOR))
            case "unit":
                return self._task.unit(text).id
            case "id":
                return record_id(text)
            case "file":
                return self._known_value(field, text.removeprefix(self._task.raw_path("")))
            case _:
                return self._known_value(field, text)

    def _rating_as_spelled(self, text: str) -> str:
        """Give a rating in words the spelling that the records have."""
        for (rating,) in self._store.sizes(Selection(voice=None), "rating"):
            if isinstance(rating, str) and plain_value(rating) == plain_value(text):
                return rating
        return text

    def _known_value(self, field: Field, text: str) -> str:
        """Find a file, a question or a keyword. A part that no other has is enough."""
        sizes = self._store.sizes(Selection(voice=None), field)
        known = [str(value) for (value,) in sizes if value]
        if text in known:
            return text
        same = [value for value in known if text.casefold() == value.casefold()]
        near = same or [value for value in known if text.casefold() in value.casefold()]
        if len(near) == 1:
            return near[0]
        raise bad_value(field, text, listing(known, room=800) or "-")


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


def bad_value(field: Field, text: str, known: str) -> VocError:
    """Make the refusal of a value. `known` says what would do."""
    return VocError("query.bad_value", field=field, value=clip(text, 40), known=known)


def _takes_numbers(field: Field) -> bool:
    return field in ("rating", "likes") or isinstance(field, int)


def _is_range(field: Field, text: str) -> bool:
    """Whether it is a range such as `0..6` or `2024-03..`, and no answer such as "Well..."."""
    low, dots, high = text.partition("..")
    ends = [end.strip() for end in (low, high) if end.strip()]
    if not dots or not ends:
        return False
    if field in OF_TIME:
        return True
    return _takes_numbers(field) and all(end[-1].isdigit() for end in ends)


def _choice(field: Field, text: str, meant: str | None, choices: Sequence[str]) -> str:
    if meant is None or meant not in choices:
        raise bad_value(field, text, ", ".join(choices))
    return meant


def _period(field: Field, text: str) -> str:
    """Write a year, a month, a week or a day as the store does: 2024年3月 becomes 2024-03."""
    found = _PERIOD.fullmatch(text)
    if not found:
        raise bad_value(field, text, _PERIOD_EXAMPLES)
    period = found["year"]
    if found["part"]:
        period += f"-{found['week_sign'].upper()}{int(found['part']):02}"
    if found["day"]:
        period += f"-{int(found['day']):02}"
    return period
