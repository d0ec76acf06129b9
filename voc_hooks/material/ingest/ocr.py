"""The text in an image, read offline by the optional `ocr` extra."""

from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from voc_hooks.errors import VocError
from voc_hooks.material.nameless import nameless
from voc_hooks.material.readers.failures import as_unreadable

_OVERLAP_LINES = 8


class _TextBox(NamedTuple):
    top: float
    bottom: float
    left: float
    text: str


def is_installed() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def text_of(views: list[str]) -> str:
    """The text of one picture. Its tiles overlap, so lines at their borders are given once."""
    lines: list[str] = []
    for view in views:
        seen = lines[-_OVERLAP_LINES:]
        for index, line in enumerate(recognise(view)):
            if index >= _OVERLAP_LINES or line not in seen:
                lines.append(line)
    return "\n".join(map(nameless, lines))


def text_if_any(views: list[str]) -> str | None:
    """The text, or None where OCR fails. This is for work that can go on without it."""
    try:
        return text_of(views)
    except VocError:
        return None


def recognise(path: str) -> list[str]:
    """The lines of a view, from the top. The engine would shrink a whole long screenshot."""
    from voc_hooks.material.readers.images import open_image

    with as_unreadable(), open(path, "rb") as file:
        # The classifier looks for upside-down lines, which screenshots do not have.
        result = _engine()(open_image(file).convert("RGB"), use_cls=False)
    if not getattr(result, "txts", None):
        return []
    found = []
    for corners, text in zip(result.boxes, result.txts, strict=True):
        xs, ys = zip(*corners, strict=True)
        if text.strip():
            found.append(_TextBox(min(ys), max(ys), min(xs), text.strip()))
    return _lines(found)


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical"})


def _lines(boxes: list[_TextBox]) -> list[str]:
    """Join the boxes that stand side by side into one line."""
    lines: list[list[_TextBox]] = []
    for box in sorted(boxes):
        middle = (box.top + box.bottom) / 2
        if not lines or middle > lines[-1][0].bottom:
            lines.append([])
        lines[-1].append(box)
    for line in lines:
        line.sort(key=lambda box: box.left)
    return [" ".join(box.text for box in line) for line in lines]
