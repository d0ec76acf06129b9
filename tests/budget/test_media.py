import os
from pathlib import Path
from typing import Any

import pytest
from PIL import Image

from voc_hooks.budget.estimate import CLAUDE_3, CLAUDE_4_7, O200K, UNKNOWN
from voc_hooks.budget.media import image_size, image_tokens, pdf_page_tokens, pdf_pages

SHARED_PDFS = (
    Path(__file__).resolve().parents[3] / "shared" / "samples" / "formats" / "input" / "pdf"
)
THUMBNAIL_FRAME = b"\xff\xc0\x00\x11\x08\x00\x10\x00\x10"
FILLER = b"<< >> stream\n" + b"x" * 600_000 + b"\nendstream"

IMAGES = [
    ("PNG", "RGBA", {}),
    ("PNG", "1", {}),
    ("GIF", "P", {}),
    ("JPEG", "RGB", {}),
    ("JPEG", "CMYK", {}),
    ("JPEG", "L", {"progressive": True}),
    ("JPEG", "RGB", {"exif": b"Exif\0\0" + THUMBNAIL_FRAME, "icc_profile": b"x" * 200_000}),
    ("WEBP", "RGB", {}),
    ("WEBP", "RGB", {"lossless": True}),
    ("WEBP", "RGBA", {}),
]


@pytest.mark.parametrize("size", [(1, 1), (390, 844), (4097, 3)])
@pytest.mark.parametrize(("form", "mode", "options"), IMAGES)
def test_image_size(
    tmp_path: Path, form: str, mode: str, options: dict[str, Any], size: tuple[int, int]
) -> None:
    path = tmp_path / "截图.dat"
    Image.new(mode, size).save(path, form, **options)
    assert image_size(str(path)) == size


@pytest.mark.parametrize("form", ["PNG", "GIF", "JPEG", "WEBP"])
def test_a_truncated_image_has_its_true_size_or_none(tmp_path: Path, form: str) -> None:
    path = tmp_path / "image"
    Image.new("RGB", (300, 500)).save(path, form)
    data = path.read_bytes()
    sizes = set()
    for length in range(200):
        path.write_bytes(data[:length])
        sizes.add(image_size(str(path)))
    assert sizes == {None, (300, 500)}


def test_other_files_have_no_size_and_no_pages(tmp_path: Path) -> None:
    (tmp_path / "empty").touch()
    (tmp_path / "notes").write_bytes(b"<< /Type /Pages /Count 3 >>")
    (tmp_path / "padding").write_bytes(b"\xff\xd8" + b"\xff" * 100_000)
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
    for name in ("empty", "notes", "padding", "pipe", "missing", ".", "nul\0"):
        assert image_size(str(tmp_path / name)) is None
        assert pdf_pages(str(tmp_path / name)) is None


@pytest.mark.parametrize(
    ("width", "height", "family", "tokens"),
    [
        (0, 100, CLAUDE_3, 0),
        (28, 28, CLAUDE_3, 1),
        (29, 28, CLAUDE_3, 2),
        (1000, 1000, CLAUDE_3, 36 * 36),
        (4000, 4000, CLAUDE_3, 39 * 39),
        (4000, 4000, CLAUDE_4_7, 69 * 69),
        (1170, 2532, CLAUDE_3, 26 * 56),
        (1170, 2532, CLAUDE_4_7, 33 * 72),
        (1170, 2532, O200K, 33 * 72),
        (100_000, 1, UNKNOWN, 72),
    ],
)
def test_image_tokens(width: int, height: int, family: str, tokens: int) -> None:
    assert image_tokens(width, height, family) == tokens


def test_a_page_costs_its_text_and_its_image() -> None:
    assert (
        3000 < pdf_page_tokens(CLAUDE_3) < pdf_page_tokens(CLAUDE_4_7) == pdf_page_tokens(UNKNOWN)
    )


@pytest.mark.parametrize("pages", [1, 37])
def test_pdf_pages(tmp_path: Path, pages: int) -> None:
    path = tmp_path / "scan.pdf"
    page = Image.new("1", (20, 30))
    page.save(path, save_all=True, append_images=[page] * (pages - 1))
    assert pdf_pages(str(path)) == pages


PDF_OBJECTS = {
    "compact": ([b"<</Count 7/Type/Pages>>"], 7),
    "outline": ([b"<< /Type /Outlines /Count 90 >>", b"<< /Type /Pages /Count 7 >>"], 7),
    "revised": ([b"<< /Type /Pages /Count 9 >>", b"<< /Type /Pages /Count 7 >>"], 9),
    "at the end": ([FILLER, FILLER, b"<< /Type /Pages /Count 7 >>"], 7),
    "linearized": ([b"<< /Linearized 1 /N 7 >>", b"<< /Type /ObjStm /N 200 >>"], 7),
    "compressed": ([b"<< /Type /ObjStm /N 200 >>"], None),
    "by reference": ([b"<< /Type /Pages /Count 12 0 R >>"], None),
    "only a branch": ([b"<< /Type /Pages /Parent 3 0 R /Count 2 >>"], None),
    "out of reach": ([FILLER, b"<< /Type /Pages /Count 7 >>", FILLER], None),
    "absurd": ([b"<< /Type /Pages /Count " + b"9" * 5000 + b" >>"], None),
}


@pytest.mark.parametrize("case", PDF_OBJECTS)
def test_pdf_pages_is_never_too_low(tmp_path: Path, case: str) -> None:
    objects, pages = PDF_OBJECTS[case]
    path = tmp_path / "report.pdf"
    path.write_bytes(
        b"%PDF-1.7\n" + b"".join(b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(objects, 1))
    )
    assert pdf_pages(str(path)) == pages


@pytest.mark.skipif(not SHARED_PDFS.is_dir(), reason="needs ../shared")
@pytest.mark.parametrize(
    ("name", "pages"),
    [
        ("google-doc-document", 1),
        ("grayscale-image", 1),
        ("libreoffice-writer-password", 1),
        ("multicolumn", None),
    ],
)
def test_real_pdfs(name: str, pages: int | None) -> None:
    assert pdf_pages(str(SHARED_PDFS / f"{name}.pdf")) == pages
