"""What an image or a PDF costs in tokens, judged from a few small reads of the file."""

import os

from voc_hooks.budget.estimate import CLAUDE_3

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_HOST_EDGE = 2000  # Claude Code fits every image into a square of this size before sending it.
_PATCH = 28  # One token pays for a square of this many pixels.
# The longest edge, and the most tokens, that the API leaves an image.
_CLAUDE_3_EDGE = 1568
_CLAUDE_3_TOKENS = 1568
_MOST_TOKENS = 4784

_PAGE_TEXT_TOKENS = 3000  # Anthropic gives 1,500 to 3,000, and a page count does not say which.
_PAGE_PIXELS = (2550, 3300)  # US Letter at 300 dpi.

_JPEG_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_SCAN_MARKER = 0xDA
_MAX_JPEG_SEGMENTS = 2000

_PDF_END_BYTES = 1 << 19  # Writers put the page tree near the start or near the end.


def image_tokens(width: int, height: int, family: str) -> int:
    """What an image of this size costs once the host, and then the API, have shrunk it."""
    if width <= 0 or height <= 0:
        return 0
    long = max(width, height)
    short = min(width, height)
    edge = min(long, _HOST_EDGE)
    most_tokens = _MOST_TOKENS
    if family == CLAUDE_3:
        edge = min(edge, _CLAUDE_3_EDGE)
        most_tokens = _CLAUDE_3_TOKENS
    while True:
        tokens = _patches(edge) * _patches(round(edge * short / long))
        if tokens <= most_tokens:
            return tokens
        edge -= 1


def pdf_page_tokens(family: str) -> int:
    """What a full page costs: the model is given both its text and its image."""
    return _PAGE_TEXT_TOKENS + image_tokens(*_PAGE_PIXELS, family)


def _patches(pixels: int) -> int:
    return max(1, (pixels + _PATCH - 1) // _PATCH)


def image_size(path: str) -> tuple[int, int] | None:
    """The width and height of a PNG, JPEG, GIF or WebP file of any name, or else None."""
    if not os.path.isfile(path):  # Opening a named pipe would wait for a writer.
        return None
    try:
        with open(path, "rb") as file:
            width, height = _header_size(file)
    except (OSError, ValueError):
        return None
    if not width or not height:
        return None
    return width, height


def _header_size(file: "BinaryIO") -> tuple[int, int]:
    head = file.read(30)
    if head.startswith(b"\x89PNG\r\n\x1a\n") and head[12:16] == b"IHDR":
        return _big_endian(head, 16, 4), _big_endian(head, 20, 4)
    if head.startswith((b"GIF87a", b"GIF89a")):
        return _little_endian(head, 6, 2), _little_endian(head, 8, 2)
    if head.startswith(b"RIFF") and head[8:12] == b"WEBP":
        return _webp_size(head)
    if head.startswith(b"\xff\xd8\xff"):
        return _jpeg_size(file)
    raise ValueError("not an image")


def _webp_size(head: bytes) -> tuple[int, int]:
    form = head[12:16]
    if form == b"VP8 ":  # Lossy: the top two bits of each number are a scale.
        return _little_endian(head, 26, 2) & 0x3FFF, _little_endian(head, 28, 2) & 0x3FFF
    if form == b"VP8L":  # Lossless: two numbers of 14 bits.
        bits = _little_endian(head, 21, 4)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    if form == b"VP8X":  # Extended.
        return _little_endian(head, 24, 3) + 1, _little_endian(head, 27, 3) + 1
    raise ValueError("unknown form of WebP")


def _jpeg_size(file: "BinaryIO") -> tuple[int, int]:
    """The width and height in a JPEG's frame header.

    Step from segment to segment, since a search would find the frame of the EXIF thumbnail.
    """
    position = 2
    for _ in range(_MAX_JPEG_SEGMENTS):
        file.seek(position)
        segment = file.read(9)
        marker = _big_endian(segment, 1, 1)
        if segment[0] != 0xFF or marker in (0x00, 0xFF):  # Padding between segments.
            position += 1
        elif marker in _JPEG_FRAME_MARKERS:
            return _big_endian(segment, 7, 2), _big_endian(segment, 5, 2)
        elif marker == _JPEG_SCAN_MARKER:
            break
        else:
            position += 2 + _big_endian(segment, 2, 2)
    raise ValueError("no frame header")


def _big_endian(data: bytes, start: int, length: int) -> int:
    return int.from_bytes(_field(data, start, length), "big")


def _little_endian(data: bytes, start: int, length: int) -> int:
    return int.from_bytes(_field(data, start, length), "little")


def _field(data: bytes, start: int, length: int) -> bytes:
    if len(data) < start + length:
        raise ValueError("truncated")
    return data[start : start + length]


def pdf_pages(path: str) -> int | None:
    """The number of pages, or None if the file is no PDF or has its page tree compressed.

    Where earlier revisions or attached PDFs give several counts, this is the largest.
    """
    import re

    if not os.path.isfile(path):
        return None
    try:
        data = _both_ends(path)
    except OSError:
        return None
    if b"%PDF-" not in data[:1024]:
        return None
    objects = data.split(b"endobj")
    counts = []
    for pdf_object in objects:
        is_root = re.search(rb"/Type\s*/Pages\b", pdf_object) and b"/Parent" not in pdf_object
        if is_root:  # In `/Count 12 0 R` the number is a reference, and no count.
            counts += re.findall(rb"/Count\s+(\d{1,9})\s*[/>]", pdf_object)
    if b"/Linearized" in data[:1024]:
        counts += re.findall(rb"/N\s+(\d{1,9})", objects[0])
    return max(map(int, counts), default=0) or None


def _both_ends(path: str) -> bytes:
    with open(path, "rb") as file:
        head = file.read(_PDF_END_BYTES)
        file.seek(max(len(head), os.path.getsize(path) - _PDF_END_BYTES))
        return head + file.read(_PDF_END_BYTES)
