"""Which context has been given the report's digest, so that it is not asked to fetch it again."""

from __future__ import annotations

from voc_hooks import fastjson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.task.active import ActiveTask


def note_digest(task: ActiveTask, context: str) -> None:
    """Note that this context knows the digest of the work that is saved now."""
    with task:
        task.store.set_listing("digested", fastjson.dumps([context, task.row.progress]))


def has_digest(task: ActiveTask, context: str) -> bool:
    """Whether this context has had the digest, and nothing has been read or saved since."""
    noted = fastjson.loads(task.store.listing("digested").encode())
    return bool(noted == [context, task.row.progress])
