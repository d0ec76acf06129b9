"""What a file can hold. Readers give these, and know nothing of units or of what a column means."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import BinaryIO

# In a nested table, the column that holds the number of the row that it was nested in.
PARENT_ROW = "#parent"

# The speaker of a forwarded message, whose words are not its sender's own.
FORWARDED = "Forwarded"

# A row's number, as a spreadsheet shows it, and its cells. It is a plain pair, since a file may
# have millions and `marshal` writes nothing richer.
NumberedRow = tuple[int, list[str]]


@dataclass
class Table:
    """Every cell is text, and a row is as long as the header. Empty rows are left out."""

    sheet: str | None
    header: list[str]  # A column with no name has "".
    rows: Iterable[NumberedRow]  # Use them up before the next part.
    title: str = ""  # What stood above the header.
    is_nested: bool = False
    parent_sheet: str | None = None
    # The fields of its records whose lists follow as tables of their own.
    nested: list[str] = field(default_factory=list)
    broken_rows: list[int] = field(default_factory=list)  # Lines of a JSONL file that are not JSON.
    has_groups: bool = False  # Its header has two rows, so a name may be `group.name`.
    # Of a sheet or a CSV file: the rows that were taken for its title and header.
    top: list[NumberedRow] | None = None
    is_hidden: bool = False  # Its sheet is.


@dataclass(frozen=True, slots=True)
class Paragraph:
    number: int  # Its first line in a text file; else its place in the document, from 1.
    text: str
    level: int = 0  # From 1 for a heading.


@dataclass
class Document:
    paragraphs: list[Paragraph]


@dataclass(frozen=True, slots=True)
class Turn:
    """What one speaker said before another spoke; in a chat or a mailbox, one message."""

    number: int  # Of the paragraph where it starts.
    speaker: str  # As the file names them, or "".
    text: str
    time: str = ""  # As a quote cites it: `12:05`.
    date: str = ""  # As the file writes it.
    # All that it was made of, with the lines that give its name and time.
    paragraphs: tuple[str, ...] = ()
    # A chat app's export may also give these: its ids of the speaker, of the message and of the
    # one that it replies to, and the number of reactions.
    account: str = ""
    id: str = ""
    parent: str = ""
    likes: int | None = None


@dataclass
class Conversation:
    turns: list[Turn]
    # Headings, a subject, and other lines that no one spoke.
    context: list[Paragraph] = field(default_factory=list)
    notices: int = 0  # Messages of the app's own, and those with no words. They are left out.
    # The speakers who are no customers by the export's own word, such as bots.
    hosts: set[str] = field(default_factory=set)
    is_part: bool = False  # It is one day or one page of a longer chat.
    month_first: bool | None = None  # The order of its dates, where the format settles that.
    sheet: str | None = None  # The name of the JSON list that its turns are numbered in.


@dataclass
class Picture:
    """A picture inside a workbook or a document, or the image of a PDF page that has no text."""

    name: str
    data: bytes
    sheet: str | None = None
    number: int | None = None  # The row that it is in, or the paragraph that it follows.
    is_hidden: bool = False  # Its sheet is.


@dataclass
class Image:
    """The file is itself an image."""

    format: str  # By its bytes, in lower case: "jpeg", "png", "webp", "heif", …
    width: int  # As it is shown, after any EXIF rotation.
    height: int
    is_rotated: bool = False  # Its pixels are stored another way up than it is shown.


@dataclass
class InnerFile:
    """A member of an archive, or an attachment of a message."""

    name: str  # A relative path with forward slashes, which cannot leave the folder that it is in.
    stream: BinaryIO  # Use it up before the next part.


@dataclass
class Omission:
    """A piece of a file that is left out, while the rest is read."""

    kind: str  # "bad_pages", "embedded_files" or "hidden_sheets", as the messages name it.
    name: str


Part = Table | Document | Conversation | Picture | Image | InnerFile | Omission
