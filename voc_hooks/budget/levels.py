"""The budget, and the levels on the way to it."""

from __future__ import annotations

from voc_hooks.budget.causes import BYTES, NO_IMAGES, NO_PDFS
from voc_hooks.budget.limits import is_certain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.limits import Limit
    from voc_hooks.settings import Settings
    from voc_hooks.store.meters import Cap

OK, NOTICE, HANDOFF, STOP = range(4)
LEVEL_NAMES = ("ok", "notice", "handoff", "stop")

MAX_IMAGES = 100  # In one request.
MAX_BYTES = 32_000_000
BYTES_PER_TOKEN = 4  # Of text, in a request's JSON.

_RESERVE = 33_000  # 20,000 for output, and 13,000 of buffer.
_LEAST_WORK = 16_000  # Two pages of a pack, and saving them.
_FIRST_PROMPT = 2_000


class Use:
    """What a context holds, with the calls already admitted."""

    def __init__(
        self, tokens: int, *, guessed: int = 0, fixed: int = 0, images: int = 0, size: int = 0
    ) -> None:
        self.tokens = tokens
        self.guessed = guessed  # The part of `tokens` that the API has not confirmed.
        self.fixed = fixed  # The part that a fresh context would hold too.
        self.images = images
        self.bytes = size  # Of attachments.

    @property
    def request_bytes(self) -> int:
        return self.bytes + self.tokens * BYTES_PER_TOKEN


class Budget:
    """What a context is held to: tokens, bytes, and whether it may have pictures."""

    def __init__(
        self,
        limit: Limit,
        settings: Settings,
        caps: dict[str, Cap] | None = None,
        fixed: int = 0,
    ) -> None:
        """`fixed` is what a fresh context holds."""
        caps = caps or {}
        self.limit = limit
        self.tokens = _tokens_allowed(limit, settings, fixed)
        self.bytes = caps[BYTES].size if BYTES in caps else MAX_BYTES
        self.takes_images = NO_IMAGES not in caps
        if settings.images is not None:
            self.takes_images = settings.images
        self.takes_pdfs = self.takes_images and NO_PDFS not in caps
        self._settings = settings
        self._caps = caps

    def with_certain_caps(self) -> Budget:
        """This budget without its uncertain caps, as it holds in a session with no task."""
        certain = {kind: cap for kind, cap in self._caps.items() if is_certain(cap)}
        return Budget(self.limit, self._settings, certain)

    def level(self, use: Use, slack: float = 0) -> int:
        """The highest level that the use has reached, or is within `slack` of."""
        share = self.share(use) + slack
        reached = [start for start in self._settings.levels if share >= start]
        return len(reached)

    def share(self, use: Use) -> float:
        """How much of the budget is used, by the measure that is fullest. 1 is all of it."""
        return max(self._shares_by_measure(use).values())

    def fullest(self, use: Use) -> str:
        """The measure that sets the level: "tokens", "images" or "bytes"."""
        shares = self._shares_by_measure(use)
        return max(shares, key=shares.__getitem__)

    def leaves_no_room(self, use: Use) -> bool:
        """Whether a fresh context would start too near the handoff level to get anything done."""
        return self.level(Use(use.fixed + _FIRST_PROMPT)) >= HANDOFF

    def no_room_details(self, use: Use, language: str) -> dict[str, object]:
        """The values of the message that says why a fresh context would have no room."""
        return {
            "fixed": use.fixed,
            "budget": self.tokens,
            "limit": self.limit.tokens,
            "source": self.source(language),
        }

    def source(self, language: str) -> str:
        """How the limit is known, in words."""
        from voc_hooks.messages import say

        if self.limit.is_guess:
            return say(language, "budget.source_guessed")
        return say(language, f"levels.source_{self.limit.source}")

    def _shares_by_measure(self, use: Use) -> dict[str, float]:
        return {
            "tokens": use.tokens / self.tokens,
            "images": use.images / MAX_IMAGES,
            "bytes": use.request_bytes / self.bytes,
        }


def _tokens_allowed(limit: Limit, settings: Settings, fixed: int) -> int:
    """The budget in tokens: the limit or the working window, less the reserve."""
    window = min(limit.tokens, settings.working_window)
    reserve = settings.reserve
    if reserve is None:
        reserve = min(_RESERVE, window // 3)
    tokens = max(1, window - reserve)
    if not limit.is_guess:
        return tokens
    # A guess always leaves a fresh context room to work below the handoff level.
    _, handoff_share, _ = settings.levels
    return max(tokens, round((fixed + _LEAST_WORK) / handoff_share))
