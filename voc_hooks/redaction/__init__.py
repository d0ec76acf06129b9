"""Take credentials out of a text before it is stored.

Hooks call this on every prompt, and importing `re` costs more than half a Python start. So each
rule has cues, and is loaded only for a text that holds one of them.
"""

import os

from voc_hooks.redaction.mask import LONG, MASK

__all__ = ["MASK", "redact"]

_MOST_PASSES = 4

# A gateway's error may echo the key that it was sent, whatever that looks like.
_KEY_VARIABLES = ("ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY")

_KEY_CUES = ("PRIVATE KEY", "sk-", "sk_", "rk-", "rk_", "github_pat_", "glpat-", "pypi-Ag", "xox")
_CAPITAL_KEY_CUES = ("AIza", "AKIA", "ASIA", "LTAI", "AKID", "eyJ")
_COMMAND_CUES = ("://", "cookie", "curl", "mysql", "mariadb", "mongo", "sshpass", "docker", "redis")
_NAME_CUES = ("token", "secret", "pass", "pwd", "key", "auth", "web_session", "bearer")
_CHINESE_NAME_CUES = ("密钥", "秘钥", "密码", "令牌")

# It turns each letter and digit into "a", and each mark that may join the parts of a key into "-".
_LETTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
_SHAPES = bytes.maketrans(_LETTERS + b"_.", b"a" * len(_LETTERS) + b"--")


def redact(text: str) -> str:
    """The text with each credential masked. Masking it again changes nothing."""
    # A mask shortens the text, which may bring another value within a rule's reach.
    for _ in range(_MOST_PASSES):
        masked = _mask_once(text)
        if masked == text:
            break
        text = masked
    return text


def _mask_once(text: str) -> str:
    for variable in _KEY_VARIABLES:
        key = os.environ.get(variable, "")
        if len(key) >= LONG:
            text = text.replace(key, MASK)
    lowered = text.lower()
    has_long_part = _has_long_part(text)
    if has_long_part or _holds_any(text, _KEY_CUES + _CAPITAL_KEY_CUES):
        from voc_hooks.redaction.keys import mask_known_keys

        text = mask_known_keys(text)
    if _holds_any(lowered, _COMMAND_CUES):
        from voc_hooks.redaction.commands import mask_logins

        text = mask_logins(text)
    if _holds_any(lowered, _NAME_CUES + _CHINESE_NAME_CUES):
        from voc_hooks.redaction.names import mask_named_values

        text = mask_named_values(text)
    if has_long_part:  # This comes last, since it may find only a part of a value that has a name.
        from voc_hooks.redaction.keys import mask_prefixed_tokens

        text = mask_prefixed_tokens(text)
    return text


def _has_long_part(text: str) -> bool:
    """Whether many letters and digits in a row follow a mark, as they do a key's prefix."""
    shape = text.encode("ascii", "replace").translate(_SHAPES)
    return b"-" + b"a" * LONG in shape


def _holds_any(text: str, cues: tuple[str, ...]) -> bool:
    return any(cue in text for cue in cues)
