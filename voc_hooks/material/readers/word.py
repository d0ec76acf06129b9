"""Word files. docx2python gives each paragraph's text, and the paragraph's XML says where it stands."""

import html
import io
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any, BinaryIO
from zipfile import ZipFile

from docx2python import docx2python
from docx2python.depth_collector import Par
from docx2python.docx_reader import DocxReader
from docx2python.iterators import iter_at_depth

from voc_hooks.material.readers import limits
from voc_hooks.material.readers.package import Package, attribute
from voc_hooks.material.readers.parts import Document, Paragraph, Picture

_NOTES = ("footnote", "endnote", "comment")
_REFERENCES = [f"{{*}}{kind}Reference" for kind in _NOTES]
_HEADING_STYLE = re.compile(r"(?:heading|标题)\s*([1-9])", re.IGNORECASE)

# What docx2python writes for things that are not text.
_MARKER = re.compile(
    r"----Image alt text---->.*<|----\S+\.\w+----|----(?:foot|end)note-?\d+----", re.DOTALL
)
_NOTE_LABEL = re.compile(r"(?:foot|end)note-?\d+\)\t")
_LINK = re.compile(r'<a href="([^"]*)">(.*)</a>', re.DOTALL)
_SYMBOL = re.compile(r"<span style=font-family:[^>]*>(&#x\w+;)</span>|</?latex>")
_BULLET = re.compile(r"^\t*--\t")


def read_word(file: BinaryIO, archive: ZipFile) -> Iterator[Document | Picture]:
    markup = sum(entry.file_size for entry in archive.infolist() if entry.filename.endswith(".xml"))
    limits.check_size(markup, limits.WORD_XML_BYTES)
    package = Package(archive)
    file.seek(0)
    with docx2python(io.BytesIO(file.read()), duplicate_merged_cells=False) as content:
        paragraphs, pictures = _read(content.docx_reader, package)
    if paragraphs:
        yield Document(paragraphs)
    for path, number in pictures:
        yield Picture(posixpath.basename(path), package.read(path), number=number)


def _read(
    reader: DocxReader, package: Package
) -> tuple[list[Paragraph], list[tuple[str, int | None]]]:
    paragraphs: list[Paragraph] = []
    pictures: list[tuple[str, int | None]] = []

    def add(text: str, level: int = 0) -> None:
        if text:
            paragraphs.append(Paragraph(len(paragraphs) + 1, text, level))

    levels, notes = _heading_levels(package), _notes(reader)
    images = package.links(reader.file_of_type("officeDocument").path, "/image")
    for text in dict.fromkeys(
        _text(par) for kind in ("header", "footer") for par in _pars(reader, kind)
    ):
        add("" if text.isdigit() else text)
    merged: dict[int, str] = {}
    for holder, group in groupby(
        _pars(reader, "officeDocument"), lambda par: _above(par, "tr", par.elem)
    ):
        pars = list(group)
        if holder.tag.endswith("}tr"):
            add(_row_text(pars, merged))
        else:
            add(_text(pars[0]), _level(pars[0], levels))
        for element in (
            each for par in pars for each in _own(par, "{*}blip", "{*}imagedata", *_REFERENCES)
        ):
            name = element.tag.rpartition("}")[2]
            if name.endswith(
                "Reference"
            ):  # A note stays with its paragraph, and so in its section.
                add(
                    " ".join(
                        notes.pop((name.removesuffix("Reference"), attribute(element, "id")), [])
                    )
                )
            elif path := images.get(attribute(element, "embed") or attribute(element, "id")):
                pictures.append((path, len(paragraphs) or None))
    for texts in notes.values():
        add(" ".join(texts))
    return paragraphs, pictures


def _pars(reader: DocxReader, kind: str) -> Iterator[Par]:
    """Word stores a text box twice, the second time as a fallback for older programs."""
    for part in reader.files_of_type(kind):
        for par in iter_at_depth(part.content, 4):
            if par.elem is not None and _above(par, "Fallback") is None:
                yield par


def _above(par: Par, name: str, default: Any = None) -> Any:
    element: Any = par.elem
    return next(element.iterancestors(f"{{*}}{name}"), default)


def _own(par: Par, *tags: str) -> Iterator[Any]:
    """The paragraph's elements of these kinds, without those of a text box inside it."""
    paragraph: Any = par.elem
    for element in paragraph.iter(*tags):
        if next(element.iterancestors("{*}p", "{*}Fallback")) is paragraph:
            yield element


def _text(par: Par) -> str:
    runs = []
    for run in par.run_strings:
        if link := _LINK.fullmatch(run):  # The address may be the only place that has a note's id.
            label = _MARKER.sub("", link[2])
            runs.append(label if link[1] in label else f"{label} ({link[1]})")
        elif not _MARKER.fullmatch(run) and not _NOTE_LABEL.fullmatch(run):
            runs.append(_SYMBOL.sub(lambda found: html.unescape(found[1] or ""), run))
    return _BULLET.sub("- ", "".join(runs)).strip()


def _row_text(pars: list[Par], above: dict[int, str]) -> str:
    """`above` holds each column's last text, for a cell that is merged with the one over it."""
    texts, column = [], 0
    for cell, group in groupby(pars, lambda par: _above(par, "tc")):
        text = " ".join(filter(None, map(_text, group)))
        merge = cell.find("{*}tcPr/{*}vMerge")
        if merge is not None and attribute(merge, "val") != "restart":
            text = text or above.get(column, "")
        above[column] = text
        texts.append(text)
        column += int(attribute(cell.find("{*}tcPr/{*}gridSpan"), "val") or 1)
    return " | ".join(texts).strip() if any(texts) else ""


def _notes(reader: DocxReader) -> dict[tuple[str, str], list[str]]:
    notes = defaultdict(list)
    for kind in _NOTES:
        for par in _pars(reader, kind + "s"):
            if text := _text(par):
                notes[kind, attribute(_above(par, kind), "id")].append(text)
    return notes


def _heading_levels(package: Package) -> dict[str, int]:
    """By style id. Chinese Word and WPS give their heading styles ids such as "2", so the id says nothing."""
    styles = {
        attribute(style, "styleId"): style
        for style in package.xml("word/styles.xml").iterfind("{*}style")
    }
    levels: dict[str, int] = {}
    for key, style in styles.items():
        named = _HEADING_STYLE.fullmatch(attribute(style.find("{*}name"), "val"))
        level = int(named[1]) if named else _outline_level(style)
        levels[key] = (
            levels.get(attribute(style.find("{*}basedOn"), "val"), 0) if level is None else level
        )
    return levels


def _level(par: Par, levels: dict[str, int]) -> int:
    if (level := _outline_level(par.elem)) is not None:
        return level
    named = _HEADING_STYLE.fullmatch(par.style)
    return levels.get(par.style, int(named[1]) if named else 0)


def _outline_level(element: Any) -> int | None:
    value = attribute(element.find("{*}pPr/{*}outlineLvl"), "val")
    return (int(value) + 1) % 10 if value.isdecimal() else None  # From 0, and 9 is body text.
