"""Copies of an image that Claude Code can show, upright and legible."""

import hashlib
import math
import os
from typing import TYPE_CHECKING

from voc_hooks.material.readers.failures import as_unreadable
from voc_hooks.material.readers.formats import suffix_of
from voc_hooks.material.readers.parts import Image

if TYPE_CHECKING:
    import PIL.Image

_HOST_EDGE = 2000  # Claude Code fits every image into a square of this size.
_HOST_FORMATS = {"png", "jpeg", "gif", "webp"}
_HOST_SUFFIXES = {"png", "jpg", "jpeg", "gif", "webp"}

_TILE_LENGTH = 2850  # Shrunk to 70%, at which a desktop's small print can still be read.
_NARROW = 720  # A screenshot narrower than this has no pixels to spare.
_LONG_RATIO = 2.5  # Above the tallest phone screen.
_DESKTOP_WIDTH = 1600  # Above the widest phone screen.
_DESKTOP_RATIO = 2
_OVERLAP = 0.06  # Of a tile's length: some three lines, so that every line is whole in one tile.
_LIGHT_QUALITY = 55  # Print stays legible at this quality, which it does not with fewer pixels.

Box = tuple[int, int, int, int]


def needs_views(name: str, image: Image) -> bool:
    """Whether reading the file itself would fail, or show it sideways or too small."""
    # Claude Code tells an image by its suffix, and then by its bytes.
    # Version 2.1.150 ignores EXIF rotation.
    is_shown = image.format in _HOST_FORMATS and suffix_of(name) in _HOST_SUFFIXES
    return not is_shown or image.is_rotated or len(_tiles(image)) > 1


def make_views(path: str, image: Image, folder: str) -> list[str]:
    """Write the image, or its tiles in reading order, into `folder`, and return their paths."""
    with as_unreadable():
        picture = _upright(path)
        os.makedirs(folder, exist_ok=True)
        # Two images may both be called 1.png, and a long name may leave no room for more.
        mark = hashlib.sha256(os.fsencode(os.path.abspath(path))).hexdigest()[:8]
        name = os.path.splitext(os.path.basename(path))[0][:40]
        stem = os.path.join(folder, f"{name}-{mark}")
        boxes = _tiles(image)
        paths = []
        for number, box in enumerate(boxes, 1):
            target = f"{stem}-{number:02}.jpg" if len(boxes) > 1 else f"{stem}.jpg"
            paths.append(_write(picture.crop(box), target))
        return paths


def lighter_copy(path: str, most_bytes: int, folder: str) -> str | None:
    """The name of a copy in `folder` of at most that size. None where the image needs none."""
    if not os.path.isfile(path):
        return None
    status = os.stat(path)
    if status.st_size <= most_bytes:
        return None
    stamp = f"{os.path.abspath(path)} {status.st_size} {status.st_mtime_ns} {most_bytes}"
    name = f"{hashlib.sha256(os.fsencode(stamp)).hexdigest()[:12]}.jpg"
    target = os.path.join(folder, name)
    if os.path.exists(target):
        return name
    with as_unreadable():
        picture = _upright(path)
        os.makedirs(folder, exist_ok=True)
        edge = _HOST_EDGE
        while os.path.getsize(_write(picture, target, edge, _LIGHT_QUALITY)) > most_bytes:
            edge = edge * 5 // 6
    return name


def _tiles(image: Image) -> list[Box]:
    """The overlapping parts that a long image is cut into. Any other image is one part."""
    short, long = sorted((image.width, image.height))
    is_desktop = image.format == "png" and _DESKTOP_WIDTH < image.width < image.height
    longest_ratio = _DESKTOP_RATIO if is_desktop else _LONG_RATIO
    most = _HOST_EDGE if short < _NARROW else max(_TILE_LENGTH, short)
    if long <= most or long <= short * longest_ratio:
        return [(0, 0, image.width, image.height)]
    overlap = round(most * _OVERLAP)
    count = math.ceil((long - overlap) / (most - overlap))
    boxes = []
    for index in range(count):
        start = (long - overlap) * index // count
        end = (long - overlap) * (index + 1) // count + overlap
        if long == image.height:
            boxes.append((0, start, short, end))
        else:
            boxes.append((start, 0, end, short))
    return boxes


def _upright(path: str) -> "PIL.Image.Image":
    from PIL import ImageOps

    from voc_hooks.material.readers.images import open_image, orientation_of

    with open(path, "rb") as file:
        picture = open_image(file)
        is_rotated = orientation_of(picture) != 1
        picture.load()
        if is_rotated:
            ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _write(picture: "PIL.Image.Image", path: str, edge: int = _HOST_EDGE, quality: int = 90) -> str:
    picture = _on_white(picture)
    picture.thumbnail((edge, edge))
    temporary = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        picture.save(temporary, "JPEG", quality=quality)
        os.replace(temporary, path)
    finally:
        if os.path.exists(temporary):
            os.remove(temporary)
    return path


def _on_white(picture: "PIL.Image.Image") -> "PIL.Image.Image":
    import PIL.Image

    if picture.mode.startswith("I;16"):  # `convert` would clip 16 bits to white, not scale them.
        picture = picture.convert("I").point(lambda value: value / 256)
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    white = PIL.Image.new("RGBA", picture.size, "white")
    return PIL.Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")
