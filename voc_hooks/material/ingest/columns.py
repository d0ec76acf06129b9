"""How a table's columns are read, and the roles by which a user sees and corrects that."""

from dataclasses import dataclass, field

from voc_hooks.material.ingest.shapes import MARKUP, Shape

WORDS = ("text", "title", "body")
ROLES = (
    "text",
    "reply",
    "key",
    "id",
    "parent",
    "person",
    "date",
    "likes",
    "rating",
    "attribute",
    "private",
    "ignore",
)

_ROLE_OF = {
    **dict.fromkeys(WORDS, "text"),
    **dict.fromkeys(("key", "other_key", "sample"), "key"),
    **dict.fromkeys(("record", "id", "serial"), "id"),
    **dict.fromkeys(("person", "name"), "person"),
    **dict.fromkeys(("likes", "note_likes"), "likes"),
    **dict.fromkeys(("link", "picture"), "ignore"),
    **{meaning: meaning for meaning in ("parent", "date", "rating")},
    "回复": "text",
    "reply": "text",
}
_ALSO_ATTRIBUTES = (
    "keyword",
    "tags",
    "followers",
    "collects",
    "declared",
    "replies",
    "rating",
    "side",
)


@dataclass
class Columns:
    """Each column is given by its index."""

    header: list[str]  # The names that they are judged by.
    shapes: list[Shape]
    full_names: list[str]  # With the groups that they stand under.
    at: dict[str, int] = field(
        default_factory=dict
    )  # By meaning. "key" is whichever column says the unit.
    prose: list[int] = field(default_factory=list)  # Other columns that hold a customer's words.
    replies: list[int] = field(default_factory=list)  # The company's words.
    shown: list[int] = field(
        default_factory=list
    )  # Attributes that are known to be harmless, for a pack.
    unshown: list[int] = field(default_factory=list)  # Attributes that only a query gives.
    unseen: list[int] = field(
        default_factory=list
    )  # Empty in the sample, though later rows may hold words.
    private: list[int] = field(default_factory=list)
    unsure: set[int] = field(default_factory=set)
    given: set[int] = field(default_factory=set)  # Their roles are the user's.
    options: dict[int, str] = field(
        default_factory=dict
    )  # The question that a column is one option of.
    chosen: int | None = None  # The column that the user groups by.
    wide: list[dict[str, int]] = field(
        default_factory=list
    )  # A note's comments, side by side in its row.
    beside: dict[str, int] = field(
        default_factory=dict
    )  # A reply in columns of its own, beside its parent.
    listed: int | None = None  # A note's comments, all in one cell.
    has_nested: bool = False  # A note's comments, in a table of their own within its record.
    has_notes: bool = False
    has_records: bool = False
    has_answers: bool = False  # Each column of words is a record of its own, under its question.
    has_dialogues: bool = False  # Each cell of words is a whole conversation.
    is_hosts: bool = False  # Every row is the company's: its replies, in a table of their own.
    fills_down: bool = (
        False  # Only a group's first row names its key, as when merged cells are saved as CSV.
    )
    month_first: bool | None = None
    formerly: list[list[int]] = field(
        default_factory=list
    )  # The `prose` of other readings, whose labels it inherits.

    @property
    def kind(self) -> str:
        return "records" if self.has_records else "notes" if self.has_notes else "reference"

    @property
    def holds_comments(self) -> bool:
        """Whether a row is a note together with all its comments."""
        return bool(self.wide) or self.listed is not None or self.has_nested

    @property
    def kept(self) -> list[int]:
        """Every attribute."""
        known = [self.at[meaning] for meaning in _ALSO_ATTRIBUTES if meaning in self.at]
        return sorted({*self.shown, *self.unshown, *known})

    @property
    def words(self) -> list[int]:
        """The main one first."""
        found = [comment["text"] for comment in self.wide[:1]] + (
            [] if self.listed is None else [self.listed]
        )
        found += [self.at[name] for name in ("text", "body") if name in self.at] + self.prose
        return found + ([self.at["title"]] if "title" in self.at else [])

    @property
    def packed(self) -> list[int]:
        """Columns whose words are one field of a record in the cell."""
        indexes = (*self.words, *self.replies)
        return [
            index for index in indexes if self.shapes[index].kind == MARKUP and index != self.listed
        ]

    def taken(self) -> set[int]:
        groups = (self.at, self.beside, *self.wide)
        lists = (
            self.prose,
            self.replies,
            self.shown,
            self.unshown,
            self.unseen,
            self.private,
            self.words,
        )
        return {index for group in groups for index in group.values()} | {
            index for each in lists for index in each
        }

    def name(self, index: int) -> str:
        return " ".join(self.full_names[index].split()) or f"#{index + 1}"

    def roles(self) -> list[str]:
        roles = dict.fromkeys((*self.shown, *self.unshown, *self.unseen), "attribute")
        for group in (*self.wide, self.beside):
            roles |= {index: _ROLE_OF.get(meaning, "ignore") for meaning, index in group.items()}
        roles |= {index: _ROLE_OF.get(meaning, "attribute") for meaning, index in self.at.items()}
        roles |= dict.fromkeys(self.words, "reply" if self.is_hosts else "text") | dict.fromkeys(
            self.replies, "reply"
        )
        roles |= dict.fromkeys(self.private, "private") | (
            {self.at["key"]: "key"} if "key" in self.at else {}
        )
        return [roles.get(index, "ignore") for index in range(len(self.header))]

    def worth_naming(self) -> list[str]:
        """In a pack."""
        meanings = ("sample", *WORDS, "likes", "date", "rating")
        indexes = {
            *(self.at[name] for name in meanings if name in self.at),
            *self.prose,
            *self.shown,
        }
        return (
            []
            if self.has_answers
            else [self.header[index] for index in sorted(indexes) if self.header[index]]
        )
