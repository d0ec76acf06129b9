"""The Word report, in our design and in agencies' templates."""

import io
import re
import subprocess
import zipfile
from dataclasses import replace
from functools import cache

import docx
import openpyxl
import pytest
from docx.enum.section import WD_SECTION
from docx.oxml.ns import qn
from docx.shared import Mm

from tests.desk import Desk
from tests.report.agency_templates import SAMPLE, WORD_TEMPLATES, template
from tests.report.big_task import small_task
from tests.report.office import needs_office, pdf_of
from tests.report.outputs import text_of
from voc_hooks.report import files
from voc_hooks.report.model.exhibit import Chart
from voc_hooks.report.render.office.package import saved
from voc_hooks.report.render.word.claims import split_claim
from voc_hooks.report.render.word.document import word

DESIGNS = [None, *WORD_TEMPLATES]


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """The small task's report, by language."""

    @cache
    def report_in(language):
        built = []
        publish = files.publish

        def noting(task, report, rendered):
            built.append(report)
            return publish(task, report, rendered)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(files, "publish", noting)
            small_task(Desk(tmp_path_factory.mktemp("word"), patch), language)
        return built[-1]

    return report_in


@pytest.fixture
def report(reports):
    return reports("en")


def written(report, design=None):
    if isinstance(design, str):
        design = template(design)
    return docx.Document(io.BytesIO(word(report, design)))


def in_style(document, name):
    return [each.text for each in document.paragraphs if each.style.name == name]


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_part_changed(content, name, old, new):
    parts = parts_of(content)
    parts[name], count = re.subn(old, new, parts[name])
    assert count
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for each, part in parts.items():
            archive.writestr(each, part)
    return file.getvalue()


def test_the_answer_and_findings_come_first_and_the_method_last(report):
    document = written(report)
    headings = in_style(document, "Heading 1")
    assert in_style(document, "Title") == [report.name]
    assert in_style(document, "Report Answer") == [report.answer]
    assert headings[:2] == ["Summary", "Findings"]
    assert headings[-2:] == ["Method", "Appendix: all themes"]
    claims = [f"{number}. {each.claim}" for number, each in enumerate(report.findings, 1)]
    assert in_style(document, "Heading 2")[:3] == claims
    quotes = in_style(document, "Quote")
    actions = in_style(document, "Report Callout")
    for finding, quote, action in zip(report.findings, quotes, actions, strict=True):
        assert finding.quote.words.text in quote
        assert finding.quote.row.source in quote
        assert action.endswith(finding.action)


def test_our_own_page_is_a4_and_numbered(report):
    document = written(report)
    page = document.sections[0]
    assert (round(page.page_width.mm), round(page.page_height.mm)) == (210, 297)
    assert page.footer.part.element.xpath(".//w:fldSimple/@w:instr") == [" PAGE "]
    assert document.styles.element.xpath("w:docDefaults//w:rFonts/@w:eastAsia")


def test_a_chart_has_its_figures_in_a_workbook_of_its_own(report):
    document = written(report)
    key = document.element.xpath("//c:chart/@r:id")[0]
    [workbook] = document.part.related_parts[key].related_parts.values()
    rows = list(openpyxl.load_workbook(io.BytesIO(workbook.blob)).active.values)[1:]
    expected = [row.cells[0].value for row in report.findings[0].chart.rows]
    assert [row[1] for row in rows] == pytest.approx(expected)


@pytest.mark.parametrize("design", DESIGNS)
def test_every_reference_leads_somewhere(report, design):
    document = written(report, design)
    styles = document.styles.element
    ids = styles.xpath("w:style/@w:styleId")
    names = [name.lower() for name in styles.xpath("w:style/w:name/@w:val")]
    assert len(set(ids)) == len(ids)
    assert len(set(names)) == len(names)
    used = document.element.xpath("(//w:pStyle | //w:rStyle | //w:tblStyle)/@w:val")
    assert {*used, *styles.xpath("(//w:basedOn | //w:next)/@w:val")} <= set(ids)

    numbering = document.part.numbering_part.element
    bullets = document.styles["List Bullet"].element.xpath(".//w:numId/@w:val")
    assert bullets[0] in numbering.xpath("w:num/@w:numId")
    assert not numbering.xpath("w:num/following-sibling::w:abstractNum")
    assert set(document.element.xpath("//@r:id")) <= document.part.rels.keys()
    drawings = document.element.xpath("//wp:docPr/@id")
    assert len(set(drawings)) == len(drawings) >= len(report.findings)
    assert document.element.body[-1].tag == qn("w:sectPr")


