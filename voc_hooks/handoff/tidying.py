"""Before a story is stored: hold it to a bounded size, and mask the credentials in what is new."""

from __future__ import annotations

from voc_hooks.handoff.fitting import fitted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.story import Passage, Story

_REQUEST_BYTES = 60_000
_OTHER_BYTES = 20_000
_KEPT_ANSWERS = 30
_KEPT_FINDINGS = 20
_KEPT_FILES = 500
_KEPT_CALLS = 40  # The result of a call that was interrupted or killed never comes.
_KEPT_TIMES = 2_000


def tidy(story: Story) -> None:
    """Cut each part of the story to its bound, and mask its credentials."""
    requests = _without_repeats(story.requests)
    story.requests = fitted(requests, _REQUEST_BYTES)
    story.dropped_requests += len(requests) - len(story.requests)
    story.queued = fitted(story.queued, _OTHER_BYTES)
    story.background = fitted(story.background, _OTHER_BYTES)
    story.answers = fitted(story.answers[-_KEPT_ANSWERS:], _OTHER_BYTES)
    story.findings = fitted(story.findings[-_KEPT_FINDINGS:], _OTHER_BYTES)
    story.plans = fitted(story.plans, _OTHER_BYTES)
    story.todos = fitted(story.todos, _OTHER_BYTES)
    story.failures = fitted(story.failures, _OTHER_BYTES)
    story.changed = dict(list(story.changed.items())[-_KEPT_FILES:])
    story.shell_times = story.shell_times[-_KEPT_TIMES:]
    for bookmark in story.bookmarks.values():
        bookmark.calls = dict(list(bookmark.calls.items())[-_KEPT_CALLS:])
    _mask(story)


def _without_repeats(requests: list[Passage]) -> list[Passage]:
    """Of a request that was made again in the same words, the latest stands."""
    latest = {(request.text, request.question): request for request in requests}
    return [each for each in requests if each.is_goal or latest[each.text, each.question] is each]


def _mask(story: Story) -> None:
    """Mask the credentials in new passages, and in the commands that await their results."""
    new = [passage for passage in story.passages() if not passage.is_masked]
    calls = [call for bookmark in story.bookmarks.values() for call in bookmark.calls.values()]
    if not new and not calls:
        return
    from voc_hooks.redaction import redact

    for passage in new:
        passage.text = redact(passage.text)
        passage.about = redact(passage.about)
        passage.question = redact(passage.question)
        passage.is_masked = True
    for call in calls:
        if "command" in call:
            call["command"] = redact(str(call["command"]))
