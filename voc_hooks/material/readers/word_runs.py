"""Rewrite a Word file's XML so that its runs hold what Word shows, once changes are accepted.

docx2python takes every run of text, and passes over the characters that are elements.
"""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from voc_hooks.material.readers.package import attribute

Element = Any  # The types of lxml's elements are not those of the standard library's.

_CHARACTERS = {"noBreakHyphen": "-", "cr": "\n", "ptab": "\t"}
# Deleted text, the old place of moved text, and the pronunciation above a character.
_NOT_SHOWN = ("{*}del", "{*}moveFrom", "{*}rt")
_OFF = ("0", "false", "off")
_PRIVATE_USE = 0xF000  # Word adds this to the code of a symbol font's character.
# The signs that people type or tick, by the letter under which each font keeps them.
_SYMBOL_FONTS = {
    "wingdings": dict(zip("JKLCDûüýþ¨oq«àèßç§l", "☺😐☹👍👎✗✓☒☑☐☐☐★→→←←▪●", strict=True)),
    "wingdings 2": dict(zip("OPQRST£*", "✗✓☒☑☒☒☐☐", strict=True)),
    "symbol": dict(zip("°±£³´¸¹»®¬m·Ö", "°±≤≥×÷≠≈→←µ•√", strict=True)),
}


def keep_what_is_shown(root: Element) -> None:
    """Change one part of the file in place."""
    _accept_changes(root)
    for run in [*_placeholders(root), *_hidden_runs(root), *_field_codes(root)]:
        for text in run.findall("{*}t"):
            run.remove(text)
    for element in list(root.iter(*(f"{{*}}{name}" for name in _CHARACTERS))):
        _make_text(element, _CHARACTERS[etree.QName(element).localname])
    for element in list(root.iterfind(".//{*}r/{*}sym")):
        _make_text(element, _symbol(element))
    for text in root.iter("{*}t"):
        text.text = (text.text or "").replace("\xad", "")  # A soft hyphen.


def new_paragraph(beside: Element, text: str, level: int) -> Element:
    """A paragraph in the namespace of `beside`. It is a heading if `level` is not 0."""
    space = f"{{{etree.QName(beside).namespace}}}"
    paragraph = etree.Element(f"{space}p", nsmap=beside.nsmap)
    if level:
        properties = etree.SubElement(paragraph, f"{space}pPr")
        etree.SubElement(properties, f"{space}outlineLvl").set(f"{space}val", str(level - 1))
    run = etree.SubElement(paragraph, f"{space}r")
    etree.SubElement(run, f"{space}t").text = text
    return paragraph


def _accept_changes(root: Element) -> None:
    for row in root.findall(".//{*}tr"):
        if row.find("{*}trPr/{*}del") is not None:
            row.getparent().remove(row)
    for paragraph in root.findall(".//{*}p"):
        if _has_lost_its_end(paragraph):
            _join_to_next(paragraph)
    etree.strip_elements(root, *_NOT_SHOWN)


def _has_lost_its_end(paragraph: Element) -> bool:
    mark = paragraph.find("{*}pPr/{*}rPr")
    if mark is None:
        return False
    return mark.find("{*}del") is not None or mark.find("{*}moveFrom") is not None


def _join_to_next(paragraph: Element) -> None:
    following = next(paragraph.itersiblings("{*}p", "{*}tbl"), None)
    if following is None or following.tag != paragraph.tag:
        return
    etree.strip_elements(paragraph, "{*}pPr")
    start = len(following.findall("{*}pPr"))
    following[start:start] = list(paragraph)
    paragraph.getparent().remove(paragraph)


def _placeholders(root: Element) -> Iterator[Element]:
    """The runs of a form's prompts, such as "Click here to enter text", where no one has."""
    for control in root.iter("{*}sdt"):
        if _is_on(control.find("{*}sdtPr/{*}showingPlcHdr")):
            yield from control.iter("{*}r")


def _hidden_runs(root: Element) -> Iterator[Element]:
    for run in root.iter("{*}r"):
        if _is_on(run.find("{*}rPr/{*}vanish")):
            yield run


def _field_codes(root: Element) -> Iterator[Element]:
    """The runs between a field's start and its result, which may hold another field's result."""
    for paragraph in root.iter("{*}p"):
        is_in_code: list[bool] = []  # For each field that is open.
        for run in paragraph.iter("{*}r"):
            if any(is_in_code) and run.find("{*}fldChar") is None:
                yield run
            for mark in run.iterfind("{*}fldChar"):
                kind = attribute(mark, "fldCharType")
                if kind == "begin":
                    is_in_code.append(True)
                elif kind == "separate" and is_in_code:
                    is_in_code[-1] = False
                elif is_in_code:
                    is_in_code.pop()


def _is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in _OFF


def _make_text(element: Element, text: str) -> None:
    element.tag = f"{{{etree.QName(element).namespace}}}t"
    element.attrib.clear()
    element.text = text


def _symbol(element: Element) -> str:
    """The character that a symbol stands for. A sign that is not known must not become a letter."""
    code = int(attribute(element, "char") or "0", 16)
    font = attribute(element, "font").lower()
    is_symbol_font = code >= _PRIVATE_USE or font in _SYMBOL_FONTS or "dings" in font
    letter = chr(code % _PRIVATE_USE)
    if not is_symbol_font and letter.isprintable():
        return letter
    if font == "symbol" and " " <= letter <= "?":  # It has the usual digits and punctuation.
        return letter
    return _SYMBOL_FONTS.get(font, {}).get(letter, "\ufffd")
