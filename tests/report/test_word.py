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
from tests.report import kettles
from tests.report.agency_templates import SAMPLE, WORD_TEMPLATES, template
from tests.report.big_task import small_task
from tests.report.office import needs_office, pdf_of
from tests.report.outputs import text_of
from tests.report.test_slides import model_of
from voc_hooks.report import files
from voc_hooks.report.model.exhibit import Chart
from voc_hooks.report.model.repeats import ShortSection
from voc_hooks.report.render.office.package import saved
from voc_hooks.report.render.sentences import sentences_of, split_claim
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


def with_a_table(report, headings):
    """Give the report one finding, whose exhibit is a table with these columns."""
    finding = report.findings[0]
    columns = [replace(finding.chart.columns[0], heading=heading) for heading in headings]
    rows = [replace(row, cells=row.cells[:1] * len(headings)) for row in finding.chart.rows]
    table = replace(finding.chart, columns=columns, rows=rows, chart=Chart.NONE)
    return replace(report, findings=[replace(finding, chart=table)], themes=[])


def printed_pages(report, design, folder):
    path = folder / "report.docx"
    path.write_bytes(word(report, design and template(design)))
    command = ["pdftotext", "-layout", "-enc", "UTF-8", pdf_of(path, folder), "-"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    return printed.split("\f")[:-1]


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
    assert headings[-2:] == ["Method", "Appendix"]
    claims = [f"{number}. {each.claim}" for number, each in enumerate(report.findings, 1)]
    assert in_style(document, "Heading 2")[:3] == claims
    quotes = in_style(document, "Quote")
    actions = in_style(document, "Report Callout")
    for finding, quote, action in zip(report.findings, quotes, actions, strict=True):
        assert finding.quote.words.text in quote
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


@pytest.mark.parametrize(
    ("name", "count", "tables", "turned"),
    [("City", 8, 1, 0), ("Northumberland", 8, 1, 8), ("City", 12, 2, 0)],
)
def test_a_wide_table_is_divided_only_if_turning_its_headings_is_not_enough(
    report, name, count, tables, turned
):
    headings = [f"{name} {number}" for number in range(count)]
    document = written(with_a_table(report, headings), "wps.docx")
    assert len(document.tables) == tables
    assert len(document.element.xpath("//w:textDirection")) == turned
    assert [cell.text for each in document.tables for cell in each.rows[0].cells[1:]] == headings
    assert min(column.width for each in document.tables for column in each.columns) >= Mm(9)


def test_a_long_table_ends_with_its_last_row_that_is_not_thin(report):
    report = with_a_table(report, ["Share"])
    [finding] = report.findings
    solid = replace(finding.chart.rows[1], stands_out=False)
    thin = replace(solid, label="Thin", cells=[replace(solid.cells[0], is_thin=True)])
    table = replace(finding.chart, rows=[solid] * 7 + [thin] * 4)
    document = written(replace(report, findings=[replace(finding, chart=table)]))
    assert [row.cells[0].text for row in document.tables[0].rows[1:]] == [solid.label] * 7
    assert "Showing 7 of 11." in in_style(document, "Report Note")[1]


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
        ("word " * 40 + "end", "word " * 40 + "end", ""),
    ],
)
def test_a_long_claim_goes_on_below_its_heading(claim, heading, below):
    split = split_claim(claim)
    assert (split.heading, split.below[:2]) == (heading, below)


@needs_office
@pytest.mark.parametrize(("language", "design"), [("en", None), ("zh", "wps.docx")])
def test_libreoffice_prints_it_with_no_empty_page(reports, language, design, tmp_path):
    report = reports(language)
    pages = ["".join(page.split()) for page in printed_pages(report, design, tmp_path)]
    assert all(len(page) > 60 for page in pages)
    assert "".join(report.answer.split()) in pages[0]


def test_headings_are_set_close_and_unstretched_in_a_wps_template(report):
    style = written(report, "wps.docx").styles["Heading 2"]
    assert style.paragraph_format.line_spacing == pytest.approx(1.1)
    assert style.element.xpath("w:pPr/w:jc/@w:val") == ["left"]
    assert style.element.xpath("w:pPr/w:snapToGrid/@w:val") == ["0"]


def test_a_finding_stays_together_from_its_heading_to_its_chart(report):
    paragraphs = written(report).paragraphs
    styles = [each.style.name for each in paragraphs]
    opening = paragraphs[styles.index("Heading 2") : styles.index("Report Chart") + 1]
    assert len(opening) == 4
    assert all(each.paragraph_format.keep_with_next for each in opening)


def test_a_section_with_only_further_differences_draws_the_first(report):
    found = [replace(report.findings[1].chart, headline=each) for each in ("Up in A", "Up in B")]
    section = ShortSection("segments", "Segments", [], [], found)
    document = written(replace(report, findings=[], short_sections=[section]))
    assert in_style(document, "Report Headline") == ["Figure \u2002Up in A"]
    assert len(document.inline_shapes) == 1
    assert "Also found: Up in B." in in_style(document, "Report Text")


