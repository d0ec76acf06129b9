"""What something adds to a request: a Read before it runs, a tool's result, or a piece of a message."""

from __future__ import annotations

import os
from itertools import islice

from voc_hooks import fastjson
from voc_hooks.budget.transcript import blocks_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json

CALL_TOKENS = 60  # A call and the wrapping of its result.
EDITING_TOOLS = ("Edit", "MultiEdit", "NotebookEdit", "Write")

_LINE_NUMBER_TOKENS = 3
_HOST_READ_TOKENS = 25_000  # The host's caps on one Read. `allow_large` lifts both.
_HOST_READ_BYTES = 256 * 1024
_HOST_IMAGE_BYTES = 3_750_000  # It compresses an image to this size or less.
_HOST_PREVIEW_CHARACTERS = 2_500  # What the model gets of an output that the host saved to a file.
_MAX_MEASURED_BYTES = 1 << 23  # More than any window holds.
_LARGEST_IMAGE = (2000, 2000)
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_BYTES_PER_PDF_PAGE = 50_000  # For a PDF that hides its page count.


class Cost:
    __slots__ = ("bytes", "images", "kind", "parts", "tokens")

    def __init__(
        self, kind: str = "text", tokens: int = 0, *, images: int = 0, size: int = 0, parts: int = 1
    ) -> None:
        self.kind = kind  # "text", "image" or "pdf".
        self.tokens = tokens
        self.images = images
        self.bytes = size  # Of attachments. Text is too small to matter before its tokens do.
        self.parts = parts  # The lines or pages that a Read could ask for fewer of.


def of_read(path: str, arguments: Json, family: str, *, capped: bool) -> Cost:
    """`capped` says that the host can count tokens, which it needs to do to hold a Read to its cap."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return Cost()
    size = os.path.getsize(path)
    if path.lower().endswith(_IMAGE_SUFFIXES):
        return of_image(path, family)
    if path.lower().endswith(".pdf"):
        return _of_pdf(path, size, str(arguments.get("pages") or ""), family)
    offset, limit = _whole_number(arguments.get("offset")), _whole_number(arguments.get("limit"))
    cost = _of_lines(path, max(0, offset - 1), limit, family)
    if not arguments.get("allow_large") and (capped or (size > _HOST_READ_BYTES and not limit)):
        share = min(1.0, _HOST_READ_TOKENS / max(cost.tokens, 1))
        cost.tokens, cost.parts = round(cost.tokens * share), round(cost.parts * share)
    return cost


def of_result(tool: str, response: object, family: str) -> Cost | None:
    """None for an image or a PDF that was read: what was reserved from its file is the better figure."""
    if isinstance(response, dict):
        if tool == "Read" and isinstance(file := response.get("file"), dict):
            return _of_file_read(str(response.get("type")), file, family)
        if tool in EDITING_TOOLS:  # The hook gets the whole file, the model one line.
            return Cost()
        if "stdout" in response:
            output = f"{response['stdout']}{response.get('stderr', '')}"
            return of_content(
                output[:_HOST_PREVIEW_CHARACTERS] if "persistedOutputPath" in response else output,
                family,
            )
        if isinstance(response.get("content"), list):  # An agent's answer.
            return of_content(response["content"], family)
        # An agent's launch repeats its prompt to the hook, but not to the model.
        return Cost(tokens=_tokens(fastjson.dumps(response | {"prompt": None}), family))
    return of_content(response, family)


def of_content(content: object, family: str) -> Cost:
    """A message's content, as the API takes it."""
    cost = Cost()
    for block in blocks_of(content):
        if block.get("type") in ("image", "document"):
            from voc_hooks.budget import media

            source = block.get("source")
            cost.kind = "image"
            cost.tokens += media.image_tokens(*_LARGEST_IMAGE, family)
            cost.images += 1
            cost.bytes += len(str((source if isinstance(source, dict) else block).get("data", "")))
        else:
            text = (
                block.get("text")
                or block.get("thinking")
                or fastjson.dumps(block.get("input", block))
            )
            cost.tokens += _tokens(str(text), family)
    return cost


def _of_file_read(kind: str, file: Json, family: str) -> Cost | None:
    if kind == "text":
        text = str(file.get("content", ""))
        return Cost(tokens=_tokens(text, family) + _LINE_NUMBER_TOKENS * (text.count("\n") + 1))
    sizes = file.get("dimensions")
    if kind != "image" or not isinstance(sizes, dict):
        return None
    from voc_hooks.budget import media

    tokens = media.image_tokens(sizes.get("displayWidth", 0), sizes.get("displayHeight", 0), family)
    return Cost("image", tokens, images=1, size=len(file.get("base64", ""))) if tokens else None


def _of_lines(path: str, skip: int, limit: int, family: str) -> Cost:
    with open(path, "rb") as file:
        if b"\0" in file.read(512) and not path.lower().endswith((".txt", ".csv", ".tsv", ".md")):
            return Cost()  # The host refuses a binary file.
        file.seek(0)
        next(islice(file, skip, skip), None)
        data = file.read(_MAX_MEASURED_BYTES)
    if limit:
        data = b"\n".join(data.split(b"\n", limit)[:limit])
    lines = data.count(b"\n") + 1
    return Cost(tokens=_tokens(data, family) + _LINE_NUMBER_TOKENS * lines, parts=lines)


def of_image(path: str, family: str) -> Cost:
    from voc_hooks.budget import media

    tokens = media.image_tokens(*(media.image_size(path) or _LARGEST_IMAGE), family)
    return Cost(
        "image", tokens, images=1, size=_base64_size(min(os.path.getsize(path), _HOST_IMAGE_BYTES))
    )


def _of_pdf(path: str, size: int, wanted: str, family: str) -> Cost:
    from voc_hooks.budget import media

    total = media.pdf_pages(path) or 1 + size // _BYTES_PER_PDF_PAGE
    first, dash, last = wanted.partition("-")
    pages = total
    if wanted:
        pages = (
            max(1, (_whole_number(last) or total) - _whole_number(first) + 1)
            if dash
            else wanted.count(",") + 1
        )
    share = min(pages, total) / total
    tokens = pages * media.pdf_page_tokens(family)
    return Cost("pdf", tokens, images=pages, size=_base64_size(round(size * share)), parts=pages)


def _tokens(text: str | bytes, family: str) -> int:
    from voc_hooks.budget.estimate import (
        text_tokens,
    )  # Its tables are costly, and a Stop has nothing to estimate.

    return text_tokens(text, family)


def _base64_size(size: int) -> int:
    return size * 4 // 3


def _whole_number(value: object) -> int:
    text = str(value).strip()
    return min(int(text), 1 << 40) if text.isdecimal() else 0
