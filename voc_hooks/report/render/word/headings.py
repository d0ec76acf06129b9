"""Fit a template's heading styles to our headings, which are sentences of several lines.

Chinese Word and WPS space and justify their headings for a few words on one line.
"""

from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Twips

# These are in 240ths of a line.
_WIDEST_SPACING = 300
_CLOSE_SPACING = 264
_STRETCHED = ("both", "distribute")
# What the format puts after `snapToGrid` among a paragraph's properties.
_AFTER_THE_GRID = (
    "spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment "
    "textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange"
)


def fit_for_sentences(style: Any, *, has_grid: bool) -> None:
    """Set a style's lines close, off the page's grid and unstretched. Its letters stay."""
    properties = style.get_or_add_pPr()
    if _setting(style, "w:jc/@w:val") in _STRETCHED:
        properties.jc_val = WD_ALIGN_PARAGRAPH.LEFT
    line = _setting(style, "w:spacing/@w:line")
    is_in_lines = _setting(style, "w:spacing/@w:lineRule") in ("", "auto")
    if is_in_lines and line.isdecimal() and int(line) > _WIDEST_SPACING:
        properties.spacing_line = Twips(_CLOSE_SPACING)
    if has_grid:
        properties.remove_all("w:snapToGrid")
        off_the_grid = parse_xml(f'<w:snapToGrid {nsdecls("w")} w:val="0"/>')
        later = [f"w:{name}" for name in _AFTER_THE_GRID.split()]
        properties.insert_element_before(off_the_grid, *later)


def _setting(style: Any, path: str) -> str:
    """Read a paragraph setting of the style, or of the nearest that it is based on."""
    styles = style.getparent()
    seen = []
    while style is not None and style not in seen:
        values = style.xpath(f"w:pPr/{path}")
        if values:
            return str(values[0])
        seen.append(style)
        style = style.base_style
    return "".join(styles.xpath(f"w:docDefaults/w:pPrDefault/w:pPr/{path}"))
