"""Empty a Word template of all but its design. Our own design starts from a blank file."""

import re
from copy import deepcopy
from typing import Any

from docx import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.package import Package
from docx.parts.document import DocumentPart
from docx.parts.numbering import NumberingPart
from docx.parts.settings import SettingsPart
from docx.parts.styles import StylesPart
from docx.shared import Mm

from voc_hooks.report.render.office.package import word_package
from voc_hooks.report.render.office.theme import own_theme

_W = nsdecls("w")
_A4 = {
    "page_width": Mm(210),
    "page_height": Mm(297),
    "left_margin": Mm(22),
    "right_margin": Mm(22),
    "top_margin": Mm(22),
    "bottom_margin": Mm(22),
    "header_distance": Mm(11),
    "footer_distance": Mm(11),
    "gutter": Mm(0),
}
_PARTS_OF_THE_DESIGN = (
    RELATIONSHIP_TYPE.STYLES,
    RELATIONSHIP_TYPE.NUMBERING,
    RELATIONSHIP_TYPE.THEME,
    RELATIONSHIP_TYPE.FONT_TABLE,
)
_HEADERS_AND_FOOTERS = "w:headerReference | w:footerReference"
_FRACTION = re.compile(r"\.\d+$")
_PAGE_SETUP = ("pgSz", "pgMar", "pgBorders", "titlePg", "docGrid")
# The settings that belong to a design, in the format's order, each with our own value. The others
# would track changes, lock the file, or name the template's author and data sources.
_SETTINGS = {
    "displayBackgroundShape": "",
    "embedTrueTypeFonts": "",
    "mirrorMargins": "",
    "defaultTabStop": "",
    "evenAndOddHeaders": "",
    "characterSpacingControl": "",
    "compat": (
        f'<w:compat {_W}><w:compatSetting w:name="compatibilityMode" '
        'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
    ),
    "themeFontLang": f'<w:themeFontLang {_W} w:val="en-GB"/>',
    "clrSchemeMapping": "",
}


def opened(template: bytes | None) -> Any:
    """Open the user's template, or a file with nothing in it, as a python-docx document."""
    if template is not None:
        return Document(word_package(template))
    package = Package()
    body = parse_xml(f"<w:document {_W}><w:body/></w:document>")
    name = PackURI("/word/document.xml")
    part = DocumentPart(name, CONTENT_TYPE.WML_DOCUMENT_MAIN, body, package)
    package.relate_to(part, RELATIONSHIP_TYPE.OFFICE_DOCUMENT)
    return part.document


def keep_only_the_design(document: Any) -> None:
    """Leave the styles, the page, the headers and the footers, and supply the parts that lack."""
    section = _main_section(document.element.body)
    document.element.body[:] = [section]
    for picture in document.element.xpath("w:background/*"):
        picture.getparent().remove(picture)
    settings = _settings_of_the_design(document.settings.element)

    part = document.part
    in_use = section.xpath(".//@r:id")
    for key, relation in list(part.rels.items()):
        if relation.reltype not in _PARTS_OF_THE_DESIGN and key not in in_use:
            del part.rels[key]
    # The file's properties and its thumbnail tell of the sample.
    for key, relation in list(part.package.rels.items()):
        if relation.reltype != RELATIONSHIP_TYPE.OFFICE_DOCUMENT:
            del part.package.rels[key]

    _supply_parts(part, settings)
    page = document.sections[0]
    for measure, value in _A4.items():
        if getattr(page, measure) is None:
            setattr(page, measure, value)


def _main_section(body: Any) -> Any:
    """Make one section like that with the most text, which is no cover and no back page."""
    lengths = [0]
    for block in body:
        lengths[-1] += sum(len(text.text or "") for text in block.iter(qn("w:t")))
        for _ in block.iterfind(f".//{qn('w:pPr')}/{qn('w:sectPr')}"):
            lengths.append(0)
    sections = body.xpath(".//w:pPr/w:sectPr | w:sectPr")
    main: Any = parse_xml(f"<w:sectPr {_W}/>")
    if not sections:
        return main
    chosen = max(range(len(sections)), key=lambda place: (lengths[place], place))

    # A section that names no header of some kind has that of the section before.
    references = {}
    for section in sections[: chosen + 1]:
        for reference in section.xpath(_HEADERS_AND_FOOTERS):
            references[reference.tag, reference.get(qn("w:type"))] = reference
    main.extend(deepcopy(reference) for reference in references.values())
    for name in _PAGE_SETUP:
        main.extend(deepcopy(each) for each in sections[chosen].xpath(f"w:{name}"))
    # Google Docs writes measures with fractions, which python-docx cannot read.
    for measures in main.xpath("w:pgSz | w:pgMar"):
        for name, value in measures.items():
            measures.set(name, _FRACTION.sub("", value))
    return main


def _settings_of_the_design(given: Any) -> Any:
    settings: Any = parse_xml(f"<w:settings {_W}/>")
    for name, ours in _SETTINGS.items():
        theirs = given.find(qn(f"w:{name}"))
        if theirs is not None:
            settings.append(theirs)
        elif ours:
            settings.append(parse_xml(ours))
    # Without this, Word sets Chinese in the theme's Japanese font.
    settings.find(qn("w:themeFontLang")).set(qn("w:eastAsia"), "zh-CN")
    return settings


def _supply_parts(main: Any, settings: Any) -> None:
    def supply(relation: str, kind: Any, name: str, content_type: str, content: Any) -> None:
        if all(each.reltype != relation for each in main.rels.values()):
            part = kind(PackURI(f"/word/{name}.xml"), content_type, content, main.package)
            main.relate_to(part, relation)

    styles = parse_xml(f"<w:styles {_W}/>")
    numbering = parse_xml(f"<w:numbering {_W}/>")
    supply(
        RELATIONSHIP_TYPE.SETTINGS, SettingsPart, "settings", CONTENT_TYPE.WML_SETTINGS, settings
    )
    supply(RELATIONSHIP_TYPE.STYLES, StylesPart, "styles", CONTENT_TYPE.WML_STYLES, styles)
    supply(
        RELATIONSHIP_TYPE.NUMBERING,
        NumberingPart,
        "numbering",
        CONTENT_TYPE.WML_NUMBERING,
        numbering,
    )
    supply(RELATIONSHIP_TYPE.THEME, Part, "theme/theme1", CONTENT_TYPE.OFC_THEME, own_theme())
