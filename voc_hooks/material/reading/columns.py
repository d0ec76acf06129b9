"""How a table's columns are read, and the roles by which a user sees and corrects that.

`roles.understand` guesses a `Columns`, and `rows` and `row_records` apply it.
"""

from dataclasses import dataclass, field

from voc_hooks.material.reading.shapes import LINK, MARKUP, ColumnShape
from voc_hooks.store.records import FIELDS
from voc_hooks.store.records.selection import name_beside_field

# A column that is called `subject` keeps its name, and the field is then `@subject`.
_QUERY_FIELDS = tuple(name for name in FIELDS if name != "subject")
WORDS = ("text", "title", "body")
ROLES = (
    "text",
    "title",
    "note",
    "reply",
    "key",
    "id",
    "parent",
    "person",
    "date",
    "later_date",
    "likes",
    "rating",
    "subject",
    "attribute",
    "private",
    "ignore",
)

# A meaning is finer than a role. This is the role that a user is shown for each.
_ROLE_OF = {
    "text": "text",
    "title": "text",
    "body": "text",
    "reply": "text",
    "回复": "text",
    "key": "key",
    "other_key": "key",
    "sample": "key",
    "record": "id",
    "id": "id",
    "serial": "id",
    "parent": "parent",
    "person": "person",
    "name": "person",
    "date": "date",
    "later_date": "later_date",
    "likes": "likes",
    "note_likes": "likes",
    "rating": "rating",
    "subject": "subject",
    "link": "ignore",
    "picture": "ignore",
}
# The meanings that a user's role may stand for. No more columns than that can have the role.
MEANINGS_OF_ROLE = {
    "note": ("body", "title"),
    "key": ("key",),
    "id": ("record", "id"),
    "parent": ("parent",),
    "person": ("person", "name"),
    "date": ("date",),
    "later_date": ("later_date",),
    "likes": ("likes",),
    "rating": ("rating",),
    "subject": ("subject",),
}
_ALSO_ATTRIBUTES = (
    "keyword",
    "tags",
    "followers",
    "collects",
    "declared",
    "replies",
    "later_date",
    "rating",
    "side",
    "subject",
)


def column_name(name: str, index: int) -> str:
    """What the user calls a column. One with no name is `#3`."""
    return " ".join(name.split()) or f"#{index + 1}"


