"""The one boundary between what the libraries raise and what the user is told."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from voc_hooks.errors import VocError

# The reason for a file of profiles or contacts, which is passed over on purpose.
NO_ONES_WORDS = "accounts.no_ones_words"


@contextmanager
def as_unreadable() -> Iterator[None]:
    """Turn whatever a reader raises into a VocError that tells the user the cause."""
    try:
        yield
    except (VocError, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        if not isinstance(error, Exception) and not is_panic(error):
            raise
        raise VocError(_key(error)) from error


def is_panic(error: BaseException) -> bool:
    """Whether calamine panicked. That is no Exception, and its class cannot be imported."""
    return type(error).__name__ == "PanicException"


def _key(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "unreadable.no_memory"
    if isinstance(error, ImportError):
        return "unreadable.no_library"
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return "unreadable.no_space"
    # EINVAL comes from a seek to a damaged offset.
    if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
        return "unreadable.no_access"
    return "unreadable.damaged"
