"""The lines of a file that is streamed."""

from collections.abc import Iterator
from typing import TextIO

from voc_hooks.material.readers import limits


def lines_of(text: TextIO) -> Iterator[str]:
    """Each line, up to a limit. Plain iteration would load gigabytes that have no line break."""
    while line := text.readline(limits.LINE_CHARACTERS + 1):
        if len(line) > limits.LINE_CHARACTERS:
            limits.check_size(len(line), limits.LINE_CHARACTERS)
        yield line
