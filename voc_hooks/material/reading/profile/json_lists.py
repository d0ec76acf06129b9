"""Find the lists that a JSON file keeps under ids, and that were read as columns of one row."""

from collections import defaultdict
from collections.abc import Iterable

_FEWEST_ITEMS = 3


def lists_among(columns: Iterable[str]) -> dict[str, int]:
    """The lengths of lists by their paths: `posts.17.text` is of an item of `posts`."""
    ids_by_path = defaultdict(set)
    for column in columns:
        keys = column.split(".")
        for depth in range(1, len(keys) - 1):
            if any(map(str.isdigit, keys[depth])):
                ids_by_path[".".join(keys[:depth])].add(keys[depth])
                break
    return {path: len(ids) for path, ids in ids_by_path.items() if len(ids) >= _FEWEST_ITEMS}
