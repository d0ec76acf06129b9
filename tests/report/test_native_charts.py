"""Exhibits as the charts and tables of slides and Word files."""

import io
from dataclasses import replace
from datetime import datetime

import pytest
from openpyxl import load_workbook
from pptx import Presentation
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Pt

from voc_hooks.report.basis.phrasing import Catalogue
from voc_hooks.report.model.exhibit import Cell, CellKind, Chart, Column, Exhibit, ExhibitRow, Mark
from voc_hooks.report.render.cell_text import number_text
from voc_hooks.report.render.office.chart_colours import ACCENT, row_colour
from voc_hooks.report.render.office.chart_numbers import label_format
from voc_hooks.report.render.office.chart_plots import lines
from voc_hooks.report.render.office.charts import (
    Look,
    NativeChart,
    chart_notes,
    height_for,
    is_drawable,
    rows_that_fit,
)
from voc_hooks.report.render.office.short_names import short_names, width_of
from voc_hooks.report.render.office.tables import table_of

SAY = Catalogue("en", has_notes=False, is_by_record=False).say
LOOK = Look(Pt(480), Pt(280))
SHARE = [Column("Share")]


def exhibit(values, columns=SHARE, chart=Chart.BARS, own=None):
    rows = [
        ExhibitRow(
            label,
            [cell if isinstance(cell, Cell) else Cell(cell) for cell in cells],
            stands_out=label == own,
        )
        for label, cells in values.items()
    ]
    return Exhibit("Title", "Theme", columns, rows, chart)


def drawn(shown):
    deck = Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    native = NativeChart(shown, LOOK)
    return shapes.add_chart(native.chart_type, 0, 0, LOOK.width, LOOK.height, native).chart


def sheet_of(chart):
    return load_workbook(io.BytesIO(chart.part.chart_workbook.xlsx_part.blob)).active


def test_bars_start_at_zero_and_at_the_top_and_only_one_has_the_accent():
    chart = drawn(exhibit({"Price": [0.03], "Smell": [0.02], "Leaks": [None]}, own="Smell"))
    assert chart.series[0].values == (0.03, 0.02, None)
    assert chart.category_axis.reverse_order
    assert chart.value_axis.minimum_scale == 0
    assert chart.value_axis.maximum_scale >= 0.2
    assert chart.element.xpath("//c:ser/c:spPr//a:schemeClr/@val") == ["accent1"]
    assert chart.element.xpath("//c:dPt[.//a:schemeClr/@val='tx1']/c:idx/@val") == ["0"]
    assert not chart.element.xpath("//a:srgbClr | //c:majorGridlines")


@pytest.mark.parametrize("own", ["Ours", "Overall"])
def test_neither_the_whole_nor_a_marked_rival_has_the_colour_of_the_own_brand(own):
    high = Cell(0.3, mark=Mark.HIGHER)
    shown = exhibit({"Overall": [0.2], "Rival": [high], "Ours": [0.2], "Other": [0.1]}, own=own)
    shown = replace(shown, rows=[replace(shown.rows[0], is_whole=True), *shown.rows[1:]])
    whole, rival, ours, other = (row_colour(shown, row, ACCENT) for row in shown.rows)
    assert ACCENT not in (whole, rival, other)
    assert rival not in (whole, ours, other)
    assert (ours == ACCENT) == (own == "Ours")
    assert (whole == other) == (own == "Ours")


def test_a_negative_bar_has_room_for_its_label():
    chart = drawn(exhibit({"A": [0.4], "B": [-0.3]}, [Column("Net", CellKind.POINTS)]))
    assert chart.series[0].values == (40, -30)
    assert chart.value_axis.minimum_scale < -35
    assert chart.element.xpath("//c:catAx/c:tickLblPos/@val") == ["low"]


