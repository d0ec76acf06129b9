"""Word files. docx2python gives each paragraph's text, and its XML says where it stands."""

import email
import email.policy
import io
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, cast
from zipfile import ZipFile

from docx2python import docx2python
from docx2python.depth_collector import Par
from docx2python.docx_reader import DocxReader
from docx2python.iterators import iter_at_depth
from lxml import etree

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.decoding import decode
from voc_hooks.material.readers.failures import as_unreadable
from voc_hooks.material.readers.package import Package, attribute
from voc_hooks.material.readers.parts import Document, Omission, Paragraph, Part, Picture
from voc_hooks.material.readers.text import read_text
from voc_hooks.material.readers.web_page import read_page
from voc_hooks.material.readers.word_runs import keep_what_is_shown, new_paragraph
from voc_hooks.printable import printable

_MAX_NESTING = 2
_TEXT_PART = re.compile(r"word/(?:document|header|footer|footnotes|endnotes|comments)\d*\.xml")
_NOTES = ("footnote", "endnote", "comment")
_REFERENCES = [f"{{*}}{kind}Reference" for kind in _NOTES]
_HEADING_STYLE = re.compile(r"(?:heading|标题)\s*([1-9])", re.IGNORECASE)

# What docx2python writes for things that are not text.
_MARKER = re.compile(
    r"----Image alt text---->.*<|----\S+\.\w+----|----(?:foot|end)note-?\d+----", re.DOTALL
)
_NOTE_LABEL = re.compile(r"(?:foot|end)note-?\d+\)\t")
_LINK = re.compile(r'<a href="([^"]*)">(.*)</a>', re.DOTALL)
_FORMULA_MARK = re.compile(r"</?latex>")
_BULLET = re.compile(r"^\t*--\t")


def read_word(archive: ZipFile, depth: int = 0) -> Iterator[Document | Picture | Omission]:
    """The file's text as one document, then its pictures. `depth` counts the files around it."""
    markup = sum(entry.file_size for entry in archive.infolist() if entry.filename.endswith(".xml"))
    limits.check_size(markup, limits.WORD_XML_BYTES)
    package = Package(archive)
    copy = _PlainCopy(package, depth)
    with docx2python(copy.of(archive), duplicate_merged_cells=False) as content:
        body = _WordBody(content.docx_reader, package)
        body.read()
    if body.paragraphs:
        yield Document(body.paragraphs)
    for path, number in body.pictures:
        yield Picture(posixpath.basename(path), package.read(path), number=number)
    yield from copy.omissions


class _PlainCopy:
    """Makes the copy that docx2python reads, in which all that Word shows is in plain runs."""

    def __init__(self, package: Package, depth: int) -> None:
        self.omissions: list[Omission] = []
        self._package = package
        self._depth = depth

    def of(self, archive: ZipFile) -> io.BytesIO:
        output = io.BytesIO()
        with ZipFile(output, "w") as copy:
            for name in archive.namelist():
                if _TEXT_PART.fullmatch(name):
                    copy.writestr(name, self._rewritten(name))
                elif name.endswith((".xml", ".rels")):
                    copy.writestr(name, archive.read(name))
        return output

    def _rewritten(self, path: str) -> bytes:
        parser = etree.XMLParser(resolve_entities=False)
        root: Any = etree.fromstring(self._package.read(path), parser)
        keep_what_is_shown(root)
        targets = self._package.links(path)
        # Programs that make Word files embed a web page or another file, for Word to convert.
        for chunk in root.findall(".//{*}altChunk"):
            target = targets.get(attribute(chunk, "id"), "")
            try:
                with as_unreadable():
                    for each in self._embedded(target):
                        chunk.addprevious(new_paragraph(chunk, printable(each.text), each.level))
            except VocError:
                self.omissions.append(Omission("embedded_files", posixpath.basename(target) or "?"))
        return etree.tostring(root)

    def _embedded(self, path: str) -> Iterator[Paragraph]:
        """The paragraphs of a file that is embedded in the text."""
        with self._package.open(path) as stream:
            data = stream.read(limits.WORD_XML_BYTES + 1)
        limits.check_size(len(data), limits.WORD_XML_BYTES)
        for part in _embedded_parts(path.lower(), data, self._depth + 1):
            if isinstance(part, Document):
                yield from part.paragraphs
            elif isinstance(part, Omission):
                self.omissions.append(part)


def _embedded_parts(name: str, data: bytes, depth: int) -> Iterable[Part]:
    if data.startswith(b"PK") and depth <= _MAX_NESTING:
        return read_word(ZipFile(io.BytesIO(data)), depth)
    if name.endswith((".mht", ".mhtml")):
        page = email.message_from_bytes(data, policy=email.policy.default).get_body(("html",))
        data = cast(bytes, page.get_payload(decode=True)) if page else data
    text = decode(data)
    if text is None or text.startswith(("{\\rtf", "PK")) or name.endswith(".xml"):
        raise VocError("unreadable.not_text")
    if name.endswith(".txt"):
        return read_text(printable(text), has_headings=False)
    return read_page(text.lstrip("\ufeff"))


