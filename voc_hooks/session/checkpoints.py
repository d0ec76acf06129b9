"""The checkpoint that code writes by itself. It never completes a unit."""

from __future__ import annotations

from voc_hooks.wording import timestamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.task.active import ActiveTask


def record_checkpoint(
    task: ActiveTask, reason: str, unit_id: str | None, used_tokens: int | None, *files: str
) -> None:
    """`reason` is "unit", "budget", "stop", "compact", "overflow" or "manual". The handoff is rewritten with it."""
    with task:
        row = task.row
        row.checkpoint_reason, row.checkpoint_unit, row.checkpoint_tokens = (
            reason,
            unit_id,
            used_tokens,
        )
        row.checkpoint_at = timestamp()
        row.budget_checkpoints += reason == "budget"
        task.changed(*files)