def test_a_single_question_or_limitation_has_no_heading_and_no_bullet(report):
    [question] = report.questions
    document = written(report)
    assert not in_style(document, "List Bullet")
    assert "Open questions" not in in_style(document, "Heading 1")
    assert in_style(document, "Report Text")[0] == f"Open question: {question.text}"
    assert in_style(document, "Report Text")[-1] == f"Limitations: {report.gaps[0]}"

    several = written(replace(report, questions=[question] * 2, gaps=["One.", "Two."]))
    assert in_style(several, "List Bullet") == [question.text, question.text, "One.", "Two."]
    assert "Open questions" in in_style(several, "Heading 1")
    assert "Limitations" in in_style(several, "Heading 2")


def test_a_chinese_title_breaks_between_its_phrases(reports):
    lines = ["扫地机器人用户评价研究：", "云朵与主要竞品的口碑对比"]
    document = written(replace(reports("zh"), name="".join(lines)))
    assert in_style(document, "Title") == ["\n".join(lines)]


def test_only_a_long_report_opens_with_its_contents_and_sums_up_its_actions(report):
    short = written(report)
    assert not in_style(short, "Report Contents")
    first = report.findings[0]
    assert in_style(short, "Report Summary")[0] == first.claim

    wordy = replace(first, action=f"{first.action} Then measure it again.")
    document = written(replace(report, findings=[wordy] * 12))
    sections = in_style(document, "Heading 1")
    assert in_style(document, "Report Contents") == [f"{title}\t" for title in sections]
    body = document.element.body
    assert body.xpath(".//w:hyperlink/@w:anchor") == body.xpath("w:p/w:bookmarkStart/@w:name")
    assert body.xpath("w:p[w:pPr/w:pageBreakBefore]//w:t/text()") == ["Summary"]
    assert in_style(document, "Report Summary")[0] == f"{first.claim}\nWhat to do: {first.action}"


@needs_office
def test_libreoffice_gives_the_contents_the_pages_of_their_sections(report, tmp_path):
    pages = printed_pages(replace(report, findings=report.findings * 4), "letter.docx", tmp_path)
    listed = dict(re.findall(r"^ *(\w[\w ]*?) {5,}(\d+)$", pages[0], re.MULTILINE))
    assert list(listed) == ["Summary", "Findings", "Themes", "Method", "Appendix"]
    for title, number in listed.items():
        assert title in [line.strip() for line in pages[int(number) - 1].splitlines()]


def test_a_footer_is_kept_clear_of_the_text(report):
    page = written(report, "landscape.docx").sections[0]
    assert round((page.bottom_margin - page.footer_distance) / Mm(1)) == 10


def test_a_long_action_has_its_first_sentence_in_the_box_and_the_rest_as_a_list(report):
    steps = [f"Then take step {number}, and see that it has been taken." for number in range(6)]
    finding = replace(report.findings[0], action=" ".join(["Fix the queue.", *steps]))
    document = written(replace(report, findings=[finding]))
    assert in_style(document, "Report Callout") == ["What to do: Fix the queue."]
    assert in_style(document, "List Bullet")[:6] == steps


@pytest.mark.parametrize(
    "sentence",
    ["Cut it by 2.5%. ", "Ask e.g. Nimbus vs. Kestrel. ", "Be No. 1 in it. ", "先改“配方”。"],
)
def test_a_long_text_is_cut_only_between_its_sentences(sentence):
    assert sentences_of(sentence * 30) == [sentence.strip()] * 30


@pytest.mark.parametrize(
    ("headline", "note"),
    [
        ("Acme has a share of voice of 9%", "Base: all."),
        ("Acme leads", "Share of voice. Base: all."),
    ],
)
def test_a_headline_is_the_caption_and_a_title_is_not_said_twice(report, headline, note):
    exhibit = replace(
        report.findings[1].chart, title="Share of voice", headline=headline, base="Base: all."
    )
    section = ShortSection("brands", "Brands", [], [exhibit], [])
    document = written(replace(report, findings=[], short_sections=[section]))
    [caption] = in_style(document, "Report Headline")
    assert caption.endswith(f"\u2002{headline}")
    assert in_style(document, "Report Note")[1] == note
    assert not in_style(document, "Heading 2")


def test_a_charts_scope_and_commentary_stand_with_its_caption(report):
    exhibit = replace(
        report.findings[1].chart, headline="Acme leads", scope="All shops", takeaway="By far."
    )
    section = ShortSection("brands", "Brands", ["Few name one."], [exhibit], [])
    paragraphs = written(replace(report, findings=[], short_sections=[section])).paragraphs
    [place] = [place for place, each in enumerate(paragraphs) if "Acme leads" in each.text]
    assert paragraphs[place].text.endswith("Acme leads · All shops")
    assert paragraphs[place + 1].text == "Few name one. By far."
    assert paragraphs[place + 1].paragraph_format.keep_with_next


