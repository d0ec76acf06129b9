"""The styles of a Word file. They are found by name, since Chinese Word and WPS number the ids."""

from enum import Enum
from string import Template
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn

from voc_hooks.report.render.office.accents import ACCENTS, accent_swaps, from_hex
from voc_hooks.report.render.templating import shipped
from voc_hooks.report.render.word.headings import fit_for_sentences

_VALUE = qn("w:val")
_ID = qn("w:styleId")
_PLAIN_TABLES = ("normal table", "table grid")  # They come with Word, and are nobody's design.
# The format and the label of each kind of list.
_LISTS = {"list bullet": ("bullet", "•"), "list number": ("decimal", "%1.")}


class Style(Enum):
    """The names of the styles in templates/word_styles.xml."""

    NORMAL = "normal"
    TITLE = "title"
    SUBTITLE = "subtitle"
    HEADING_1 = "heading 1"
    HEADING_2 = "heading 2"
    QUOTE = "quote"
    BULLET = "list bullet"
    SUMMARY = "report summary"
    CAPTION = "caption"
    FOOTER = "footer"
    CONTENTS_HEADING = "toc heading"
    CONTENTS = "report contents"
    HEADLINE = "report headline"
    TEXT = "report text"
    CALLOUT = "report callout"
    ANSWER = "report answer"
    DETAIL = "report detail"
    NOTE = "report note"
    CHART = "report chart"
    CELL = "report cell"
    STRONG = "strong"
    ASIDE = "report aside"
    SMALL = "report small"
    TABLE = "report table"


def sample_table_style(document: Any) -> str | None:
    """Give the id of the style in which a template's own tables are, if they have a design."""
    for used in document.element.xpath("w:body/w:tbl/w:tblPr/w:tblStyle/@w:val"):
        for style in document.styles.element.xpath("w:style"):
            if style.get(_ID) == used and _name_of(style) not in _PLAIN_TABLES:
                return str(used)
    return None


class StyleSheet:
    """A file's styles, with ours added for those that it lacks."""

    def __init__(self, document: Any, table_style: str | None) -> None:
        self._styles = document.styles.element
        self._numbering = document.part.numbering_part.element
        self.colours = _theme_colours(document)
        self._by_name = {_name_of(style): style for style in self._styles.xpath("w:style")}
        self._add_ours()
        has_grid = bool(document.element.xpath(".//w:docGrid[@w:type != 'default']"))
        for heading in (Style.TITLE, Style.HEADING_1, Style.HEADING_2):
            fit_for_sentences(self._by_name[heading.value], has_grid=has_grid)
        self.swaps = accent_swaps({name: from_hex(self.colours[name]) for name in ACCENTS}, ACCENTS)
        self._ids = {style: str(self._by_name[style.value].get(_ID)) for style in Style}
        if table_style:
            self._ids[Style.TABLE] = table_style

    def id_of(self, style: Style) -> str:
        return self._ids[style]

    def in_chart(self, accent: str) -> str:
        """Give the hex digits of the colour that takes an accent's place in the charts."""
        name = self.swaps[accent]
        return self.colours["dk1" if name == "tx1" else name]

    def size_of(self, style: Style) -> float | None:
        """Give the size of its letters in points, where the style sets that itself."""
        half_points = "".join(self._by_name[style.value].xpath("w:rPr/w:sz/@w:val"))
        if half_points.isdecimal():
            return int(half_points) / 2
        return None

    def numbers_itself(self, style: Style) -> bool:
        """Whether Word puts a number before each paragraph of this style."""
        return bool(self._by_name[style.value].xpath("w:pPr/w:numPr/w:numId[@w:val != '0']"))

    def _add_ours(self) -> None:
        shades = {
            "wash": tinted(self.colours["accent1"], 0.08),
            "rule": tinted(self.colours["accent1"], 0.28),
            "quiet": tinted(self.colours["dk1"], 0.7),
        }
        xml = Template(shipped("word_styles.xml")).substitute(self.colours | shades)
        ours: Any = parse_xml(xml)
        if len(self._styles) == 0:
            self._styles.append(ours.find(qn("w:docDefaults")))
        taken = {style.get(_ID) for style in self._styles.xpath("w:style")}
        ids: dict[str, str] = {}  # What each of our ids is in this file.
        for style in ours.xpath("w:style"):
            name = _name_of(style)
            our_id = style.get(_ID)
            if name not in self._by_name:
                while style.get(_ID) in taken:
                    style.set(_ID, style.get(_ID) + "0")
                self._add(style, ids)
            ids[our_id] = self._by_name[name].get(_ID)

    def _add(self, style: Any, ids: dict[str, str]) -> None:
        name = _name_of(style)
        for link in style.xpath("w:basedOn | w:next"):
            link.set(_VALUE, ids[link.get(_VALUE)])
        for number in style.xpath("w:pPr/w:numPr/w:numId"):
            number.set(_VALUE, self._new_list(*_LISTS[name]))
        if self._styles.xpath("w:style[@w:type='paragraph' and @w:default='1']"):
            style.attrib.pop(qn("w:default"), None)
        self._styles.append(style)
        self._by_name[name] = style

    def _new_list(self, form: str, label: str) -> str:
        taken = self._numbering.xpath("w:abstractNum/@w:abstractNumId")
        number = max(map(int, taken), default=0) + 1
        definition = parse_xml(
            f'<w:abstractNum {nsdecls("w")} w:abstractNumId="{number}">'
            '<w:multiLevelType w:val="singleLevel"/><w:lvl w:ilvl="0"><w:start w:val="1"/>'
            f'<w:numFmt w:val="{form}"/><w:lvlText w:val="{label}"/><w:lvlJc w:val="left"/>'
            '<w:pPr><w:ind w:left="360" w:hanging="360"/></w:pPr><w:rPr><w:b/>'
            f'<w:color w:val="{self.colours["accent1"]}" w:themeColor="accent1"/></w:rPr>'
            "</w:lvl></w:abstractNum>"
        )
        # Word wants every definition before the first list, and its own clean-up mark last.
        self._numbering.insert_element_before(definition, "w:num", "w:numIdMacAtCleanup")
        return str(self._numbering.add_num(number).numId)


def tinted(colour: str, strength: float) -> str:
    """Mix a colour, as six hex digits, with white."""
    parts = [round(255 - strength * (255 - part)) for part in bytes.fromhex(colour)]
    return bytes(parts).hex().upper()


def _name_of(style: Any) -> str:
    return "".join(style.xpath("w:name/@w:val")).lower()


def _theme_colours(document: Any) -> dict[str, str]:
    theme: Any = parse_xml(document.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)
    colours = {}
    for slot in theme.iterfind(f"{qn('a:themeElements')}/{qn('a:clrScheme')}/*/*"):
        name = slot.getparent().tag.rpartition("}")[2]
        # One of the system's colours has its value beside its name.
        colours[name] = slot.get("lastClr") or slot.get("val")
    return colours