@dataclass
class Columns:
    """What each column of a table is. Every column is given by its index."""

    header: list[str]  # The names that they are judged by.
    shapes: list[ColumnShape]
    full_names: list[str]  # With the groups that they stand under.
    has_groups: bool = False  # The header has two rows.
    # The roles in which the reading overrules the guess.
    fixed: dict[int, str] = field(default_factory=dict)

    # The column of each meaning. "key" is whichever column says the unit.
    at: dict[str, int] = field(default_factory=dict)
    # Other columns that hold a customer's words.
    prose: list[int] = field(default_factory=list)
    # The user has said that these head the row's text. Their cells are put in front of it.
    titles: list[int] = field(default_factory=list)
    # The words whose day the "later_date" gives, such as a follow-up review.
    later_text: int | None = None
    # The company's words.
    replies: list[int] = field(default_factory=list)
    # Attributes that are known to be harmless, which a pack shows.
    shown: list[int] = field(default_factory=list)
    # Attributes that only a query gives.
    unshown: list[int] = field(default_factory=list)
    # These are empty in every row.
    unseen: list[int] = field(default_factory=list)
    private: list[int] = field(default_factory=list)
    # Attributes that are not known to be harmless, and whose role nobody has set. They are stored,
    # and are published only once their layout is confirmed. None of them is in `shown`.
    held_back: set[int] = field(default_factory=set)

    # These tell when a row was scraped. They are kept nowhere, and tell no row from another.
    stamps: set[int] = field(default_factory=set)
    # Their values show that they are not the date, the id or the words that they seem to be.
    ruled_out: set[int] = field(default_factory=set)

    unsure: set[int] = field(default_factory=set)
    # The user has given these their roles.
    given: set[int] = field(default_factory=set)
    # The question that a column is one option of.
    options: dict[int, str] = field(default_factory=dict)
    # The column that the user groups by.
    chosen: int | None = None

    # A note's comments, side by side in its row. Each has its columns by their meanings.
    wide: list[dict[str, int]] = field(default_factory=list)
    # A reply in columns of its own, beside its parent.
    beside: dict[str, int] = field(default_factory=dict)
    # A note's comments, all in one cell.
    listed: int | None = None
    # A note's comments, in a table of their own within its record.
    has_nested: bool = False

    has_notes: bool = False
    has_records: bool = False
    # Each column of words is a record of its own, under its question.
    has_answers: bool = False
    # Each cell of words is a whole conversation.
    has_dialogues: bool = False
    # Every row is the company's: these are its replies, in a table of their own.
    is_hosts: bool = False
    # Only a group's first row names its key, as when merged cells are saved as CSV.
    fills_down: bool = False
    month_first: bool | None = None
    # Where format 1 joined a row's answers or replies into one text, the columns that it joined.
    former_prose: list[int] | None = None

    @property
    def kind(self) -> str:
        if self.has_records:
            return "records"
        if self.has_notes:
            return "notes"
        return "reference"

    @property
    def holds_comments(self) -> bool:
        """Whether a row is a note together with all its comments."""
        return bool(self.wide) or self.listed is not None or self.has_nested

    @property
    def kept(self) -> list[int]:
        """Every attribute."""
        return sorted({*self.shown, *self.unshown, *self.of(*_ALSO_ATTRIBUTES)})

    @property
    def key_field(self) -> int | None:
        """The key's column, where a query can name it. Words and guessed links make no field."""
        index = self.at.get("key")
        if index is None or index in self.all_words:
            return None
        if self.shapes[index].kind == LINK and index not in self.given:
            return None
        return index

    @property
    def fields(self) -> list[int]:
        """The columns that a query can name: the attributes and the key."""
        indexes = [*self.kept, *self.unseen]
        if self.key_field is not None and self.key_field not in indexes:
            indexes.append(self.key_field)
        return indexes

    @property
    def stored(self) -> list[int]:
        """The attributes to store. A rating that is called `rating` is a query's field already."""
        found = []
        for index in self.fields:
            name = self.name(index).lower()
            if name not in _QUERY_FIELDS or self.at.get(name) != index:
                found.append(index)
        return found

    @property
    def words(self) -> list[int]:
        """The columns of words, with the main one first."""
        found = []
        if self.wide:
            found.append(self.wide[0]["text"])
        if self.listed is not None:
            found.append(self.listed)
        return found + self.of("text", "body") + self.prose + self.of("title")

    @property
    def joined(self) -> list[int]:
        """The columns of words, other than a title, where several make one record together."""
        if self.has_answers or self.has_notes or self.holds_comments or not self.has_records:
            return []
        texts = [index for index in self.words if index != self.at.get("title")]
        filled = [index for index in texts if self.shapes[index].filled]
        return filled if len(filled) > 1 else []

    @property
    def all_words(self) -> set[int]:
        """Every column that holds anyone's words."""
        comments = [each["text"] for each in (*self.wide, self.beside) if "text" in each]
        return {*self.words, *self.titles, *self.replies, *comments}

    @property
    def packed(self) -> list[int]:
        """The columns whose cells each hold a whole object, of which only the words are wanted."""
        indexes = self.words + self.replies
        return [i for i in indexes if self.shapes[i].kind == MARKUP and i != self.listed]

    def of(self, *meanings: str) -> list[int]:
        """The columns of those of these meanings that the table has."""
        return [self.at[meaning] for meaning in meanings if meaning in self.at]

    def has_any(self, *meanings: str) -> bool:
        return any(meaning in self.at for meaning in meanings)

    def free(self) -> list[int]:
        """The columns that have been given no use yet."""
        taken = {*self.fixed, *self.stamps, *self.words, *self.replies, *self.private}
        taken.update(self.shown, self.unshown, self.unseen)
        for by_meaning in (self.at, self.beside, *self.wide):
            taken.update(by_meaning.values())
        return [index for index in range(len(self.header)) if index not in taken]

    def assign(self, index: int, role: str, meaning: str | None) -> None:
        """Give a column a role. `meaning` is for a role that only so many columns can have."""
        if meaning:
            self.at[meaning] = index
        elif role == "text":
            self.prose.append(index)
            self.is_hosts = False
        elif role == "title":
            self.titles.append(index)
        elif role == "reply":
            self.replies.append(index)
        elif role == "private":
            self.private.append(index)
        elif role == "attribute" and self.shapes[index].is_wordy:
            self.shown.append(index)
        elif role == "attribute":
            self.unshown.append(index)

    def name(self, index: int) -> str:
        return column_name(self.full_names[index], index)

    def attribute_name(self, index: int) -> str:
        """What a query calls an attribute. A query's own fields keep their names."""
        name = self.options.get(index) or self.name(index)
        if name.lower() in _QUERY_FIELDS:
            return name_beside_field(name)
        return name

    def is_renamed(self, index: int) -> bool:
        """Whether this is an attribute whose own name a query takes for one of its fields."""
        name = self.options.get(index) or self.name(index)
        return name.lower() in _QUERY_FIELDS and index in self.stored

    def roles(self) -> list[str]:
        """The role of each column. Where one has two uses, the later step here wins."""
        roles = ["ignore"] * len(self.header)
        for index in (*self.shown, *self.unshown, *self.unseen):
            roles[index] = "attribute"
        for comment in (*self.wide, self.beside):
            for meaning, index in comment.items():
                roles[index] = _ROLE_OF.get(meaning, "ignore")
        for meaning, index in self.at.items():
            roles[index] = _ROLE_OF.get(meaning, "attribute")
        for index in self.words:
            roles[index] = "reply" if self.is_hosts else "text"
        if self.has_notes:
            for index in self.of("title", "body"):
                roles[index] = "note"
        for index in self.titles:
            roles[index] = "title"
        for index in self.replies:
            roles[index] = "reply"
        for index in self.private:
            roles[index] = "private"
        # A note that has no other key is known by its words.
        if "key" in self.at and self.at["key"] != self.at.get("body"):
            roles[self.at["key"]] = "key"
        return roles

    def worth_naming(self) -> list[str]:
        """The names that a pack gives under the file's. A survey's questions come later."""
        if self.has_answers:
            return []
        indexes = {*self.of("sample", *WORDS, "likes", "date", "rating"), *self.prose, *self.shown}
        return [self.header[index] for index in sorted(indexes) if self.header[index]]
