"""A question about the records, in the user's words, as a selection that the store can count."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import STANCES
from voc_hooks.errors import VocError
from voc_hooks.material.ingest.values import number
from voc_hooks.store.material import AUTHOR, CUSTOMER
from voc_hooks.store.records import FIELDS, OF_TIME, Condition, Field, RecordStore, Selection, Value
from voc_hooks.store.task_rows import MODEL, PERSON
from voc_hooks.task.active import ActiveTask
from voc_hooks.vocabulary import stance_name
from voc_hooks.wording import clip, listing

_OTHER_NAMES = {"date": "day", "unitid": "unit", "record": "id"}
_CHOICES = {"voice": (CUSTOMER, AUTHOR), "by": (MODEL, PERSON), "stance": STANCES}
_NUMERIC = ("rating", "likes")
_DATE = re.compile(r"(\d{4})(?:\D(w?)(\d\d?)(?:\D(\d\d?))?)?\D?", re.IGNORECASE)


@dataclass(frozen=True)
class Query:
    theme: str | None = None
    stance: str | None = None
    texts: Sequence[str] = ()
    where: Sequence[str] = ()  # `FIELD=VALUE`
    by: str | None = None
    sort: str | None = None


class Fields:
    """The names that a query may use: its own, and those of the material's columns."""

    def __init__(self, task: ActiveTask, store: RecordStore) -> None:
        self._task = task
        self._store = store
        self.attributes = store.attribute_names()

    def selection(self, query: Query) -> Selection:
        given = [
            (name, value)
            for name, value in (("theme", query.theme), ("stance", query.stance))
            if value
        ]
        given += map(self._split, query.where)
        selection = Selection(texts=tuple(filter(None, map(str.strip, query.texts))))
        if query.by and self.field(query.by) == "voice":
            selection = replace(selection, voice=None)
        for name, value in given:
            condition = self._condition(self.field(name), value.strip())
            if condition.field in ("voice", "id"):
                selection = replace(selection, voice=None)
            selection = replace(selection, conditions=(*selection.conditions, condition))
        return selection

    def field(self, name: str) -> Field:
        """A column may be named by a part that no other column has, since a survey's names are whole questions."""
        wanted = " ".join(name.split()).casefold()
        known = {attribute.casefold(): field for attribute, field in self.attributes.items()}
        if wanted in FIELDS:
            return wanted
        if found := known.get(wanted) or _OTHER_NAMES.get(wanted):
            return found
        if (
            len(
                near := [
                    field for attribute, field in known.items() if wanted and wanted in attribute
                ]
            )
            == 1
        ):
            return near[0]
        raise VocError(
            "query.unknown_field",
            field=clip(name, 60),
            fields=", ".join(FIELDS),
            columns=self.columns(),
        )

    def name(self, field: Field) -> str:
        return next((name for name, known in self.attributes.items() if known == field), str(field))

    def columns(self) -> str:
        return listing([clip(name, 60) for name in self.attributes], room=1_200) or "-"

    def _split(self, where: str) -> tuple[str, str]:
        """A column's name may hold an equals sign too."""
        named = (
            name for name in self.attributes if where.casefold().startswith(f"{name.casefold()}=")
        )
        if name := max(named, key=len, default=None):
            return name, where[len(name) + 1 :]
        name, found, value = where.replace("＝", "=", 1).partition("=")
        if not found:
            raise VocError("query.bad_where", where=clip(where, 60))
        return name, value

    def _condition(self, field: Field, text: str) -> Condition:
        low, is_range, high = (part.strip() for part in text.partition(".."))
        is_numeric = field in _NUMERIC or isinstance(field, int)
        ends = [end for end in (low, high) if end]
        if (
            is_range
            and ends
            and (field in OF_TIME or (is_numeric and all(end[-1].isdigit() for end in ends)))
        ):
            return Condition(field, self._value(field, low), self._value(field, high))
        value = self._value(field, text)
        if field in OF_TIME and value:  # `month=2024` is that year's.
            return Condition(field, value, f"{value}~")
        return Condition(field, value, value)

    def _value(self, field: Field, text: str) -> Value:
        if not text:
            return None
        if field in _NUMERIC or isinstance(field, int):
            return text if (value := number(text)) is None else value
        if field in _CHOICES:
            if (choice := stance_name(text) if field == "stance" else text.lower()) not in _CHOICES[
                field
            ]:
                raise VocError(
                    "query.bad_value",
                    field=field,
                    value=clip(text, 40),
                    known=", ".join(_CHOICES[field]),
                )
            return choice
        if field in OF_TIME:
            return _period(field, text)
        match field:
            case "theme":
                return self._theme(text)
            case "unit":
                return self._task.unit(text).id
            case "id":
                return record_id(text)
            case _:
                return self._one_of(
                    field, text.removeprefix(self._task.raw_path("")) if field == "file" else text
                )

    def _theme(self, name: str) -> str:
        themes = Themes(self._task)
        return themes.current_name(themes.require(name))

    def _one_of(self, field: Field, text: str) -> str:
        """A file or a question, by a part that no other has."""
        known = [
            str(value) for (value,) in self._store.sizes(Selection(voice=None), field) if value
        ]
        near = [value for value in known if text.casefold() in value.casefold()]
        if text in known or len(near) == 1:
            return text if text in known else near[0]
        raise VocError(
            "query.bad_value",
            field=field,
            value=clip(text, 40),
            known=listing(known, room=800) or "-",
        )


def record_id(text: str) -> int:
    if not re.fullmatch(r"[0-9a-f]{15}", text := text.strip().lower()):
        raise VocError("query.bad_id", value=clip(text, 40))
    return int(text, 16)


def shown_id(record: int | None) -> str | None:
    return f"{record:015x}" if record else None


def _period(field: Field, text: str) -> str:
    if not (found := _DATE.fullmatch(text)):
        raise VocError(
            "query.bad_value",
            field=field,
            value=clip(text, 40),
            known="2024, 2024-03, 2024-W09, 2024-03-01",
        )
    year, week, *parts = found.groups()
    return "-".join([year, *(f"{(week or '').upper()}{int(part):02}" for part in parts if part)])
