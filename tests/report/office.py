"""Slides and Word files as pictures of their pages, drawn by LibreOffice."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from PIL import Image

needs_office = pytest.mark.skipif(
    not (shutil.which("soffice") and shutil.which("pdftoppm")),
    reason="LibreOffice or pdftoppm is not installed.",
)


def pdf_of(path, folder):
    """Print the file to a PDF in the folder."""
    path = Path(path).resolve()
    folder = Path(folder).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    # A second LibreOffice on one profile hands its work to the first, and may lose it.
    with tempfile.TemporaryDirectory() as scratch:
        profile = f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", scratch]
        done = subprocess.run([*command, path], capture_output=True, text=True, check=True)
        printed = Path(scratch, f"{path.stem}.pdf")
        assert printed.exists(), f"LibreOffice did not open {path}: {done.stdout}{done.stderr}"
        return Path(shutil.move(printed, folder / f"{path.name}.pdf"))


def pages_of(path, folder, width=1000):
    """Draw each page as a PNG in the folder, and return them in order."""
    pdf = pdf_of(path, folder)
    pages = pdf.with_suffix(".pages")
    shutil.rmtree(pages, ignore_errors=True)
    pages.mkdir()
    size = ["-scale-to-x", str(width), "-scale-to-y", "-1"]
    subprocess.run(["pdftoppm", "-png", *size, pdf, pages / "page"], check=True)
    return sorted(pages.glob("*.png"))


def contact_sheet(pages, path, columns=3, gap=12):
    """Put pages side by side in one picture, to look at many at once."""
    pictures = [Image.open(page) for page in pages]
    width = max(picture.width for picture in pictures) + gap
    height = max(picture.height for picture in pictures) + gap
    rows = -(-len(pictures) // columns)
    sheet = Image.new("RGB", (columns * width + gap, rows * height + gap), "gray")
    for number, picture in enumerate(pictures):
        row, column = divmod(number, columns)
        sheet.paste(picture, (gap + column * width, gap + row * height))
        picture.close()
    sheet.save(path)
    return Path(path)
