"""Cut a pack's lines into pages."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.printable import one_line
from voc_hooks.store.material import Page
from voc_hooks.store.refs import Ref
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json
from voc_hooks.wording import clip

# With its heading, a page is at most 8,000 tokens on any tokenizer.
_PAGE_TOKENS = 6_800
# The host cuts a command's output at 30,000 bytes.
_PAGE_BYTES = 26_000
# A page's heading and legend.
_FRAME_TOKENS = 60
# A page is filled to this share, so that the first try nearly always fits.
_FILL = 0.98
# No text of this length costs more than a page.
_LINE_CHARACTERS = 1_800
_LEGEND = ("reply", "count", "likes", "rating", "missing", "context", "host", "speaker")


@dataclass(slots=True)
class PackLine:
    text: str
    place: int | None = None  # Of the ref that it shows.
    legend: Sequence[str] = ()  # What the page's legend has to explain.
    images: Sequence[str] = ()

    def __post_init__(self) -> None:
        # After a line break, a comment or a file's name could pass for another line of the pack.
        self.text = one_line(self.text)


class PackSize(NamedTuple):
    pages: int
    tokens: int


def ref_lines(ref: Ref) -> list[str]:
    """A ref as a pack shows it, such as `>12 ♥7|Too dear`."""
    prefix = f">{ref.number}" if ref.parent else str(ref.number)
    if ref.marks:
        prefix = f"{prefix} {ref.marks}"
    return cut(prefix, ref.text)


def cut(prefix: str, text: str) -> list[str]:
    """`prefix|text` as one line, or as several where the text is too long for a page."""
    if len(text) <= _LINE_CHARACTERS:
        return [f"{prefix}|{text}"]
    if len(text) <= _LINE_CHARACTERS * 2 and text_tokens(text, UNKNOWN) < _PAGE_TOKENS:
        return [f"{prefix}|{text}"]
    lines = []
    start = 0
    while start < len(text):
        end = start + _length_that_fits(text[start : start + _PAGE_BYTES])
        goes_on = "…" if start else ""
        lines.append(f"{prefix}{goes_on}|{text[start:end]}")
        start = end
    return lines


def question_line(question: str) -> PackLine:
    return PackLine(f"## {clip(question, _LINE_CHARACTERS)}")


def size_of(text: str) -> PackSize:
    """The size that these lines will have as pages. One page is exact, and more are estimated."""
    tokens = text_tokens(text, UNKNOWN)
    size = len(text.encode()) + 1
    pages = 1
    if tokens > _PAGE_TOKENS or size > _PAGE_BYTES:
        pages = math.ceil(max(tokens / (_FILL * _PAGE_TOKENS), size / _PAGE_BYTES))
    return PackSize(pages, tokens + pages * _FRAME_TOKENS)


def pages_of(task: ActiveTask, unit_id: str, lines: list[PackLine]) -> list[Page]:
    """The pages that these lines fill, each with a legend for the marks that it shows."""
    pages = []
    for number, (own, tokens) in enumerate(_paginate(lines), 1):
        page = Page(
            unit=unit_id,
            number=number,
            text="\n".join(line.text for line in own),
            tokens=tokens + _FRAME_TOKENS,
            images=to_json([path for line in own for path in line.images]),
            first_place=0,
            last_place=-1,
        )
        places = [line.place for line in own if line.place is not None]
        if places:
            page.text = f"{_legend(task, own)}\n{page.text}"
            page.first_place = places[0]
            page.last_place = places[-1]
        pages.append(page)
    return pages


def _legend(task: ActiveTask, lines: list[PackLine]) -> str:
    used = {name for line in lines for name in line.legend}
    names = ["ref"] + [name for name in _LEGEND if name in used]
    return " ".join(task.say(f"pack.legend_{name}") for name in names)


def _paginate(lines: list[PackLine]) -> Iterator[tuple[list[PackLine], int]]:
    """Each page's lines and tokens.

    Estimating each line would be slow. So a page is filled by bytes and then checked, and what it
    cost tells how many bytes the next try may take.
    """
    sizes = [len(line.text.encode()) + 1 for line in lines]
    start = 0
    room = _PAGE_BYTES
    while start < len(lines):
        end = start + 1
        size = sizes[start]
        while end < len(lines) and size + sizes[end] <= room:
            size += sizes[end]
            end += 1
        tokens = text_tokens("\n".join(line.text for line in lines[start:end]), UNKNOWN)
        room = min(_PAGE_BYTES, int(_FILL * size * _PAGE_TOKENS / max(tokens, 1)))
        if tokens <= _PAGE_TOKENS or end == start + 1:
            yield lines[start:end], tokens
            start = end


def _length_that_fits(text: str) -> int:
    """How much of the text a page can hold, up to the end of a sentence where there is one."""
    length = len(text)
    filled = _pages_filled(text)
    while filled > 1:
        length = int(0.97 * length / filled)
        filled = _pages_filled(text[:length])
    sentence_end = max(text.rfind(mark, length // 2, length) for mark in ("\n", "。", ". "))
    if length < len(text) and sentence_end > 0:
        return sentence_end + 1
    return length


def _pages_filled(text: str) -> float:
    return max(text_tokens(text, UNKNOWN) / _PAGE_TOKENS, len(text.encode()) / _PAGE_BYTES)
