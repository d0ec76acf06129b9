"""What the name of a column or of a speaker suggests, as columns.toml has it."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_name("columns.toml").read_text(encoding="utf-8"))
_QUESTION = re.compile(
    r"""
    [?？]\W*$ | [:：]$                   # It ends as a question or a prompt does,
    | ^(Q\d+ | \d+[.、．] | 第\d+题)     # or it is numbered,
    | (\S+\ ){4} | [^\x00-\u2e7f]{10}   # or it has five words, or ten Chinese characters.
    """,
    re.VERBOSE | re.ASCII,
)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
# A word is a Chinese character, a number, or a run of other letters.
_WORD = re.compile(r"[\u3400-\u9fff]|\d+|[^\W\d_\u3400-\u9fff]+")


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


@lru_cache(maxsize=4096)
def suggests(name: str, kind: str) -> bool:
    """Whether a name fits the list of this kind under `[words]` in columns.toml."""
    words = " ".join(_words_of_name(name))
    if kind in _DATA["unless"] and _pattern("unless", kind).fullmatch(words):
        return False
    return _pattern("words", kind).fullmatch(words) is not None


@lru_cache(maxsize=1024)
def is_question(name: str) -> bool:
    return _QUESTION.search(name) is not None and not meaning_of(name)


def is_counter(name: str) -> bool:
    """Whether a column of numbers with this name counts replies, likes or the like."""
    if meaning_of(name) in ("replies", "likes", "note_likes", "collects", "declared", "followers"):
        return True
    return not is_question(name) and (suggests(name, "counter") or suggests(name, "likes"))


def is_private(name: str) -> bool:
    if meaning_of(name) in ("name", "person"):
        return True
    return suggests(name, "private") or suggests(name, "person")


def may_name_people(name: str) -> bool:
    """Whether it is private, or gives the names of something that is not known to be harmless."""
    is_harmless = suggests(name, "harmless") or suggests(name, "subject")
    return is_private(name) or (suggests(name, "label") and not is_harmless)


def is_nameless(speaker: str) -> bool:
    """Whether it is a label such as `P1` or 受访者, who is someone else in each file."""
    if re.fullmatch(r"[A-Za-z] ?\d*", speaker):
        return True
    return suggests(speaker, "customer") or suggests(speaker, "anyone")


@lru_cache(maxsize=1024)
def _words_of_name(name: str) -> list[str]:
    """`userID 2 (hashed)` as `user` and `id`."""
    name = unicodedata.normalize("NFKC", name)
    name = re.sub(r"(?<=.)\(.*\)\W*$", "", name)
    words = _WORD.findall(_CAMEL_HUMP.sub(" ", name).lower())
    while len(words) > 1 and re.fullmatch(r"\d+|[a-z]", words[-1]):
        words.pop()
    return words


@cache
def _pattern(section: str, kind: str) -> re.Pattern[str]:
    """What a list in columns.toml fits, given a name's words with spaces between them."""
    choices = []
    for entry in _DATA[section][kind]:
        # A name may run the words together, as `USERNAME` does.
        choice = " ?".join(_WORD.findall(entry))
        if entry.startswith("*"):
            choice = f"(?:.* )?{choice}"
        if entry.endswith("*"):
            choice = f"{choice}(?: .*)?"
        choices.append(choice)
    return re.compile("|".join(choices))
