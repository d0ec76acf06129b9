"""As much of a list as an answer has room for."""

from collections.abc import Iterable, Iterator

from voc_hooks.budget.estimate import UNKNOWN, text_tokens


def lines_within(lines: Iterable[str], tokens: int) -> Iterator[str]:
    """The first lines, as far as they fit into so many tokens."""
    for line in lines:
        tokens -= text_tokens(line, UNKNOWN) + 1
        if tokens < 0:
            return
        yield line