def test_the_appendix_counts_stances_only_where_a_theme_has_several(report):
    theme = report.themes[0]
    one_sided = replace(theme, stances={"negative": theme.stances["negative"]})
    table = written(replace(report, themes=[theme, one_sided])).tables[-1]
    stances = [row.cells[1].text for row in table.rows[1:]]
    assert stances == ["Negative\xa019 · Positive\xa086", "Negative"]


@pytest.mark.parametrize(
    ("language", "credit", "source"),
    [
        ("en", "—\xa0Customer, on Acme · rating: 2 · March 2026", "Finding 1: a.csv · row 7."),
        ("zh", "——\xa0用户评价（Acme） · 评分：2 · 2026 年 3 月", "发现 1：a.csv · row 7。"),
    ],
)
def test_a_quote_says_who_and_when_and_the_method_has_its_row(reports, language, credit, source):
    report = reports(language)
    finding = report.findings[0]
    row = replace(finding.quote.row, subject="Acme", date="2026-03-09", source="a.csv · row 7")
    finding = replace(
        finding, quote=replace(finding.quote, row=row, rating="2"), counter_quote=None
    )
    document = written(replace(report, findings=[finding]))
    assert in_style(document, "Quote")[0].endswith(f"”\n{credit}")
    assert in_style(document, "Report Note")[-2].endswith(source)


def test_a_quote_from_a_picture_says_that_it_is_unchecked(report):
    finding = report.findings[0]
    quote = replace(finding.quote, words=replace(finding.quote.words, is_checked=False))
    document = written(replace(report, findings=[replace(finding, quote=quote)]))
    assert "read from a picture, unchecked" in in_style(document, "Quote")[0]


def test_the_method_has_a_paragraph_for_each_topic_and_starts_with_the_data(report):
    paragraphs = in_style(written(replace(report, questions=[], gaps=[])), "Report Text")
    topics = [each.partition(":")[0] for each in paragraphs]
    assert topics == ["Data", "Coding", "Counting", "Significance", "Quotes", "Privacy"]
    assert paragraphs == report.method
    assert paragraphs[0].startswith(
        "Data: The study covers 240 records of customer feedback, supplied in one file: "
        "“reviews.csv”. The dated records are from "
    )
    assert report.gaps == ["The figures describe this sample, and may not hold for all customers."]


def test_a_chart_takes_under_a_third_of_a_page_and_says_what_it_leaves_out(report):
    finding = report.findings[1]
    chart = replace(finding.chart, rows=finding.chart.rows[1:] * 15)
    document = written(replace(report, findings=[replace(finding, chart=chart)]))
    assert Mm(70) < document.inline_shapes[0].height < Mm(253) / 3
    assert "Showing 13 of 30." in in_style(document, "Report Note")[1]


def test_on_a_landscape_page_a_chart_of_many_bars_fills_most_of_it(report):
    chart = report.findings[1].chart
    long = replace(chart, rows=chart.rows[1:] * 15, headline="Many")
    section = ShortSection("themes", "Themes", [], [long, replace(chart, headline="Few")], [])
    shown = replace(report, findings=[], short_sections=[section])
    many, few = docx.Document(io.BytesIO(word(shown, template("landscape.docx")))).inline_shapes
    assert few.height < Mm(76) < Mm(100) < many.height


def test_the_method_says_how_notes_were_found(coded):
    coded.report()
    assert "Data: The study covers 3 social-media notes, with " in coded.markdown
    assert "The notes were found by searching for “sunscreen”." in coded.markdown


def test_a_sections_long_commentary_follows_its_first_exhibit(report):
    exhibits = [report.findings[1].chart] * 2
    section = ShortSection("waves", "Waves", ["It rose.", "A.", "B."], exhibits, [])
    document = written(replace(report, findings=[], short_sections=[section]))
    texts = [each.text for each in document.paragraphs]
    styles = [each.style.name for each in document.paragraphs]
    place = texts.index("It rose.")
    assert styles[:place].count("Report Chart") == 1
    assert styles[place:].count("Report Chart") == 1


def test_ratings_and_waves_reach_the_credits_and_the_method(desk):
    kettles.code(desk)
    report = model_of(lambda: kettles.conclude(desk))
    quote = in_style(written(report), "Quote")[2]
    assert quote.endswith("spring note 14”\n—\xa0Customer, on Acme · rating: 3 · April 2026")
    assert report.method[0].startswith(
        "Data: The study covers 720 records of customer feedback, supplied in 2 files: "
        "“spring.csv”, “summer.csv”. Every record carries a rating. The ratings range from 1 to 5. "
        "The dated records are from March–July 2026. The data came in 2 waves: “Spring”, “Summer”."
    )