@pytest.mark.parametrize(
    ("cell", "kind", "shown"),
    [
        (Cell(0.123), CellKind.SHARE, "0%"),
        (Cell(0.004), CellKind.SHARE, "0.0%"),
        (Cell(0.3, mark=Mark.HIGHER, is_thin=True), CellKind.SHARE, '0%"▲†"'),
        (Cell(0.125), CellKind.SHARE, "0%"),
        (Cell(0.9999), CellKind.SHARE, '"99.9%";"99.9%";"99.9%"'),
        (Cell(0.0002), CellKind.SHARE, '"<0.1%";"<0.1%";"<0.1%"'),
        (Cell(-0.35), CellKind.EFFECT, '"+"#,##0.00;"−"#,##0.00;0'),
        (Cell(-0.001), CellKind.EFFECT, '"0";"0";"0"'),
    ],
)
def test_a_label_reads_as_the_figure_does_in_the_other_files(cell, kind, shown):
    assert label_format(cell, kind) == shown


@pytest.mark.parametrize(
    ("value", "kind", "text"),
    [
        (1 / 8, CellKind.SHARE, "13%"),
        (98 / 400, CellKind.SHARE, "25%"),
        (9 / 2000, CellKind.SHARE, "0.5%"),
        (0.1249, CellKind.SHARE, "12%"),
        (-1 / 8, CellKind.POINTS, "−13"),
        (4.125, CellKind.NUMBER, "4.13"),
    ],
)
def test_a_half_is_rounded_as_a_spreadsheet_rounds_it(value, kind, text):
    assert number_text(value, kind) == text


def test_users_text_stays_text_and_the_workbook_has_no_time_in_it():
    names = ["=1+1", "http://example.invalid", "{=A1}", "<b>&\x07", "007"]
    chart = drawn(exhibit({name: [0.1] for name in names}, [Column("=2+2")]))
    sheet = sheet_of(chart)
    clean = [name.replace("\x07", "") for name in names]
    assert list(chart.plots[0].categories) == clean
    assert [cell.value for cell in sheet["A"][1:]] == clean
    assert {(cell.data_type, cell.hyperlink) for cell in (*sheet["A"], sheet["B1"])} == {
        ("s", None)
    }
    assert sheet.parent.properties.created == sheet.parent.properties.modified
    assert sheet.parent.properties.created.year == 1980


@pytest.mark.parametrize(
    "names",
    [
        [f"The lid does not close after weeks of use at {place}" for place in ("home", "work")],
        [f"使用一段时间以后盖子关不严并且会漏水（{stance}）" for stance in ("正面", "负面")],
        [f"{'长' * 20}{one}{'长' * 20}{two}" for one in "甲乙" for two in "丙丁"],
    ],
)
def test_shortened_names_fit_and_stay_distinct(names):
    short = short_names(names, 12)
    assert len(set(short)) == len(names)
    assert max(map(width_of, short)) <= 12


def test_names_survive_a_frame_that_has_no_room_for_them():
    assert short_names(["", "Price"], -1) == ["", "Price"]


def test_many_months_are_dates_with_a_gap_where_one_has_no_figure():
    months = {f"{year}-{month:02}": [0.1] for year in (2024, 2025) for month in range(1, 13)}
    chart = drawn(exhibit(months | {"2024-03": [None]}, chart=Chart.LINES))
    assert chart.series[0].values[:4] == (0.1, 0.1, None, 0.1)
    assert chart.element.xpath("//c:dateAx")
    assert list(sheet_of(chart).values)[3] == (datetime(2024, 3, 1), None)


def test_a_scatter_becomes_bars_where_its_names_would_collide():
    columns = [Column("How often"), Column("Effect", CellKind.EFFECT)]
    apart = exhibit({"Price": [0.1, -0.5], "Smell": [0.3, 0.4]}, columns, Chart.SCATTER)
    crowd = exhibit({f"Theme {each}": [0.1, -0.5] for each in range(8)}, columns, Chart.SCATTER)
    assert [series.name for series in drawn(apart).series] == ["Price", "Smell"]
    assert drawn(crowd).chart_type == XL_CHART_TYPE.BAR_CLUSTERED
    assert drawn(crowd).plots[0].categories[0] == "Theme 0 (10%)"


