"""A WhatsApp chat that was renamed to .csv, or opened in a spreadsheet and saved again."""

import csv

from voc_hooks.material.readers.conversations import whatsapp
from voc_hooks.material.readers.conversations.lines import lines_of
from voc_hooks.material.readers.parts import Paragraph


def is_chat(start: str) -> bool:
    """Whether a file that starts so holds a chat's lines, and no columns."""
    return whatsapp.opens_with_message(lines_of([Paragraph(1, chat_text(start))]))


def chat_text(text: str) -> str:
    """The lines as they were, before a spreadsheet quoted them or cut them at their commas."""
    lines = []
    for line in text.splitlines():
        # Each line is parsed alone, since a message may have half a quotation.
        cells = next(csv.reader([line]), [])
        lines.append(",".join(cells).rstrip(","))
    return "\n".join(lines)
