"""Read one value or range of a filter, and give it as the store holds it."""

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.nearest import by_likeness
from voc_hooks.analysis.query.fields import Fields
from voc_hooks.analysis.query.written_values import (
    bad_value,
    is_range,
    read_choice,
    read_period,
    takes_numbers,
)
from voc_hooks.analysis.record_ids import record_id
from voc_hooks.errors import VocError
from voc_hooks.material.reading.values import number
from voc_hooks.store.material import AUTHOR, CUSTOMER, SPAM
from voc_hooks.store.records import OF_TIME, Condition, Field, RecordStore, Selection, Value
from voc_hooks.store.spellings import plain_value
from voc_hooks.store.task_rows import MODEL, PERSON
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.waves import wave_meant, waves_of
from voc_hooks.vocabulary import stance_name
from voc_hooks.wording import listing


class ValueReader:
    """Finds what a value means in a task: which theme, unit, wave or file. It refuses others."""

    def __init__(self, task: ActiveTask, store: RecordStore, fields: Fields) -> None:
        self._task = task
        self._store = store
        self._fields = fields

    def condition(self, field: Field, text: str) -> Condition:
        """Read one value, or one range such as `0..6`."""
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
            known = listing(by_likeness(text, self._fields.values("unit")), room=200)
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
        known = self._fields.values(field)
        if text in known:
            return text
        same = [value for value in known if text.casefold() == value.casefold()]
        near = same or [value for value in known if text.casefold() in value.casefold()]
        if len(near) == 1:
            return near[0]
        raise bad_value(field, text, listing(by_likeness(text, known), room=800) or "-")
