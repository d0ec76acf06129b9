"""Images, by their bytes."""

from typing import BinaryIO

import PIL.Image

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.parts import Image

_ORIENTATION = 0x0112
_SIDEWAYS = (5, 6, 7, 8)


def read_image(file: BinaryIO) -> Image:
    """An image's format, and its size as it is shown."""
    with open_image(file) as image:
        name = (image.format or "").lower()
        orientation = orientation_of(image)
        width, height = image.size
    if orientation in _SIDEWAYS:
        width, height = height, width
    if name == "mpo":  # To Pillow, a phone's JPEG that carries a depth map is an MPO.
        name = "jpeg"
    return Image(name, width, height, is_rotated=orientation != 1)


def open_image(file: BinaryIO) -> PIL.Image.Image:
    """Open an image and read its header. The pixels wait until they are used."""
    if file.read(8).endswith(b"ftyp"):
        from pillow_heif import register_heif_opener

        register_heif_opener()
    file.seek(0)
    PIL.Image.MAX_IMAGE_PIXELS = None  # Pillow's own limit is below a phone's 200-megapixel photo.
    image = PIL.Image.open(file)
    if image.width * image.height > limits.PIXELS:
        raise VocError("unreadable.too_many_pixels", width=image.width, height=image.height)
    return image


def orientation_of(image: PIL.Image.Image) -> int:
    """The EXIF orientation that is still to be applied. The HEIF and TIFF decoders do their own."""
    if image.format in ("HEIF", "TIFF") or not image.info.get("exif"):
        return 1
    exif = PIL.Image.Exif()  # `getexif` would decode a whole PNG.
    try:
        exif.load(image.info["exif"])
        orientation = exif.get(_ORIENTATION)
    except (SyntaxError, ValueError, OSError):  # Broken EXIF does not spoil the picture.
        return 1
    return orientation if isinstance(orientation, int) and 1 <= orientation <= 8 else 1
