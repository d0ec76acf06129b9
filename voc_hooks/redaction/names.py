"""Values that the name before them gives away, as in `DB_PASS=…` or "the password is …".

The more surely a name announces a secret, the less its value has to look like one.
"""

from re import Match

from voc_hooks.redaction.mask import LONG
from voc_hooks.redaction.values import JUDGED_CHARACTERS, is_written_out, looks_random, mask_values

_NAME = r"""
    (?P<name> (?i: token|secret|pass(?:w(?:or)?d|phrase|code)?|pwd|key|auth(?:orization:[ ]*basic)?
                 | web_session|bearer ) | 密钥|秘钥|密码|令牌 )
    (?P<joint> (?:\\?["']|\*\*)?[ \t]*+(?:[:=]|：)(?:\*\*)?[ \t]*+\\?
             | (?:[ ](?:for|of|on)(?:[ ][\w.@-]{1,30}){1,3})?[ ](?:is|was|to|provided):?[ ]
             | [ \t]*+(?:改|设置?)?(?:是|为|成)(?::|：)?[ \t]*+
             | [ ]++
             | (?<=码) )
"""
_QUOTED = r"[ !#-&(-\[\]-_a-~]"
# In an address, `&` and the next name end a value.
_UNQUOTED = r"(?: [\w.~+/=%@!\#$*^-] | [&:?](?=\w)(?![\w-]{1,30}=) )"
_VALUE = rf"""
    (?: (?P<quote>["'`]|“|「) (?={_QUOTED}{{1,{JUDGED_CHARACTERS}}}+(?:\\?["'`]|”|」)) | ["']? )
    (?P<value> (?(quote) {_QUOTED}++ | {_UNQUOTED}{{1,{JUDGED_CHARACTERS}}}+ ) )
"""

_PASSWORD = "password"
_KEY = "key"
_VAGUE = "vague"  # As in `sort_key`, or "the tests pass".

_PASSWORD_NAMES = ("password", "passwd", "passphrase", "passcode", "密码")
_SECRET_KINDS_OF_KEY = ("api", "access", "secret", "private", "app")
_SHORTEST = {_PASSWORD: 4, _KEY: 6, _VAGUE: 6}
_KEYWORDS = ("true", "false", "none", "null", "undefined", "string", "bytes", "await")
_CODE_STARTS = ("self.", "this.", "os.", "process.", "=")
_PATH_STARTS = ("/", "./", "../", "~/")


def mask_named_values(text: str) -> str:
    return mask_values(text, _NAME + _VALUE, _is_secret, rest=f"{_UNQUOTED}++")


def _is_secret(match: Match[str]) -> bool:
    kind = _kind_of_name(match)
    value = match["value"].rstrip(".!")
    if len(value) < _SHORTEST[kind] or not is_written_out(match) or _is_code_or_path(match):
        return False
    if kind != _PASSWORD and " " in value:
        return False
    if kind != _VAGUE and _is_assigned(match, kind):
        return True
    if kind != _VAGUE and _is_labelled(match):
        return not _is_plain_word(value)
    if kind == _PASSWORD or _is_short_for_password(match):
        return _looks_like_password(value)
    return len(value) >= LONG and looks_random(value)


def _kind_of_name(match: Match[str]) -> str:
    name = match["name"].lower()
    before = _before(match)
    if name in _PASSWORD_NAMES:
        return _PASSWORD
    if name in ("pass", "pwd"):
        is_in_capitals = before[-1:].isupper() and match["name"].isupper()
        ends_a_variable = before.endswith("_") or is_in_capitals
        return _PASSWORD if ends_a_variable and _has_sign(match) else _VAGUE
    if name == "auth":
        return _KEY if before.endswith("_") else _VAGUE
    if name == "key":
        is_constant = before.endswith("_") and match["name"].isupper()
        is_secret_kind = before.lower().rstrip(" _-").endswith(_SECRET_KINDS_OF_KEY)
        return _KEY if is_constant or is_secret_kind else _VAGUE
    return _KEY


def _is_assigned(match: Match[str], kind: str) -> bool:
    """Whether even a plain word would be the secret here."""
    if "=" in match["joint"]:
        return True
    if ":" in match["joint"] and _before(match).endswith("_"):  # As in a YAML file.
        return True
    if kind != _PASSWORD or not match["joint"].strip():
        return False
    # An English word stands out between quotes, and in a Chinese sentence.
    return bool(match["quote"]) or match["name"] == "密码"


def _is_labelled(match: Match[str]) -> bool:
    """Whether the name is a label, an option or a header's scheme, and not a word of a sentence."""
    if ":" in match["joint"] or not match["joint"].isascii():
        return True
    if not match["joint"].isspace():
        return False
    is_option = _before(match).rpartition(" ")[2].startswith("--")
    return is_option or match["name"].lower().endswith(("bearer", "basic"))


def _is_short_for_password(match: Match[str]) -> bool:
    if match[0].startswith("PASS:"):  # A test runner says this before a test's name.
        return False
    return match["name"].lower() in ("pass", "pwd") and _has_sign(match)


def _has_sign(match: Match[str]) -> bool:
    return "=" in match["joint"] or ":" in match["joint"]


def _before(match: Match[str]) -> str:
    return match.string[max(0, match.start() - 30) : match.start()]


def _is_code_or_path(match: Match[str]) -> bool:
    """Whether the value only says where the secret comes from, as `read_token()` does."""
    value = match["value"]
    if value.lower().rstrip(".") in _KEYWORDS:
        return True
    if value.startswith(_PATH_STARTS):
        return not looks_random(value)
    if match["quote"]:
        return False
    is_called = match.string.startswith(("(", "["), match.end())
    is_words = value.replace(".", "").replace("_", "").isalpha()
    return value.startswith(_CODE_STARTS) or (is_called and is_words)


def _is_plain_word(value: str) -> bool:
    """As in "the secret: patience"."""
    return value.isalpha() and (value.islower() or value.istitle()) and len(value) < LONG


def _looks_like_password(value: str) -> bool:
    """In a sentence it has to differ from "wrong", "case-sensitive" and "2026-03-01"."""
    if len(value) < 6 or " " in value:
        return False
    if value.isdigit():
        return True
    if not any(character.isalpha() for character in value):
        return False
    if any(character.isdigit() or character in "@#$%^&+" for character in value):
        return True
    return len(value) >= LONG and (value.count("-") >= 2 or looks_random(value))
