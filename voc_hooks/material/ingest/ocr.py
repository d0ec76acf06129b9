"""The text in an image, read offline by the optional `ocr` extra."""

from functools import cache
from importlib.util import find_spec
from typing import Any

from voc_hooks.errors import VocError
from voc_hooks.material.nameless import nameless
from voc_hooks.material.readers.failures import as_unreadable

_OVERLAP_LINES = 8


def is_installed() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def text_of(views: list[str]) -> str:
    """Of one picture, whose tiles overlap."""
    lines: list[str] = []
    for view in views:
        seen = lines[-_OVERLAP_LINES:]
        lines += [
            line
            for index, line in enumerate(recognise(view))
            if index >= _OVERLAP_LINES or line not in seen
        ]
    return "\n".join(map(nameless, lines))


def text_if_any(views: list[str]) -> str | None:
    """None where OCR fails, as when its libraries do not load. For work that can go on without it."""
    try:
        return text_of(views)
    except VocError:
        return None


def recognise(path: str) -> list[str]:
    """The lines, from the top. Give it a view: like Claude Code, the engine shrinks a long screenshot past reading."""
    from voc_hooks.material.readers.images import open_image

    with as_unreadable(), open(path, "rb") as file:
        # The classifier looks for upside-down lines, which screenshots do not have.
        result = _engine()(open_image(file).convert("RGB"), use_cls=False)
    if not getattr(result, "txts", None):
        return []
    pieces = [
        (min(y for _, y in box), max(y for _, y in box), min(x for x, _ in box), text.strip())
        for box, text in zip(result.boxes, result.txts, strict=True)
    ]
    return _lines([piece for piece in pieces if piece[3]])


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical"})


def _lines(pieces: list[tuple[float, float, float, str]]) -> list[str]:
    """Pieces (top, bottom, left, text) that stand side by side make one line."""
    lines: list[list[tuple[float, str]]] = []
    line_bottom = float("-inf")
    for top, bottom, left, text in sorted(pieces):
        if (top + bottom) / 2 > line_bottom:
            lines.append([])
            line_bottom = bottom
        lines[-1].append((left, text))
    return [" ".join(text for _, text in sorted(line)) for line in lines]
