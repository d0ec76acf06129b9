"""The most input that the model or its gateway accepts, and how we know."""

from __future__ import annotations

import os
import time

from voc_hooks.store.meters import PASSED, STATED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.store.gauges import Gauge
    from voc_hooks.store.meters import Cap, Lesson

ASSUMED = 200_000
HOST_OUTPUT = 32_000  # The host asks for this much, and some windows have to hold it too.

# How a limit is known. `claude-voc budget --json` gives these names.
BY_SETTING = "setting"
BY_LESSON = "learned"
BY_PUBLICATION = "published"
BY_HOST = "host"
BY_ASSUMPTION = "assumed"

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
    def __init__(
        self, tokens: int, source: str, *, ceiling: int | None, is_guess: bool = False
    ) -> None:
        self.tokens = tokens  # The levels are shares of this.
        self.source = source
        self.ceiling = ceiling  # What is certain. Nothing else refuses in a session with no task.
        self.is_guess = is_guess

    def refuses_at(self, *, in_task: bool) -> int | None:
        """The size that no request may pass. A guess refuses nothing: it only lowers the budget."""
        if in_task and not self.is_guess:
            return self.tokens
        return self.ceiling

    def can_be_disproved(self) -> bool:
        """Whether a larger request that goes through ends it."""
        return self.source in (BY_LESSON, BY_PUBLICATION)


def find_limit(setting: int | None, lesson: Lesson | None, gauge: Gauge) -> Limit:
    """The limit from the best source: the user, then errors, then what is known of the model."""
    if setting:
        return Limit(setting, BY_SETTING, ceiling=setting)
    if lesson is None or not is_current(lesson):
        return _unlearned_limit(gauge, passed=0)
    if lesson.source == STATED:
        is_in_doubt = gauge.trial.is_on_trial or is_due_for_trial(lesson)
        return Limit(lesson.tokens, BY_LESSON, ceiling=None if is_in_doubt else lesson.tokens)
    unlearned = _unlearned_limit(gauge, passed=lesson.tokens)
    if lesson.source == PASSED:
        return unlearned
    return Limit(lesson.tokens, BY_LESSON, ceiling=unlearned.ceiling, is_guess=True)


def _unlearned_limit(gauge: Gauge, passed: int) -> Limit:
    """The limit where no error has shown one. A request of `passed` tokens has gone through."""
    published = _published_limit(gauge.model)
    if published and published >= passed:
        ceiling = None if gauge.trial.is_on_trial else published
        return Limit(published, BY_PUBLICATION, ceiling=ceiling)
    # Behind a gateway, the host believes that unknown models hold a million.
    if gauge.host_window and not gauge.gateway:
        return Limit(gauge.host_window, BY_HOST, ceiling=gauge.host_window)
    return Limit(max(ASSUMED, passed), BY_ASSUMPTION, ceiling=None)


def _published_limit(model: str) -> int | None:
    if not model or model.startswith("claude"):  # The table has only other makers' models.
        return None
    from voc_hooks.budget.windows import published_limit

    return published_limit(model, host_output())


def is_current(lesson: Lesson | Cap) -> bool:
    """Whether it has yet to expire. A fact lasts longer than a guess."""
    is_fact = lesson.source in (STATED, PASSED)
    lifetime = _FACT_SECONDS if is_fact else _GUESS_SECONDS
    return time.time() - lesson.at < lifetime


def is_due_for_trial(lesson: Lesson) -> bool:
    """Whether a stated limit is so old that the provider behind the address may have changed."""
    return time.time() - lesson.at > _DAY * patience(lesson)


def patience(lesson: Lesson) -> int:
    """How many times the first wait the next trial has to wait. Each that fails doubles it."""
    return int(2 ** min(lesson.confirmations, _MOST_DOUBLINGS))


def is_certain(cap: Cap) -> bool:
    """Whether a cap may refuse anything in a session with no task."""
    return cap.source == STATED and time.time() - cap.at < _GUESS_SECONDS


def current_gateway() -> str:
    """The server that the host sends requests to, without credentials. Anthropic's own is empty."""
    address = os.environ.get(_address_variable(), "").rpartition("://")[2]
    login_and_server = address.partition("/")[0].partition("?")[0]
    server = login_and_server.rpartition("@")[2].lower()
    return "" if server == "api.anthropic.com" else server


def _address_variable() -> str:
    for switch, address in CLOUD_VARIABLES.items():
        if os.environ.get(switch, "").strip().lower() in ("1", "true", "yes", "on"):
            return address
    return "ANTHROPIC_BASE_URL"


def host_output() -> int:
    """The tokens of output that the host asks for in each request."""
    value = os.environ.get("CLAUDE_CODE_MAX_OUTPUT_TOKENS", "")
    return int(value) if value.isdecimal() else HOST_OUTPUT
