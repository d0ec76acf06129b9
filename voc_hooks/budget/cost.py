"""What a Read, a tool's result or a piece of a message adds to a request."""

from __future__ import annotations

import os
from itertools import islice

from voc_hooks import fastjson
from voc_hooks.budget.estimate import text_tokens
from voc_hooks.budget.transcript import blocks_of
from voc_hooks.tool_names import EDITING_TOOLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json

_LINE_NUMBER_TOKENS = 3
_HOST_READ_TOKENS = 25_000  # The host's caps on one Read. `allow_large` lifts both.
_HOST_READ_BYTES = 256 * 1024
_HOST_IMAGE_BYTES = 3_750_000  # It compresses an image to this size or less.
_HOST_PREVIEW_CHARACTERS = 2_500  # What the model gets of an output that the host saved to a file.
_MAX_MEASURED_BYTES = 1 << 23  # More than any window holds.
_LARGEST_IMAGE = (2000, 2000)
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_TEXT_SUFFIXES = (".txt", ".csv", ".tsv", ".md")
_BYTES_PER_PDF_PAGE = 50_000  # For a PDF that hides its page count.


class Cost:
    def __init__(
        self, kind: str = "text", tokens: int = 0, *, images: int = 0, size: int = 0, parts: int = 1
    ) -> None:
        self.kind = kind  # "text", "image" or "pdf".
        self.tokens = tokens
        self.images = images
        self.bytes = size  # Of attachments. Text is too small to matter before its tokens do.
        self.parts = parts  # The lines or pages that a Read could ask for fewer of.


def of_read(path: str, arguments: Json, family: str, *, capped: bool) -> Cost:
    """What a Read with these arguments will cost.

    `capped` says that the host can count tokens, which it must do to hold a Read to its cap.
    """
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return Cost()
    size = os.path.getsize(path)
    if path.lower().endswith(_IMAGE_SUFFIXES):
        return of_image(path, family)
    if path.lower().endswith(".pdf"):
        return _of_pdf(path, size, str(arguments.get("pages") or ""), family)
    skipped_lines = max(0, _whole_number(arguments.get("offset")) - 1)
    limit = _whole_number(arguments.get("limit"))
    cost = _of_lines(path, skipped_lines, limit, family)
    if arguments.get("allow_large"):
        return cost
    is_cut_by_size = size > _HOST_READ_BYTES and not limit
    if (capped or is_cut_by_size) and cost.tokens > _HOST_READ_TOKENS:
        cost.parts = round(cost.parts * _HOST_READ_TOKENS / cost.tokens)
        cost.tokens = _HOST_READ_TOKENS
    return cost


def of_result(tool: str, response: object, family: str) -> Cost | None:
    """What the model gets of a result, or None where its reservation is the better figure."""
    if not isinstance(response, dict):
        return of_content(response, family)
    if tool == "Read" and isinstance(response.get("file"), dict):
        return _of_file_read(str(response.get("type")), response["file"], family)
    if tool in EDITING_TOOLS:  # The hook gets the whole file, the model one line.
        return Cost()
    if "stdout" in response:
        output = f"{response['stdout']}{response.get('stderr', '')}"
        if "persistedOutputPath" in response:
            output = output[:_HOST_PREVIEW_CHARACTERS]
        return of_content(output, family)
    if isinstance(response.get("content"), list):  # An agent's answer.
        return of_content(response["content"], family)
    # An agent's launch repeats its prompt to the hook, but not to the model.
    without_prompt = response | {"prompt": None}
    return of_content(fastjson.dumps(without_prompt), family)


def of_content(content: object, family: str) -> Cost:
    """What a message's content costs, as the API takes it."""
    cost = Cost()
    for block in blocks_of(content):
        if block.get("type") in ("image", "document"):
            from voc_hooks.budget import media

            cost.kind = "image"
            cost.tokens += media.image_tokens(*_LARGEST_IMAGE, family)
            cost.images += 1
            cost.bytes += _attached_bytes(block)
        else:
            cost.tokens += text_tokens(_words_of(block), family)
    return cost


def _attached_bytes(block: Json) -> int:
    """The API has the data in a `source`, and an MCP result has it in the block itself."""
    source = block.get("source")
    if not isinstance(source, dict):
        source = block
    return len(str(source.get("data", "")))


def _words_of(block: Json) -> str:
    """The text that a block is priced by: its words, or else its JSON."""
    words = block.get("text") or block.get("thinking")
    if words:
        return str(words)
    return fastjson.dumps(block.get("input", block))


def _of_file_read(kind: str, file: Json, family: str) -> Cost | None:
    """What the file in a Read's result costs, or None where the result does not show that."""
    if kind == "text":
        text = str(file.get("content", ""))
        lines = text.count("\n") + 1
        return Cost(tokens=text_tokens(text, family) + _LINE_NUMBER_TOKENS * lines)
    sizes = file.get("dimensions")
    if kind != "image" or not isinstance(sizes, dict):
        return None
    from voc_hooks.budget import media

    tokens = media.image_tokens(sizes.get("displayWidth", 0), sizes.get("displayHeight", 0), family)
    if not tokens:
        return None
    return Cost("image", tokens, images=1, size=len(file.get("base64", "")))


def _of_lines(path: str, skipped_lines: int, limit: int, family: str) -> Cost:
    """What these lines of a text file cost. A `limit` of 0 means all the rest."""
    with open(path, "rb") as file:
        if b"\0" in file.read(512) and not path.lower().endswith(_TEXT_SUFFIXES):
            return Cost()  # The host refuses a binary file.
        file.seek(0)
        next(islice(file, skipped_lines, skipped_lines), None)  # This passes over so many lines.
        data = file.read(_MAX_MEASURED_BYTES)
    if limit:
        data = b"\n".join(data.split(b"\n", limit)[:limit])
    lines = data.count(b"\n") + 1
    return Cost(tokens=text_tokens(data, family) + _LINE_NUMBER_TOKENS * lines, parts=lines)


def of_image(path: str, family: str) -> Cost:
    from voc_hooks.budget import media

    width, height = media.image_size(path) or _LARGEST_IMAGE
    tokens = media.image_tokens(width, height, family)
    size = min(os.path.getsize(path), _HOST_IMAGE_BYTES)
    return Cost("image", tokens, images=1, size=_base64_size(size))


def _of_pdf(path: str, size: int, wanted: str, family: str) -> Cost:
    """What the `wanted` pages of a PDF of `size` bytes cost. Each page counts as an image."""
    from voc_hooks.budget import media

    total = media.pdf_pages(path) or 1 + size // _BYTES_PER_PDF_PAGE
    pages = _count_pages(wanted, total)
    share = min(pages, total) / total
    tokens = pages * media.pdf_page_tokens(family)
    return Cost("pdf", tokens, images=pages, size=_base64_size(round(size * share)), parts=pages)


def _count_pages(wanted: str, total: int) -> int:
    """How many pages a Read asks for with "3-7", "3-", "1,4" or nothing."""
    if not wanted:
        return total
    if "-" not in wanted:
        return wanted.count(",") + 1
    first, _, last = wanted.partition("-")
    last_page = _whole_number(last) or total
    return max(1, last_page - _whole_number(first) + 1)


def _base64_size(size: int) -> int:
    return size * 4 // 3


def _whole_number(value: object) -> int:
    text = str(value).strip()
    return min(int(text), 1 << 40) if text.isdecimal() else 0
