"""Know a table that `context export` wrote, so that coded records never come back as new ones.

It goes by the headings, which outlast a new name, a copy and an edit.
"""

from itertools import chain, islice

from voc_hooks.material.readers.parts import Table
from voc_hooks.messages import LANGUAGES, say

OWN_EXPORT = "export.is_own"  # The reason that is given for such a file.

# A table is ours if it has all the headings of one of these.
_TELLING_HEADINGS = (
    ("in_base", "person"),
    ("in_base", "record"),
    ("legend_column", "legend_meaning"),
)


def is_own_export(table: Table) -> bool:
    """Whether its header is ours, or else its first row, where no header was recognised."""
    if any(table.header):
        return _is_our_header(table.header)
    rest = iter(table.rows)
    first = list(islice(rest, 1))
    table.rows = chain(first, rest)
    return any(_is_our_header(cells) for _, cells in first)


def _is_our_header(header: list[str]) -> bool:
    for language in LANGUAGES:
        for names in _TELLING_HEADINGS:
            if all(say(language, f"export.{name}") in header for name in names):
                return True
    return False
