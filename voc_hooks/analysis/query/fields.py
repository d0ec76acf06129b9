"""Look up the fields that a query names."""

from functools import cached_property

from voc_hooks.analysis import held_back
from voc_hooks.errors import VocError
from voc_hooks.store.facets import current_facets
from voc_hooks.store.records import ALSO, FIELDS, SECOND_STANCE, Field, RecordStore, Selection
from voc_hooks.store.records.selection import name_beside_field
from voc_hooks.store.subject_column import SubjectColumn
from voc_hooks.task.active import ActiveTask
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


class Fields:
    """Looks up the names that a query may use: its own, and those of the material's columns."""

    def __init__(self, task: ActiveTask, store: RecordStore) -> None:
        self._task = task
        self._store = store

    @cached_property
    def attributes(self) -> dict[str, int]:
        """The material's columns. In a wide table they take a while to list."""
        return self._store.attribute_names()

    def field(self, name: str) -> Field:
        """Find a field by its name. A column that is held back everywhere is refused."""
        field = self._named(name)
        if isinstance(field, int) and self.name(field) not in self._store.visible_attributes():
            raise held_back.refusal(self._task, self._store, [self.name(field)])
        return field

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

    def values(self, field: Field) -> list[str]:
        """List the values that the records have in a field."""
        sizes = self._store.sizes(Selection(voice=None), field)
        return [str(value) for (value,) in sizes if value is not None]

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
        hidden = [clip(column, 40) for column in self.attributes if column not in visible]
        also = ""
        if hidden:
            also = self._task.say("query.also_held_back", columns=listing(hidden, room=200))
        raise VocError(
            "query.unknown_field",
            also=also,
            field=clip(name, 60),
            fields=", ".join((*FIELDS, "wave")),
            columns=known or "-",
        )

    def _is_plain_column(self, field: int | None) -> bool:
        """Whether there is such a column, and it does not have the role `subject`."""
        return field is not None and field not in SubjectColumn(self._task.material).attributes()


def is_own_field(name: str) -> bool:
    """Whether a query gives this name a meaning of its own, or will once the task has such data."""
    return name.casefold() in (*FIELDS, *_OTHER_NAMES, "subject", "wave")
