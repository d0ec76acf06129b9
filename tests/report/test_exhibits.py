"""One exhibit is shown alike in the page, the Markdown and the workbook."""

import io
import random
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from tests.report.browsers import DESKTOP, PHONE
from voc_hooks.operations import own_templates
from voc_hooks.report.model.exhibit import (
    Cell,
    CellKind,
    Chart,
    Column,
    Exhibit,
    ExhibitRow,
    ExhibitSection,
    Mark,
)
from voc_hooks.report.model.repeats import ShortSection
from voc_hooks.report.render import formats

HOSTILE = "=1+1 <b>|*x*"
COLUMNS = [
    Column("Share"),
    Column("Effect", CellKind.EFFECT),
    Column(HOSTILE, CellKind.TEXT),
]
ROWS = [
    ExhibitRow(
        HOSTILE,
        [
            Cell(0.03, count=3, base=100, mark=Mark.LOWER),
            Cell(-0.5, low=-0.8, high=-0.2),
            Cell(text=HOSTILE),
        ],
    ),
    ExhibitRow(
        "Price", [Cell(0.1, count=1, base=10, is_thin=True), Cell(text="not asked"), Cell()]
    ),
]


@pytest.fixture
def render(coded, monkeypatch):
    """Give a function that renders a real report with one exhibit put into it."""

    def with_exhibit(exhibit):
        section = ExhibitSection("trial", "A trial", "Trial", [exhibit], ["Read this first."])
        short = ShortSection(section.key, section.title, section.lead, section.exhibits, [])
        made = {}

        def render_with_it(report, templates):
            rendered = formats.render(
                replace(report, comparisons=[section], short_sections=[short]), templates
            )
            made.update(rendered.files)
            return rendered

        monkeypatch.setattr(own_templates, "render", render_with_it)
        coded.report()
        return made

    return with_exhibit


@pytest.mark.parametrize("chart", list(Chart))
def test_every_format_prints_the_figures_and_keeps_text_as_text(render, chart):
    made = render(Exhibit(HOSTILE, "Theme", COLUMNS, ROWS, chart, "Base: all."))
    page = made["html"].decode()
    assert "<b>|" not in page
    for printed in ("3%▼", "3/100", "−0.50", "−0.80 to −0.20", "10%†", "not asked", "Base: all."):
        assert printed in page
    inert = r"\=1+1 &lt;b&gt;\|\*x\*"
    row = f"| {inert} | 3%▼ (3/100) | −0.50 (−0.80 to −0.20) | {inert} |"
    assert row in made["md"].decode().splitlines()
    sheet = load_workbook(io.BytesIO(made["xlsx"]))["Trial"]
    assert all(cell.data_type != "f" for cells in sheet.iter_rows() for cell in cells)
    assert (HOSTILE, 0.03, -0.5, HOSTILE, 3, 100, "▼", -0.8, -0.2) in list(sheet.values)


def test_a_small_share_is_a_short_bar(render):
    page = render(Exhibit("Shares", "Theme", COLUMNS, ROWS, Chart.BARS))["html"].decode()
    assert '<i style="left: 0.0%; width: 15.0%">' in page
    assert '<i style="left: 0.0%; width: 50.0%">' in page


# The labels of the plot in view: how many there are, and those that lie on another or on a point.
COLLISIONS = """
const plot = [...document.querySelectorAll(".plot")].find((each) => each.checkVisibility());
const labels = [...plot.querySelectorAll(".label")];
const things = [...labels, ...plot.querySelectorAll("circle")];
const meet = (one, other) => {
  const [a, b] = [one.getBBox(), other.getBBox()];
  const across = a.x < b.x + b.width && b.x < a.x + a.width;
  return across && a.y + 2 < b.y + b.height && b.y + 2 < a.y + a.height;
};
const hit = labels.filter((one) => things.some((other) => other !== one && meet(one, other)));
return [labels.length, hit.map((each) => each.textContent)];
"""


def crowded_scatter():
    chance = random.Random(3)
    rows = []
    for number in range(20):
        effect = chance.gauss(0, 0.3)
        cells = [Cell(chance.random() ** 3 / 3), Cell(effect, low=effect - 0.1, high=effect + 0.1)]
        label = f"Slow delivery {number}" if number % 2 else f"售后服务态度{number}"
        rows.append(ExhibitRow(label, cells, "negative" if effect < 0 else "positive"))
    return Exhibit("How often, how much", "Theme", COLUMNS[:2], rows, Chart.SCATTER)


def test_a_scatters_labels_do_not_collide(render, browser, tmp_path):
    path = tmp_path / "page.html"
    path.write_bytes(render(crowded_scatter())["html"])
    for size in (DESKTOP, PHONE):
        assert browser.open(path, size).run(COLLISIONS) == [20, []]
