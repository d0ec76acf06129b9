"""Turn a document into records: its paragraphs, each with the key of the section that it is in."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from voc_hooks.material.digests import identity_of
from voc_hooks.material.kinds import HEADING, PARAGRAPH
from voc_hooks.material.nameless import former_marks, nameless
from voc_hooks.material.readers.parts import Document, Paragraph
from voc_hooks.material.reading import keys
from voc_hooks.material.reading.apply.identities import NEVER
from voc_hooks.record import Record

_LONGEST_LABEL = 15


class KeyedParagraph(NamedTuple):
    paragraph: Paragraph
    key: str | None  # Of its section.
    is_heading: bool


def document_records(document: Document) -> Iterator[Record]:
    seen: Counter[str] = Counter()
    for paragraph, key, is_heading in in_sections(document):
        kind = HEADING if is_heading else PARAGRAPH
        text = nameless(paragraph.text)
        seen[text] += 1
        record = Record(kind, text, None, paragraph.number, key=key, certainty=NEVER)
        record.id = identity_of(f"{seen[text]} {text}")
        record.formerly = former_marks(text, paragraph.text)
        yield record


def in_sections(document: Document) -> Iterator[KeyedParagraph]:
    """Each paragraph with its key. A section ends at a heading as high as its own."""
    key = None
    key_level = 0
    for paragraph in document.paragraphs:
        is_heading = paragraph.level > 0
        opened = keys.of_paragraph(paragraph.text, is_heading=is_heading)
        if opened:
            key = opened
            key_level = paragraph.level
            # A line that holds only a sample's id is a heading, however it is styled.
            if keys.is_sample_id(paragraph.text) and len(paragraph.text) <= _LONGEST_LABEL:
                is_heading = True
        elif is_heading and paragraph.level <= key_level:
            key = None
        yield KeyedParagraph(paragraph, key, is_heading)
