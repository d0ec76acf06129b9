"""Cut a pack's lines into pages."""

from collections.abc import Iterator
from dataclasses import dataclass

from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.store.material import Page
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json
from voc_hooks.wording import clip

# A page is at most 8,000 tokens on any tokenizer, with its heading. The host cuts a command's output at 30,000 bytes.
_PAGE_TOKENS = 6_800
_PAGE_BYTES = 26_000
_MARKS = ("reply", "count", "likes", "rating", "missing", "context", "host", "speaker")
_LINE_CHARACTERS = 1_800  # No text of this length costs more than a page.


@dataclass(slots=True)
class Line:
    text: str
    place: int | None = None  # Of the ref that it shows.
    marks: tuple[str, ...] = ()  # What the legend has to explain.
    images: tuple[str, ...] = ()


def cut(prefix: str, text: str) -> Iterator[str]:
    """A long text as several lines, each of which can start a page."""
    may_fit = len(text) <= _LINE_CHARACTERS * 2
    if len(text) <= _LINE_CHARACTERS or (may_fit and text_tokens(text, UNKNOWN) < _PAGE_TOKENS):
        yield f"{prefix}|{text}"
        return
    start = 0
    while start < len(text):
        end = start + _length_that_fits(text[start : start + _PAGE_BYTES])
        yield f"{prefix}{'…' if start else ''}|{text[start:end]}"
        start = end


def question_line(question: str) -> Line:
    return Line(f"## {clip(question, _LINE_CHARACTERS)}")


def pages_of(task: ActiveTask, unit_id: str, lines: list[Line]) -> list[Page]:
    pages = []
    for number, (own, tokens) in enumerate(_paginate(lines), 1):
        places = [line.place for line in own if line.place is not None]
        used = {mark for line in own for mark in line.marks}
        legend = " ".join(
            task.say(f"pack.legend_{name}") for name in ("ref", *filter(used.__contains__, _MARKS))
        )
        body = "\n".join(line.text for line in own)
        page = Page(
            unit=unit_id,
            number=number,
            text=f"{legend}\n{body}" if places else body,
            tokens=tokens + 60,
        )
        page.images = to_json([path for line in own for path in line.images])
        page.first_place, page.last_place = (places[0], places[-1]) if places else (0, -1)
        pages.append(page)
    return pages


def _paginate(lines: list[Line]) -> Iterator[tuple[list[Line], int]]:
    """Each page's lines and tokens. Estimating each line would be slow, so a page is filled by bytes, then checked."""
    sizes = [len(line.text.encode()) + 1 for line in lines]
    start, room = 0, _PAGE_BYTES
    while start < len(lines):
        end, size = start + 1, sizes[start]
        while end < len(lines) and size + sizes[end] <= room:
            size, end = size + sizes[end], end + 1
        tokens = text_tokens("\n".join(line.text for line in lines[start:end]), UNKNOWN)
        room = min(_PAGE_BYTES, int(0.98 * size * _PAGE_TOKENS / max(tokens, 1)))
        if tokens <= _PAGE_TOKENS or end == start + 1:
            yield lines[start:end], tokens
            start = end


def _length_that_fits(text: str) -> int:
    length = len(text)
    while (over := _pages_filled(text[:length])) > 1:
        length = int(0.97 * length / over)
    sentence_end = max(text.rfind(mark, length // 2, length) for mark in ("\n", "。", ". "))
    return sentence_end + 1 if length < len(text) and sentence_end > 0 else length


def _pages_filled(text: str) -> float:
    return max(text_tokens(text, UNKNOWN) / _PAGE_TOKENS, len(text.encode()) / _PAGE_BYTES)