@pytest.mark.parametrize("design", DESIGNS)
def test_headings_and_captions_stay_with_what_follows_and_header_rows_repeat(report, design):
    document = written(report, design)
    for paragraph in document.paragraphs:
        if paragraph.style.name.startswith(("Heading", "Caption")):
            assert paragraph.paragraph_format.keep_with_next
    page = document.sections[0]
    room = page.page_width - page.left_margin - page.right_margin
    assert document.tables
    for table in document.tables:
        assert table.rows[0]._tr.xpath("w:trPr/w:tblHeader")
        assert sum(column.width for column in table.columns) == pytest.approx(room, rel=0.01)
    assert all(shape.width <= room for shape in document.inline_shapes)


@pytest.mark.parametrize("design", WORD_TEMPLATES)
def test_a_template_gives_its_page_and_styles_and_none_of_its_sample(report, design, tmp_path):
    theirs = docx.Document(io.BytesIO(template(design)))
    path = tmp_path / "report.docx"
    path.write_bytes(word(report, template(design)))
    ours = docx.Document(path)
    for measure in ("page_width", "page_height", "left_margin", "top_margin"):
        assert getattr(ours.sections[0], measure) == getattr(theirs.sections[0], measure)
    assert ours.sections[0].footer.part.blob == theirs.sections[0].footer.part.blob
    assert "Findings" in in_style(ours, "Heading 1")
    own_style = theirs.styles["Heading 1"].element
    assert ours.styles["Heading 1"].element.rPr.xml == own_style.rPr.xml
    if design != "wps.docx":  # Its headings are spaced for one line.
        assert ours.styles["Heading 1"].element.xml == own_style.xml
    assert SAMPLE not in text_of(path)
    pictures = [name for name in parts_of(path.read_bytes()) if name.endswith((".png", ".jpeg"))]
    assert len(pictures) == (design == "letter.docx")  # It is the logo in the header.


def test_the_samples_tables_lend_their_style(report):
    assert written(report, "letter.docx").tables[0].style.name == "Light List Accent 1"
    assert written(report, "wps.docx").tables[0].style.name == "Report Table"


def test_an_old_report_leaves_no_comment_author_or_tracking_behind(report, tmp_path):
    old = docx.Document()
    old.core_properties.author = SAMPLE
    old.add_comment(old.add_paragraph("Words").runs, text=SAMPLE, author=SAMPLE)
    settings = old.settings.element
    settings.insert(0, settings.makeelement(qn("w:trackRevisions")))
    path = tmp_path / "report.docx"
    path.write_bytes(word(report, saved(old)))
    assert SAMPLE not in text_of(path)
    assert "trackRevisions" not in text_of(path)


def test_the_page_is_that_of_the_main_section_with_the_header_that_it_inherits(report):
    old = docx.Document()
    old.sections[0].header.paragraphs[0].text = "Acme Research"
    old.add_paragraph("A cover")
    old.add_section(WD_SECTION.NEW_PAGE).left_margin = Mm(40)
    old.add_paragraph("The long body of the report. " * 5)
    old.add_section(WD_SECTION.NEW_PAGE).left_margin = Mm(5)
    old.add_paragraph("A back page")
    [page] = written(report, saved(old)).sections
    assert round(page.left_margin.mm) == 40
    assert page.header.paragraphs[0].text == "Acme Research"
    assert page.footer.part.element.xpath(".//w:fldSimple/@w:instr") == [" PAGE "]


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        ("[Content_Types].xml", rb"document\.main", rb"template.main"),
        ("word/document.xml", rb'(w:(?:left|header|w)="\d+)"', rb'\1.37"'),
        ("word/styles.xml", rb'w:styleId="4"', rb'w:styleId="Quote"'),
    ],
    ids=["a .dotx", "the fractions that Google Docs writes", "one of our ids"],
)
def test_a_templates_quirks_do_no_harm(report, part, old, new):
    document = written(report, with_part_changed(template("wps.docx"), part, old, new))
    assert len(in_style(document, "Quote")) == len(report.findings)


