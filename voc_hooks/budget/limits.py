"""The most input that the model or its gateway accepts, and how we know."""

from __future__ import annotations

import os
import time

from voc_hooks.budget.windows import published_limit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.store.meters import Cap, Gauge, Lesson

ASSUMED = 200_000
HOST_OUTPUT = 32_000  # What the host asks for. A window that also holds the output has that much less for input.
GUESS_SECONDS = 7 * 24 * 3600

# The variable that makes the host speak a cloud's protocol, and the one that then gives the address.
CLOUD_VARIABLES = {
    "CLAUDE_CODE_USE_BEDROCK": "ANTHROPIC_BEDROCK_BASE_URL",
    "CLAUDE_CODE_USE_FOUNDRY": "ANTHROPIC_FOUNDRY_BASE_URL",
    "CLAUDE_CODE_USE_ANTHROPIC_AWS": "ANTHROPIC_AWS_BASE_URL",
    "CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD": "ANTHROPIC_GOOGLE_CLOUD_BASE_URL",
    "CLAUDE_CODE_USE_MANTLE": "ANTHROPIC_BEDROCK_MANTLE_BASE_URL",
    "CLAUDE_CODE_USE_VERTEX": "ANTHROPIC_VERTEX_BASE_URL",
}


class Limit:
    __slots__ = ("certain", "source", "tokens")

    def __init__(self, tokens: int, source: str, *, certain: bool = True) -> None:
        self.tokens = tokens
        self.source = source  # "setting", "learned", "published", "host" or "assumed".
        self.certain = certain  # Only a certain limit refuses anything in a session with no task.


def find_limit(setting: int | None, lesson: Lesson | None, gauge: Gauge) -> Limit:
    if setting:
        return Limit(setting, "setting")
    if lesson and is_current(lesson):
        return Limit(lesson.tokens, "learned", certain=lesson.source != "hidden")
    if published := published_limit(gauge.model, host_output()):
        return Limit(published, "published")
    if gauge.host_window and not gauge.gateway:  # Behind a gateway, it believes that unknown models hold a million.
        return Limit(gauge.host_window, "host")
    return Limit(ASSUMED, "assumed", certain=False)


def is_current(lesson: Lesson | Cap) -> bool:
    return lesson.source == "stated" or time.time() - lesson.at < GUESS_SECONDS


def current_gateway() -> str:
    """The address that the host sends requests to, without any credentials in it; empty for Anthropic's own."""
    address = os.environ.get(_address_variable(), "").rpartition("://")[2]
    server = address.partition("/")[0].partition("?")[0].rpartition("@")[2].lower()
    return "" if server == "api.anthropic.com" else server


def _address_variable() -> str:
    for switch, address in CLOUD_VARIABLES.items():
        if os.environ.get(switch, "").strip().lower() in ("1", "true", "yes", "on"):
            return address
    return "ANTHROPIC_BASE_URL"


def host_output() -> int:
    value = os.environ.get("CLAUDE_CODE_MAX_OUTPUT_TOKENS", "")
    return int(value) if value.isdecimal() else HOST_OUTPUT
