"""Short digests of texts. Stored tasks hold them, so neither function may change."""

from hashlib import blake2b

_NO_TEXT = blake2b(digest_size=8)


def identity_of(text: str) -> int:
    """A number of 60 bits, which is a positive integer to SQLite and 15 hex digits to a reader."""
    # Copying a hash is quicker than making one.
    hashed = _NO_TEXT.copy()
    hashed.update(text.encode("utf-8", "replace"))
    return int.from_bytes(hashed.digest()) >> 4


def digest(text: str) -> str:
    return blake2b(text.encode("utf-8", "replace"), digest_size=8).hexdigest()
