"""Files built for a test, and what reading them gives."""

import io
import zipfile

import openpyxl
import PIL.Image
import pytest

from voc_hooks.errors import VocError
from voc_hooks.material.readers import read
from voc_hooks.material.readers.parts import InnerFile, Table
from voc_hooks.messages import LANGUAGES


def parts(path):
    """With the rows and streams used up, as they must be before the next part."""
    found = []
    for part in read(str(path)):
        if isinstance(part, Table):
            part.rows = list(part.rows)
            assert all(len(cells) == len(part.header) for _, cells in part.rows)
        if isinstance(part, InnerFile):
            part.stream = part.stream.read()
        found.append(part)
    return found


def cells(table):
    return [table.header, *(row for _, row in table.rows)]


def numbers(table):
    return [number for number, _ in table.rows]


def texts(document):
    return [(each.level, each.text) if each.level else each.text for each in document.paragraphs]


def cause(path):
    with pytest.raises(VocError) as refusal:
        parts(path)
    assert all(refusal.value.message(language) for language in LANGUAGES)
    return refusal.value.code


def zipped(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def picture(kind="PNG", size=(40, 20), colour="red", **options):
    output = io.BytesIO()
    PIL.Image.new("RGB", size, colour).save(output, kind, **options)
    return output.getvalue()


def workbook(rows, merged=(), change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for area in merged:
        book.active.merge_cells(area)
    change(book.active)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def links(**targets):
    base = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    body = "".join(
        f'<Relationship Id="{key}" Type="{base}/{kind}" Target="{target}"/>'
        for key, (kind, target) in targets.items()
    )
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f"{body}</Relationships>"
    )


def pdf(*pages, bookmark=None):
    """Each page is a list of (x, y, text), in 10-point Courier, whose letters are 6 points wide."""
    kids = " ".join(f"{6 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{'/Outlines 4 0 R' if bookmark else ''}>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier>>",
        "<</First 5 0 R/Last 5 0 R/Count 1>>",
        f"<</Title({bookmark})/Parent 4 0 R/Dest[6 0 R/Fit]>>",
    ]
    for lines in pages:
        content = (
            "".join(f"BT/F 10 Tf {x} {y} Td({text})Tj ET\n" for x, y, text in lines)
            or "9 9 50 50 re f"
        )
        resources = "/Resources<</Font<</F 3 0 R>>>>"
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 400]{resources}/Contents "
            f"{len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def word_run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_file(body, chunk=None):
    """`chunk` is the name and the content of a file that the body embeds."""
    namespaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
    )
    members = {
        "_rels/.rels": links(d=("officeDocument", "word/document.xml")),
        "word/document.xml": f"<w:document {namespaces}><w:body>{body}</w:body></w:document>",
    }
    if chunk:
        name, content = chunk
        members[f"word/{name}"] = content
        members["word/_rels/document.xml.rels"] = links(chunk=("aFChunk", name))
    return zipped(members)
