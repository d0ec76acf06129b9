"""How full a context is, in words."""

from __future__ import annotations

from voc_hooks.budget.levels import MAX_IMAGES
from voc_hooks.messages import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.levels import Budget, Use


def size_in_words(budget: Budget, use: Use, language: str, *, is_estimate: bool = False) -> str:
    """The share of the budget that is used, by the measure that is fullest."""
    measure = budget.fullest(use)
    percent = round(100 * budget.share(use))
    if measure == "images":
        key = "levels.size_in_images"
        return say(language, key, percent=percent, used=use.images, most=MAX_IMAGES)
    if measure == "bytes":
        megabytes = {"used": use.request_bytes / 1e6, "most": budget.bytes / 1e6}
        return say(language, "levels.size_in_bytes", percent=percent, **megabytes)
    key = "levels.estimated_size" if is_estimate else "levels.size"
    return say(language, key, percent=percent, used=use.tokens, budget=budget.tokens)
