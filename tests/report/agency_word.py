"""Three agencies' Word templates."""

from docx import Document
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches, Mm, Pt, RGBColor

from tests.report.agency_parts import SAMPLE, logo, restyled_theme, saved

_W = nsdecls("w")
_HEADINGS = ("Title", "Heading 1", "Heading 2", "Heading 3")


def letter():
    """US Letter and serif, with a logo in the header, a footer, and sample text and a table."""
    colours = "22252A FFFFFF 1B2F4E F3EFE6 1B2F4E A8802E 7A2E35 52796F 8A97A8 C9B68A"
    document = _document(colours, "Georgia", "Georgia")
    section = document.sections[0]
    _set_page(section, Inches(8.5), Inches(11), Inches(1.1))
    for name, size in zip(_HEADINGS, (26, 17, 13, 11), strict=True):
        _set_font(document.styles[name], size, "1B2F4E")
    header = section.header.paragraphs[0]
    header.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    header.add_run().add_picture(logo("A8802E"), width=Inches(0.9))
    _add_footer(section, "Harlow & Finch Research · Confidential · Page ")
    document.add_heading(f"{SAMPLE} report", 0)
    document.add_heading(f"{SAMPLE} heading", 1)
    document.add_paragraph(f"{SAMPLE} dolor sit amet, consectetur adipiscing elit. " * 6)
    document.add_paragraph(f"{SAMPLE} point", "List Bullet")
    table = document.add_table(2, 3, "Light List Accent 1")
    for row in table.rows:
        for cell in row.cells:
            cell.text = SAMPLE
    document.add_picture(logo("7A2E35"), width=Inches(2))
    return saved(document)


def landscape():
    """A4 on its side, with narrow margins, coloured styles, and white headings on a band."""
    colours = "1F2937 FFFFFF 4C1D95 F5F3FF 0F766E DB2777 D97706 6D28D9 0284C7 65A30D"
    document = _document(colours, "Trebuchet MS", "Calibri")
    section = document.sections[0]
    section.orientation = WD_ORIENT.LANDSCAPE
    _set_page(section, Mm(297), Mm(210), Mm(18))
    styles = document.styles
    _set_font(styles["Normal"], 10.5, "374151")
    _set_font(styles["Title"], 34, "4C1D95")
    _set_font(styles["Heading 1"], 20, "FFFFFF")
    _set_font(styles["Heading 2"], 15, "DB2777")
    _set_font(styles["Heading 3"], 12, "0F766E")
    _set_font(styles["Quote"], 12, "6D28D9")
    _set_font(styles["Caption"], 9, "0F766E")
    band = parse_xml(f'<w:shd {_W} w:val="clear" w:color="auto" w:fill="0F766E"/>')
    styles["Heading 1"].element.pPr.spacing.addprevious(band)
    _add_footer(section, "brightside insight  |  ")
    document.add_heading(SAMPLE, 1)
    return saved(document)


def wps():
    """As Chinese Word or WPS saves a file: numbered ids, few styles, no table or list style."""
    colours = "000000 FFFFFF 44546A E7E6E6 4874CB EE822F F2BA02 75BD42 30C0B4 E54C5E"
    document = _document(colours, "Calibri Light", "Calibri")
    for key, relation in list(document.part.rels.items()):
        if relation.reltype.endswith(("/numbering", "/stylesWithEffects")):
            del document.part.rels[key]
    styles = document.styles.element
    styles[:] = parse_xml(f"""<w:styles {_W}>
        <w:docDefaults><w:rPrDefault><w:rPr>
          <w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:eastAsia="宋体"/>
          <w:lang w:val="en-US" w:eastAsia="zh-CN"/></w:rPr></w:rPrDefault></w:docDefaults>
        <w:style w:type="paragraph" w:default="1" w:styleId="1"><w:name w:val="Normal"/><w:qFormat/>
          <w:pPr><w:widowControl w:val="0"/><w:ind w:firstLineChars="200" w:firstLine="420"/>
          <w:jc w:val="both"/></w:pPr><w:rPr><w:kern w:val="2"/><w:sz w:val="21"/></w:rPr></w:style>
        {_wps_heading(level=1, size=22)}{_wps_heading(level=2, size=16)}
        <w:style w:type="paragraph" w:styleId="4"><w:name w:val="footer"/><w:basedOn w:val="1"/>
          <w:pPr><w:jc w:val="center"/></w:pPr><w:rPr><w:sz w:val="18"/></w:rPr></w:style>
        <w:style w:type="character" w:default="1" w:styleId="5">
          <w:name w:val="Default Paragraph Font"/><w:semiHidden/></w:style>
        </w:styles>""")
    section = document.sections[0]
    _set_page(section, Mm(210), Mm(297), Mm(25.4))
    section.left_margin = section.right_margin = Mm(31.75)
    for grid in section._sectPr.xpath("w:docGrid"):
        section._sectPr.remove(grid)
    section._sectPr.append(parse_xml(f'<w:docGrid {_W} w:type="lines" w:linePitch="312"/>'))
    _add_footer(section, "远山市场研究｜内部资料　")
    section.footer.paragraphs[0]._p.style = "4"
    document.add_paragraph(f"一、项目背景 {SAMPLE}")._p.style = "2"
    document.add_paragraph(f"此处填写正文。{SAMPLE}")
    return saved(document)


def _wps_heading(level, size):
    return f"""<w:style w:type="paragraph" w:styleId="{level + 1}"><w:name w:val="heading {level}"/>
        <w:basedOn w:val="1"/><w:next w:val="1"/><w:qFormat/><w:pPr><w:keepNext/><w:keepLines/>
        <w:spacing w:before="260" w:after="260" w:line="413" w:lineRule="auto"/>
        <w:ind w:firstLineChars="0" w:firstLine="0"/><w:outlineLvl w:val="{level - 1}"/></w:pPr>
        <w:rPr><w:rFonts w:eastAsia="黑体"/><w:b/><w:sz w:val="{size * 2}"/></w:rPr></w:style>"""


def _document(colours, headings, body):
    document = Document()
    document.core_properties.title = SAMPLE
    theme = document.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    theme._blob = restyled_theme(theme.blob, colours, headings, body)
    return document


def _set_page(section, width, height, margin):
    section.page_width = width
    section.page_height = height
    section.left_margin = section.right_margin = margin
    section.top_margin = section.bottom_margin = margin


def _set_font(style, size, colour):
    style.font.size = Pt(size)
    style.font.color.rgb = RGBColor.from_string(colour)


def _add_footer(section, words):
    """The words, and then the page's number."""
    footer = section.footer.paragraphs[0]
    footer.text = words
    number = f'<w:fldSimple {_W} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    footer._p.append(parse_xml(number))
