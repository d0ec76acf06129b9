"""A record is one thing that one person said. It has this one form from its file to the report.

`material.reading` makes it. Grouping gives it a unit, its pack gives it a ref, and the store keeps
it. A piece of a file that is no one's words, such as a heading or a row of figures, travels in the
same form, and its `kind` tells it apart.
"""

from dataclasses import dataclass
from typing import NamedTuple

from voc_hooks.store.label import Label


class Origin(NamedTuple):
    """Where a record stands in the material."""

    path: str
    sheet: str | None
    number: int


@dataclass(slots=True)
class Record:
    # What was said, and where. The number is that of its row or paragraph.
    kind: str
    text: str
    sheet: str | None
    number: int

    # The id follows the content, so it outlasts a renamed file and sorted rows.
    id: int = 0
    # This number counts people and names none.
    person: int | None = None
    date: str | None = None
    # Only a turn in a conversation has a time. It is "" where the file does not give one.
    time: str | None = None
    likes: int | None = None
    rating: str | float | None = None
    question: str | None = None
    # The number of the row's set of attributes. Rows whose attributes are equal share one.
    attributes: int | None = None

    # The note or the sample that the file says it belongs to.
    key: str | None = None
    # Where the user chose the key column, this is the key that it would have had, or "".
    own_key: str | None = None
    # How far two equal records are the same record: see `reading.apply.identities`.
    certainty: int | None = None
    # The export's own id for it, and that of the record that it replies to.
    export_id: str | None = None
    parent: str | None = None
    # How many replies the export says that it has.
    replies: int | None = None
    # JSON: a note's figures, or that a comment has a picture.
    extra: str | None = None
    # The marks of the texts that earlier readings made of it, by which its labels find it.
    formerly: str | None = None
    # What it shares with its copies, where that is not its id, and with its edited versions.
    sign: int | None = None
    slot: int | None = None
    # Its person, or else the number of a masked name, which tells rows apart and counts no one.
    writer: int | None = None

    # The rest is filled in when the record is placed in a unit.
    path: str = ""
    unit: str = ""
    ref: int = 0
    # "customer" or "author". A heading has no voice.
    voice: str | None = None
    # Whether the exports hold it more than once.
    is_copied: bool = False
    # The name of the wave in which it first arrived. It is known once the record is read back.
    wave: str | None = None
    # Its row in the store's table of records.
    row: int = 0

    # These two are filled in when it is read back to be counted or shown.
    labels: tuple[Label, ...] = ()
    # Its person, if they have other records too.
    regular: int | None = None

    @property
    def stances(self) -> dict[str, str]:
        """The stance of each of its themes as a whole. It is mixed where the subjects differ."""
        stances: dict[str, str] = {}
        for label in self.labels:
            stance = label.stance or "neutral"
            if stances.setdefault(label.theme, stance) != stance:
                stances[label.theme] = "mixed"
        return stances

    @property
    def source(self) -> Origin:
        return Origin(self.path, self.sheet, self.number)

    @property
    def is_voiced(self) -> bool:
        """Whether these are a customer's words, and not a note's, its author's or the company's."""
        return self.kind in ("record", "paragraph")
