"""What the name of a column or of a speaker suggests, as columns.toml has it."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_name("columns.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    """A name in lower case, without spaces, punctuation or a remark in brackets at its end."""
    name = unicodedata.normalize("NFKC", name).strip()
    return re.sub(r"(?<=.)\(.*\)$|[\W_]", "", name).lower()


NAMES = {meaning: [plain_name(name) for name in names] for meaning, names in _DATA["names"].items()}
_KNOWN = {name: meaning for meaning, names in reversed(NAMES.items()) for name in names}


@lru_cache(maxsize=1024)
def meaning_of(name: str) -> str | None:
    return _KNOWN.get(plain_name(name))


def part_of_comment(part: str) -> str | None:
    """The meaning of what is left of `评论2点赞` or `二级评论人` without its prefix."""
    return meaning_of(part) or meaning_of(f"评论{part}")


@cache
def pattern(kind: str) -> re.Pattern[str]:
    return re.compile(_DATA["patterns"][kind], re.VERBOSE | re.ASCII)


@lru_cache(maxsize=4096)
def suggests(name: str, kind: str) -> bool:
    """Whether a name matches the pattern of this kind in columns.toml."""
    return pattern(kind).search(_spaced(name)) is not None


@lru_cache(maxsize=1024)
def is_question(name: str) -> bool:
    return pattern("question").search(name) is not None and not meaning_of(name)


def is_private(name: str) -> bool:
    if meaning_of(name) in ("name", "person"):
        return True
    return suggests(name, "private") or suggests(name, "person")


def may_name_people(name: str) -> bool:
    """Whether it is private, or gives the names of something that is not known to be harmless."""
    is_harmless = suggests(name, "harmless") or suggests(name, "subject")
    return is_private(name) or (suggests(name, "label") and not is_harmless)


def is_nameless(speaker: str) -> bool:
    """Whether it is a label such as `Speaker 1` or 受访者, who is someone else in each file."""
    return suggests(speaker, "customer") or suggests(speaker, "anyone")


@lru_cache(maxsize=1024)
def _spaced(name: str) -> str:
    """`userID (hashed)` as `user id`."""
    name = unicodedata.normalize("NFKC", name)
    name = re.sub(r"(?<=.)\(.*\)\W*$", "", name)
    name = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
    return name.strip().lower()
