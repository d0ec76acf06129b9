"""A ref, as the material's database keeps it. Hooks never need one, so it is apart from that."""

from dataclasses import dataclass


@dataclass(slots=True, eq=False)
class Ref:
    """One text of a pack, under its number."""

    text: str
    # What sets it apart from other refs with this text: the voice, the rating or the question.
    variant: str
    number: int = 0
    # Its position in the pack. A late text has a high number, but may stand anywhere.
    place: int = 0
    # What a pack shows between the number and the text, such as `×3 ♥12`.
    marks: str | None = None
    # The number of the ref that it replies to.
    parent: int | None = None