def test_a_heading_that_numbers_itself_gets_no_second_number(report):
    old = docx.Document()
    old.styles["Heading 2"].element.pPr.get_or_add_numPr().get_or_add_numId().val = 5
    assert in_style(written(report, saved(old)), "Heading 2")[0] == report.findings[0].claim


def test_a_wide_table_is_dealt_to_several_that_fit(report):
    chart = report.findings[0].chart
    columns = [replace(chart.columns[0], heading=f"City {number}") for number in range(14)]
    rows = [replace(row, cells=row.cells[:1] * 14) for row in chart.rows]
    wide = replace(chart, columns=columns, rows=rows, chart=Chart.NONE)
    document = written(replace(report, findings=[replace(report.findings[0], chart=wide)]))
    headings = [cell.text for table in document.tables[:-1] for cell in table.rows[0].cells[1:]]
    assert headings == [column.heading for column in columns]
    assert min(column.width for table in document.tables for column in table.columns) >= Mm(15)


def test_exhibits_beyond_the_charts_that_libreoffice_can_draw_are_tables(report):
    many = replace(report, findings=report.findings[:1] * 22, short_sections=[], themes=[])
    document = written(many)
    assert (len(document.inline_shapes), len(document.tables)) == (19, 3)


def test_markup_and_control_characters_stay_text(report):
    document = written(replace(report, name="<b>&amp;\x07", answer='</w:t>"one"\ntwo'))
    assert in_style(document, "Title") == ["<b>&amp;"]
    assert in_style(document, "Report Answer") == ['</w:t>"one"\ntwo']


@pytest.mark.parametrize(
    ("claim", "heading", "below"),
    [
        ("Price: it is dear", "Price: it is dear", ""),
        ("The dock smells after a week; it " + "grows " * 30, "The dock smells after a week", "It"),
        (
            "基站异味是被抱怨最多的一个问题。" + "天热以后更多，" * 12,
            "基站异味是被抱怨最多的一个问题",
            "天热",
        ),
        ("word " * 40, "word " * 40, ""),
    ],
)
def test_a_long_claim_goes_on_below_its_heading(claim, heading, below):
    split = split_claim(claim)
    assert (split.heading, split.below[:2]) == (heading, below)


@needs_office
@pytest.mark.parametrize(("language", "design"), [("en", None), ("zh", "wps.docx")])
def test_libreoffice_prints_it_with_no_empty_page(reports, language, design, tmp_path):
    report = reports(language)
    path = tmp_path / "report.docx"
    path.write_bytes(word(report, design and template(design)))
    command = ["pdftotext", "-enc", "UTF-8", pdf_of(path, tmp_path), "-"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert all(len(page) > 60 for page in printed.split("\f")[:-1])
    assert "".join(report.answer.split()) in "".join(printed.split())


def test_headings_are_set_close_and_unstretched_in_a_wps_template(report):
    style = written(report, "wps.docx").styles["Heading 2"]
    assert style.paragraph_format.line_spacing == pytest.approx(1.1)
    assert style.element.xpath("w:pPr/w:jc/@w:val") == ["left"]
    assert style.element.xpath("w:pPr/w:snapToGrid/@w:val") == ["0"]


def test_an_action_comes_before_its_findings_chart(report):
    styles = [each.style.name for each in written(report).paragraphs]
    assert styles.index("Report Callout") < styles.index("Report Chart")


def test_only_a_long_report_lists_its_sections_and_each_entry_leads_to_one(report):
    assert not in_style(written(report), "toc 1")
    document = written(replace(report, findings=report.findings * 4))
    sections = in_style(document, "Heading 1")[1:]
    assert in_style(document, "toc 1") == sections
    body = document.element.body
    assert body.xpath(".//w:hyperlink/@w:anchor") == body.xpath("w:p/w:bookmarkStart/@w:name")
    assert body.xpath(".//w:fldChar/@w:fldCharType") == ["begin", "separate", "end"]
