"""The checkpoint that code writes by itself. It never completes a unit."""

from __future__ import annotations

from voc_hooks.wording import timestamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.task.active import ActiveTask


def record_checkpoint(
    task: ActiveTask, reason: str, unit_id: str | None, used_tokens: int | None, *files: str
) -> None:
    """Note where the work stands, and have the handoff and these public files written again.

    `reason` is "unit", "budget", "stop", "compact", "overflow" or "manual".
    """
    with task:
        row = task.row
        row.checkpoint_reason = reason
        row.checkpoint_unit = unit_id
        row.checkpoint_tokens = used_tokens
        row.checkpoint_at = timestamp()
        if reason == "budget":
            row.budget_checkpoints += 1
        task.changed(*files)
