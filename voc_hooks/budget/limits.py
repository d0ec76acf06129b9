"""The most input that the model or its gateway accepts, and how we know."""

from __future__ import annotations

import os
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.store.meters import Cap, Gauge, Lesson

ASSUMED = 200_000
HOST_OUTPUT = 32_000  # What the host asks for. A window that also holds the output has that much less for input.

_DAY = 24 * 3600
_GUESS_SECONDS = 7 * _DAY
_FACT_SECONDS = 30 * _DAY
_MOST_DOUBLINGS = 4

# The variable that makes the host speak a cloud's protocol, and the one that gives its address.
CLOUD_VARIABLES = {
    "CLAUDE_CODE_USE_BEDROCK": "ANTHROPIC_BEDROCK_BASE_URL",
    "CLAUDE_CODE_USE_FOUNDRY": "ANTHROPIC_FOUNDRY_BASE_URL",
    "CLAUDE_CODE_USE_ANTHROPIC_AWS": "ANTHROPIC_AWS_BASE_URL",
    "CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD": "ANTHROPIC_GOOGLE_CLOUD_BASE_URL",
    "CLAUDE_CODE_USE_MANTLE": "ANTHROPIC_BEDROCK_MANTLE_BASE_URL",
    "CLAUDE_CODE_USE_VERTEX": "ANTHROPIC_VERTEX_BASE_URL",
}


class Limit:
    __slots__ = ("ceiling", "is_guess", "source", "tokens")

    def __init__(
        self,
        tokens: int,
        source: str,
        ceiling: int | None,
        *,
        is_guess: bool = False,
    ) -> None:
        self.tokens = tokens  # The levels are shares of this.
        self.source = source  # "setting", "learned", "published", "host" or "assumed".
        self.ceiling = ceiling  # What is certain. Nothing else refuses in a session with no task.
        self.is_guess = is_guess

    def refuses_at(self, *, in_task: bool) -> int | None:
        """The size that no request may pass. A guess refuses nothing: it only lowers the budget."""
        if in_task and not self.is_guess:
            return self.tokens
        return self.ceiling


def find_limit(setting: int | None, lesson: Lesson | None, gauge: Gauge) -> Limit:
    if setting:
        return Limit(setting, "setting", setting)
    if lesson is None or not is_current(lesson):
        return _unlearned_limit(gauge, passed=0)
    if lesson.source == "stated":
        is_firm = not (gauge.is_on_trial or is_due_for_trial(lesson))
        return Limit(lesson.tokens, "learned", lesson.tokens if is_firm else None)
    unlearned = _unlearned_limit(gauge, passed=lesson.tokens)
    if lesson.source == "passed":
        return unlearned
    return Limit(lesson.tokens, "learned", unlearned.ceiling, is_guess=True)


def _unlearned_limit(gauge: Gauge, passed: int) -> Limit:
    published = _published_limit(gauge.model)
    if published and published >= passed:
        return Limit(published, "published", None if gauge.is_on_trial else published)
    # Behind a gateway, the host believes that unknown models hold a million.
    if gauge.host_window and not gauge.gateway:
        return Limit(gauge.host_window, "host", gauge.host_window)
    return Limit(max(ASSUMED, passed), "assumed", None)


def _published_limit(model: str) -> int | None:
    if not model or model.startswith("claude"):  # The table has only other makers' models.
        return None
    from voc_hooks.budget.windows import published_limit

    return published_limit(model, host_output())


def is_current(lesson: Lesson | Cap) -> bool:
    is_fact = lesson.source in ("stated", "passed")
    return time.time() - lesson.at < (_FACT_SECONDS if is_fact else _GUESS_SECONDS)


def is_due_for_trial(lesson: Lesson) -> bool:
    """Whether a stated limit is so old that the provider behind the address may have changed."""
    return time.time() - lesson.at > _DAY * patience(lesson)


def patience(lesson: Lesson) -> int:
    """Each trial that finds a limit still there doubles the wait for the next."""
    return 1 << min(lesson.confirmations, _MOST_DOUBLINGS)


def is_certain(cap: Cap) -> bool:
    """Whether a cap may refuse anything in a session with no task."""
    return cap.source == "stated" and time.time() - cap.at < _GUESS_SECONDS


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
