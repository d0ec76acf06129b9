"""Tell the user, once in a context, that the guard let something through without checking it."""

from __future__ import annotations

import os

from voc_hooks.errors import VocError
from voc_hooks.hooks.event import GUARD_EVENTS
from voc_hooks.locations import data_dir
from voc_hooks.redaction import redact
from voc_hooks.store import disk
from voc_hooks.wording import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event

_KEPT_MARKS = 200
_REASON_CHARACTERS = 120


def tell_once(event: Event, failure: Exception) -> None:
    """Tell the user of the failure, if it let something through and they have not been told."""
    if event.name not in GUARD_EVENTS or event.answer.refusal:
        return
    is_first_time = _leave_mark(event)
    if not is_first_time:
        return
    words = failure.message(event.language) if isinstance(failure, VocError) else str(failure)
    reason = clip(redact(words or type(failure).__name__), _REASON_CHARACTERS)
    if event.context.agent:  # The user does not see what an agent's hooks say.
        event.meters.post(event.project.root, "guard.failed_open", reason=reason)
    else:
        event.answer.for_user.append(event.say("guard.failed_open", reason=reason))


def _leave_mark(event: Event) -> bool:
    """Note that this context has been told. Returns whether it is the first time.

    The mark is a file, since a database may be the very thing that failed.
    """
    folder = os.path.join(data_dir(), "failed-open")
    mark = os.path.join(folder, "".join(filter(str.isalnum, event.context.key)))
    try:
        os.makedirs(folder, exist_ok=True)
        disk.keep_newest(folder, _KEPT_MARKS)
    except OSError:  # Nothing can be remembered, so it is said at each prompt, not at each call.
        return event.name == "UserPromptSubmit"
    try:
        os.close(os.open(mark, os.O_CREAT | os.O_EXCL, 0o600))
    except FileExistsError:
        return False
    except OSError:
        return event.name == "UserPromptSubmit"
    return True