def test_all_rows_fit_in_the_height_that_is_asked_for():
    many = exhibit({f"Theme {number}": [0.1] for number in range(30)})
    assert rows_that_fit(many, LOOK) < 15
    assert rows_that_fit(many, Look(LOOK.width, height_for(many, LOOK.width, 12))) == 30
    assert not is_drawable(exhibit({"Price": [Cell(count=1, base=2)]}))


@pytest.mark.parametrize(
    ("bases", "headings", "first_row"),
    [
        ((50, 50, 50, 50), ["A", "B"], ["x", "10%", "10%"]),
        ((50, 60, 50, 60), ["A (n=50)", "B (n=60)"], ["x", "10%", "10%"]),
        ((50, 50, 60, 60), ["A", "B"], ["x (n=50)", "10%", "10%"]),
        ((50, 60, 70, 80), ["A", "B"], ["x", "10% (n=50)", "10% (n=60)"]),
    ],
)
def test_a_table_says_each_base_once(bases, headings, first_row):
    cells = [Cell(0.1, base=base) for base in bases]
    table = table_of(exhibit({"x": cells[:2], "y": cells[2:]}, [Column("A"), Column("B")]), SAY)
    assert [column.heading for column in table.columns[1:]] == headings
    assert [cell.whole for cell in table.rows[0]] == first_row
    assert sum(column.weight for column in table.columns) == pytest.approx(1)


def test_intervals_are_explained_only_where_they_are_shown():
    sampled = exhibit({"Price": [Cell(0.12, low=0.1, high=0.14)]})
    assert chart_notes(sampled, SAY) == table_of(sampled, SAY).notes == []
    full = table_of(sampled, SAY, is_brief=False)
    assert full.rows[0][1].whole == "12% (10–14%)"
    assert full.notes == ["Ranges are 95% intervals."]


def test_a_high_bar_has_a_tint_of_the_one_that_stands_out():
    values = {"Overall": [0.3], "Station": [Cell(0.5, mark=Mark.HIGHER)], "Park": [0.2]}
    chart = drawn(exhibit(values, own="Overall"))
    assert chart.element.xpath("//c:dPt/c:idx/@val") == ["1", "2"]
    assert chart.element.xpath("//c:dPt//a:schemeClr[a:alpha]/@val") == ["accent1", "tx1"]


def test_a_label_keeps_clear_of_a_level_just_above_its_point():
    values = {"May": [0.1, 0.31], "June": [0.3, 0.31], "July": [0.29, 0.31]}
    columns = [Column("Share"), Column("Later", is_level=True)]
    chart = drawn(exhibit(values, columns, Chart.LINES))
    assert chart.element.xpath("//c:ser[1]//c:dLbl[c:idx/@val=1]/c:dLblPos/@val") != ["t"]


def test_grouped_bars_are_listed_from_the_bottom_so_that_the_legend_is_in_their_order():
    values = {"Price": [0.1, 0.2], "Smell": [0.3, 0.4]}
    chart = drawn(exhibit(values, [Column("Spring"), Column("Summer")], Chart.GROUPED_BARS))
    assert not chart.category_axis.reverse_order
    assert list(sheet_of(chart).values)[:2] == [("Theme", "Summer", "Spring"), ("Smell", 0.4, 0.3)]


@pytest.mark.parametrize("width", [300, 480, 860])
def test_a_steep_line_with_few_points_keeps_every_label(width):
    shares = [0.10, 0.11, 0.155, 0.21, 0.23, 0.27]
    months = {f"2026-{month:02}": [share] for month, share in enumerate(shares, 2)}
    look = Look(Pt(width), Pt(330))
    [line] = lines(exhibit(months, chart=Chart.LINES), look).series
    assert all(point.label for point in line.points)
