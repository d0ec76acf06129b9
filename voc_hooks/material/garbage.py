"""Spend less time looking for garbage while many records are in hand."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Python looks after every 700 new objects, which is fewer than one batch of rows makes.
_OBJECTS_BETWEEN_LOOKS = 50_000


@contextmanager
def seldom_collected() -> Iterator[None]:
    """Collect seldom, though not never, since some readers leave cycles behind for each file."""
    before = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_LOOKS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
