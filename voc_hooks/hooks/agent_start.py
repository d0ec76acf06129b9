"""Give a worker the codebook as it starts.

There it is part of a prompt that all workers share, so the model's cache holds it. In a tool's
answer, each worker would pay the full price for it.
"""

from __future__ import annotations

from voc_hooks.context import WORKER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event
    from voc_hooks.task.active import ActiveTask

_LONGEST = 9_900  # Characters. Of more than 10,000, the host shows only the start.


def start(event: Event) -> None:
    """Brief a new worker. With its unit, it is then told only what has changed since."""
    task = event.task
    if task is None or event.text("agent_type") != WORKER or not event.context.agent:
        return
    from voc_hooks.session import claims

    now = task.labels.now()
    codebook = _codebook(task)
    if not codebook or len(codebook) > _LONGEST:
        return
    with task:
        worker = claims.join(task, event.context)
        worker.themes_seen = now
        task.store.put(worker)
    event.answer.for_model.append(codebook)


def _codebook(task: ActiveTask) -> str:
    """The themes and subjects, if the next unit is coded by them. Others bring their own orders."""
    from voc_hooks.analysis.coding.codebook import Themes
    from voc_hooks.analysis.coding.subject_orders import subject_orders
    from voc_hooks.session import claims
    from voc_hooks.store.task_rows import SAMPLE

    unit = claims.first_free_unit(task)
    if unit is None or unit.kind not in ("", SAMPLE):
        return ""
    parts = [Themes(task).offer(), subject_orders(task, unit, since=0)]
    return "\n".join(filter(None, parts))