class _WordBody:
    """Gathers a Word file's paragraphs in reading order, and notes where its pictures stand."""

    def __init__(self, reader: DocxReader, package: Package) -> None:
        self.paragraphs: list[Paragraph] = []
        # Each is a path in the package, and the number of the paragraph before it.
        self.pictures: list[tuple[str, int | None]] = []
        self._reader = reader
        self._levels = _heading_levels(package)
        self._unplaced_notes = _notes(reader)
        self._images = package.links(reader.file_of_type("officeDocument").path, "/image")

    def read(self) -> None:
        self._add_headers_and_footers()
        cells_above: dict[int, str] = {}
        for holder, group in groupby(_pars(self._reader, "officeDocument"), _row_or_itself):
            pars = list(group)
            if holder.tag.endswith("}tr"):
                self._add(_row_text(pars, cells_above))
            else:
                self._add(_text(pars[0]), _level(pars[0], self._levels))
            for par in pars:
                self._add_notes_and_pictures(par)
        for texts in self._unplaced_notes.values():
            self._add(" ".join(texts))

    def _add(self, text: str, level: int = 0) -> None:
        if text:
            self.paragraphs.append(Paragraph(len(self.paragraphs) + 1, text, level))

    def _add_headers_and_footers(self) -> None:
        pars = [*_pars(self._reader, "header"), *_pars(self._reader, "footer")]
        for text in dict.fromkeys(map(_text, pars)):
            if not text.isdigit():  # That would be the page's number.
                self._add(text)

    def _add_notes_and_pictures(self, par: Par) -> None:
        """Put a paragraph's notes right after it, so that they stay in its section."""
        for element in _own(par, "{*}blip", "{*}imagedata", *_REFERENCES):
            name = element.tag.rpartition("}")[2]
            if name.endswith("Reference"):
                key = (name.removesuffix("Reference"), attribute(element, "id"))
                self._add(" ".join(self._unplaced_notes.pop(key, [])))
                continue
            link = attribute(element, "embed") or attribute(element, "id")
            if link in self._images:
                self.pictures.append((self._images[link], len(self.paragraphs) or None))


def _row_or_itself(par: Par) -> Any:
    return _above(par, "tr", default=par.elem)


def _pars(reader: DocxReader, kind: str) -> Iterator[Par]:
    """The paragraphs of one kind of part, without the second copy that Word keeps of a text box."""
    for part in reader.files_of_type(kind):
        for par in iter_at_depth(part.content, 4):
            if par.elem is not None and _above(par, "Fallback") is None:
                yield par


def _above(par: Par, name: str, default: Any = None) -> Any:
    """The nearest element of this name around the paragraph."""
    element: Any = par.elem
    return next(element.iterancestors(f"{{*}}{name}"), default)


def _own(par: Par, *tags: str) -> Iterator[Any]:
    """The paragraph's elements of these kinds, without those of a text box inside it."""
    paragraph: Any = par.elem
    for element in paragraph.iter(*tags):
        if next(element.iterancestors("{*}p", "{*}Fallback")) is paragraph:
            yield element


def _text(par: Par) -> str:
    """A paragraph's text, without docx2python's markers."""
    runs = []
    for run in par.run_strings:
        if link := _LINK.fullmatch(run):  # The address may be the only place that has a note's id.
            label = _MARKER.sub("", link[2])
            runs.append(label if link[1] in label else f"{label} ({link[1]})")
        elif not _MARKER.fullmatch(run) and not _NOTE_LABEL.fullmatch(run):
            runs.append(_FORMULA_MARK.sub("", run))
    return _BULLET.sub("- ", "".join(runs)).strip()


def _row_text(pars: list[Par], above: dict[int, str]) -> str:
    """A table's row as one line. `above` keeps each column's last text, for merged cells."""
    texts = []
    column = 0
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
    """The paragraphs of each footnote, endnote and comment, by its kind and id."""
    notes = defaultdict(list)
    for kind in _NOTES:
        for par in _pars(reader, kind + "s"):
            if text := _text(par):
                notes[kind, attribute(_above(par, kind), "id")].append(text)
    return notes


def _heading_levels(package: Package) -> dict[str, int]:
    """Each style's level of heading, by its id.

    The id itself says nothing: Chinese Word and WPS give their heading styles ids such as "2".
    """
    levels: dict[str, int] = {}
    for style in package.xml("word/styles.xml").iterfind("{*}style"):
        named = _HEADING_STYLE.fullmatch(attribute(style.find("{*}name"), "val"))
        level = int(named[1]) if named else _outline_level(style)
        if level is None:
            level = levels.get(attribute(style.find("{*}basedOn"), "val"), 0)
        levels[attribute(style, "styleId")] = level
    return levels


def _level(par: Par, levels: dict[str, int]) -> int:
    """A paragraph's level of heading: its own, or else its style's."""
    own = _outline_level(par.elem)
    if own is not None:
        return own
    if par.style in levels:
        return levels[par.style]
    named = _HEADING_STYLE.fullmatch(par.style)
    return int(named[1]) if named else 0


def _outline_level(element: Any) -> int | None:
    value = attribute(element.find("{*}pPr/{*}outlineLvl"), "val")
    if not value.isdecimal():
        return None
    return (int(value) + 1) % 10  # Word counts from 0, and its 9 is body text.
