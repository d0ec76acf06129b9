"""Keys that their own shape gives away."""

import re

from voc_hooks.redaction.mask import LONG, MASK
from voc_hooks.redaction.values import is_hexadecimal, looks_random

_FLAGS = re.VERBOSE | re.ASCII

_PRIVATE_KEY = r"""
    -----BEGIN[A-Z ]{1,30}PRIVATE\ KEY-----
    [\s\S]*? (?: -----END[A-Z ]{1,30}PRIVATE\ KEY----- | \Z )
"""

# These have a well-known prefix. `\b` would miss one that follows a Chinese character.
_KNOWN_KEY = r"""
    (?<![A-Za-z0-9])(?:
        sk-(?:ant|proj|or)-[\w-]{8,}
      | [sr]k[-_](?=[a-z_-]{0,64}[A-Z0-9])[\w-]{16,}
      | (?i:voc)[-_](?=[\w-]{0,64}[A-Za-z0-9]{16})(?=[\w-]{0,64}[A-Z0-9])[\w-]{16,}
      | (?:npm|hf|gh[pousr])_[A-Za-z0-9]{16,}
      | (?:github_pat_|glpat-|pypi-Ag|xox[abeprs]-|AIza)[\w-]{16,}
      | (?:AKIA|ASIA|LTAI|AKID)[A-Za-z0-9]{12,}
      | eyJ[\w-]{8,500}+\.[\w-]{8,}+\.[\w-]*
      | [0-9a-f]{32}\.[A-Za-z0-9]{16}(?![A-Za-z0-9])
    )
"""

# Any other issuer's: a short prefix and a long token, which are no part of a path or a file's name.
_PREFIXED_TOKEN = r"""
    (?<![\w/\\-]) (?P<prefix>[A-Za-z]{2,12}) [_-] (?P<token>[\w-]{20,}+) (?! / | \.[\w\[] )
"""
_SECRET_PREFIXES = ("sec", "secret", "key", "token", "pat", "api")


def mask_known_keys(text: str) -> str:
    if "PRIVATE KEY" in text:
        text = re.sub(_PRIVATE_KEY, MASK, text, flags=_FLAGS)
    return re.sub(_KNOWN_KEY, MASK, text, flags=_FLAGS)


def mask_prefixed_tokens(text: str) -> str:
    return re.sub(_PREFIXED_TOKEN, _mask_token, text, flags=_FLAGS)


def _mask_token(match: re.Match[str]) -> str:
    return MASK if _is_key(match["prefix"], match["token"]) else match[0]


def _is_key(prefix: str, token: str) -> bool:
    longest = max(token.replace("_", "-").split("-"), key=len)
    if len(longest) < LONG:
        return False
    if is_hexadecimal(longest):  # It is a hash or an id, unless its prefix says secret.
        return prefix.lower().endswith(_SECRET_PREFIXES)
    return looks_random(longest)
