import os
from itertools import pairwise

import PIL.Image
import PIL.ImageDraw
import PIL.ImageFont
import pytest

from tests.desk import SHARED, needs_shared
from tests.readers.files import parts, picture
from voc_hooks.errors import VocError
from voc_hooks.material.ingest import ocr
from voc_hooks.material.ingest.views import make_views, needs_views
from voc_hooks.material.readers.parts import Image


def views_of(path, folder):
    return make_views(str(path), *parts(path), str(folder))


def size_of(path):
    with PIL.Image.open(path) as image:
        return image.size


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "gif", "bmp", "tiff"])
@pytest.mark.parametrize("name", ["a.jpg", "a.txt"])
def test_an_image_is_known_by_its_bytes(write, kind, name):
    assert parts(write(name, picture(kind))) == [Image(kind, 40, 20)]


@pytest.mark.parametrize(
    ("name", "image", "expected"),
    [
        ("a.png", Image("png", 1170, 2532), False),
        ("a.png", Image("png", 1440, 3200), False),
        ("a.JPG", Image("jpeg", 4032, 3024), False),
        ("a.jpg", Image("webp", 1080, 1440), False),
        ("a.jfif", Image("jpeg", 100, 100), True),
        ("a.jpg", Image("heif", 100, 100), True),
        ("a.jpg", Image("jpeg", 100, 100, is_rotated=True), True),
        ("a.png", Image("png", 1080, 12000), True),
        ("a.png", Image("png", 1920, 4500), True),
        ("a.png", Image("png", 9000, 900), True),
    ],
)
def test_which_images_need_views(name, image, expected):
    assert needs_views(name, image) == expected


@pytest.mark.parametrize("is_wide", [False, True])
def test_tiles_cover_a_long_screenshot_and_overlap(tmp_path, is_wide):
    shot = PIL.Image.linear_gradient("L").resize((1080, 12000))
    (shot.transpose(PIL.Image.Transpose.TRANSPOSE) if is_wide else shot).save(tmp_path / "a.png")
    views = views_of(tmp_path / "a.png", tmp_path / "views")
    assert sorted(os.listdir(tmp_path / "views")) == [os.path.basename(view) for view in views]
    assert len(views) == 5
    assert all(750 < min(size) < max(size) <= 2000 for size in map(size_of, views))
    shades = [PIL.Image.open(view).convert("L").getextrema() for view in views]
    assert (shades[0][0], shades[-1][1]) == (0, 255)
    assert all(first[0] < second[0] < first[1] for first, second in pairwise(shades))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF"])
def test_a_view_is_upright(tmp_path, kind):
    exif, photo = PIL.Image.Exif(), PIL.Image.new("RGB", (80, 40), "white")
    exif[0x0112] = 6
    photo.paste("black", (0, 0, 40, 40))
    photo.save(tmp_path / "a.jpg", kind, exif=exif)
    (view,) = views_of(tmp_path / "a.jpg", tmp_path)
    shown = PIL.Image.open(view).convert("L")
    assert (shown.size, shown.getpixel((30, 10)), shown.getpixel((10, 70))) == ((40, 80), 0, 255)


def test_transparency_becomes_white(tmp_path):
    PIL.Image.new("RGBA", (8, 8)).save(tmp_path / "a.tif")
    assert PIL.Image.open(views_of(tmp_path / "a.tif", tmp_path)[0]).getpixel((0, 0)) == (
        255,
        255,
        255,
    )


def test_an_image_cut_short_fails_with_a_cause(write, tmp_path):
    with pytest.raises(VocError, match="damaged"):
        views_of(write("a.bmp", picture("BMP")[:200]), tmp_path)


@needs_shared
def test_heic(tmp_path):
    (path,) = (SHARED / "samples/six-units").rglob("*.HEIC")
    assert parts(path) == [Image("heif", 1170, 2532)]
    assert [size_of(view) for view in views_of(path, tmp_path)] == [(924, 2000)]


@pytest.mark.skipif(not ocr.is_installed(), reason="The ocr extra is not installed.")
def test_ocr(tmp_path):
    shot = PIL.Image.new("RGB", (800, 400), "white")
    shot.save(tmp_path / "blank.png")
    for place, text in {(500, 46): "yesterday", (40, 50): "Anna", (40, 200): "Too salty"}.items():
        PIL.ImageDraw.Draw(shot).text(place, text, "black", PIL.ImageFont.load_default(40))
    shot.save(tmp_path / "a.png")
    assert ocr.recognise(str(tmp_path / "a.png")) == ["Anna yesterday", "Too salty"]
    assert ocr.recognise(str(tmp_path / "blank.png")) == []
