"""Write docs/slides-en.png and docs/slides-zh.png, the READMEs' pictures of the demo's slides.

    .venv/bin/python scripts/picture_slides.py

Run it after a change to the demo or to the slides' looks. It needs LibreOffice Impress, pdftoppm
and a Chinese font.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from pptx import Presentation
from pptx.slide import Slide

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.report.office import contact_sheet, pages_of  # noqa: E402
from voc_hooks.cli.demo.main import demo  # noqa: E402
from voc_hooks.cli.demo.script import DemoScript, load_script  # noqa: E402

SLIDE_WIDTH = 800  # Pixels.
COLOURS = 256


def picture(language: str) -> Path:
    """Run the demo, and put four of its slides in one small picture."""
    data = demo(language).data
    slides = list(Presentation(data["slidesPath"]).slides)
    path = ROOT / f"docs/slides-{language}.png"
    with tempfile.TemporaryDirectory() as scratch:
        pages = pages_of(data["slidesPath"], scratch, SLIDE_WIDTH)
        shown = [pages[slides.index(slide)] for slide in chosen(slides, load_script(language))]
        with Image.open(contact_sheet(shown, Path(scratch, "sheet.png"), columns=2)) as sheet:
            sheet.quantize(COLOURS, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)
    shutil.rmtree(Path(data["projectPath"]).parent)
    return path


def chosen(slides: list[Slide], script: DemoScript) -> list[Slide]:
    """Find the answer, the first finding, the brands by theme, and the drivers of the rating."""
    findings = script.conclusions.findings
    themes = [theme.name for theme in script.themes.values()]
    return [
        first_with(slides, [re.split("[{:：]", finding.claim)[0] for finding in findings]),
        first_with(slides, [findings[0].quote or ""]),
        first_with(slides, [*script.brands.values(), *themes]),
        max(slides, key=bar_count),  # The drivers have a bar for each theme and stance.
    ]


def first_with(slides: list[Slide], phrases: list[str]) -> Slide:
    for slide in slides:
        words = "".join(slide.element.xpath(".//a:t/text()"))
        if all(phrase in words for phrase in phrases):
            return slide
    sys.exit(f"No slide has all of {phrases}.")


def bar_count(slide: Slide) -> int:
    charts = [shape.chart for shape in slide.shapes if shape.has_chart]
    return sum(len(chart.plots[0].categories) for chart in charts)


if __name__ == "__main__":
    for language in ("en", "zh"):
        print(picture(language))
