"""The slides of a deck, as plain data. They say nothing of places, sizes or colours.

`notes` are the speaker's. They hold the whole of every text that a slide may have to shorten.
"""

from dataclasses import dataclass, field

from voc_hooks.report.model.exhibit import Exhibit


@dataclass(frozen=True)
class CoverSlide:
    title: str
    question: str
    byline: str
    notes: list[str]


@dataclass(frozen=True)
class DividerSlide:
    title: str
    contents: str  # What follows it.


@dataclass(frozen=True)
class NumberedLine:
    number: str  # Such as "2", or "2.1" for a step of that action.
    text: str
    label: str = ""  # What it is about.


@dataclass(frozen=True)
class SummarySlide:
    """Numbered lines: the claims under the answer, or the actions, or the open questions."""

    title: str  # The answer's first sentence takes its place, where that fits.
    answer: str
    lines: list[NumberedLine]
    cautions: list[str]
    notes: list[str]
    questions: list[str] = field(default_factory=list)  # They close the slide.
    lists_claims: bool = False  # Each is then shown as the title of its finding's slide.
    lists_actions: bool = False  # The steps of a long one then follow the list.


@dataclass(frozen=True)
class SlideQuote:
    text: str
    said_by: str


@dataclass(frozen=True)
class FindingSlide:
    title: str
    topic: str  # Its number, theme and stance.
    stance: str
    figure: str  # A share, or a count of records. It is "" where a share would mislead.
    sizes: list[str]  # The first says what the figure is.
    effect: str  # How those who hold it score.
    chart: Exhibit | None
    quote: SlideQuote | None
    action: str
    cautions: list[str]
    notes: list[str]


@dataclass(frozen=True)
class ExhibitSlide:
    title: str
    exhibit: Exhibit
    remarks: list[str]  # They say how to read it, so none may be left to the notes.
    notes: list[str]


@dataclass(frozen=True)
class KeyNumber:
    number: int
    label: str


@dataclass(frozen=True)
class ListSlide:
    title: str
    lines: list[str]
    notes: list[str] = field(default_factory=list)
    numbers: list[KeyNumber] = field(default_factory=list)


DeckSlide = CoverSlide | DividerSlide | SummarySlide | FindingSlide | ExhibitSlide | ListSlide
