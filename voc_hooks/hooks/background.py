"""At Stop, find the agents that still run in the background. A killed one sent no SubagentStop."""

from __future__ import annotations

from voc_hooks.budget.transcript import blocks_of
from voc_hooks.context import WORKER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask


def sweep(event: Event, task: ActiveTask) -> int:
    """Free the units of this session's agents that are gone. Returns how many of ours still run."""
    prefix = f"{event.context.session}/"
    holders = [holder for holder in task.store.holders() if holder.context.startswith(prefix)]
    if isinstance(event.payload.get("background_tasks"), list):
        return _sweep_by_jobs(event, task, holders)
    # Some versions list no jobs, so in a session that has started any, each holder may be at work.
    member = task.store.member(event.context.key)
    if member and member.has_background:
        return len(holders)
    _free_units(event, task, holders)
    return 0


def _sweep_by_jobs(event: Event, task: ActiveTask, holders: list[Member]) -> int:
    """Do what `sweep` does, by the host's list of background jobs."""
    running: dict[str, Json] = {}  # By the key of the context.
    for job in blocks_of(event.payload["background_tasks"]):
        if job.get("status") == "running":
            running[f"{event.context.session}/{job.get('id')}"] = job
    gone = [holder for holder in holders if holder.context not in running]
    if any(job.get("type") == "workflow" for job in running.values()):
        # The host lists a workflow as one job, without its agents.
        gone = [holder for holder in gone if not _is_in_workflow(event, holder)]
    _free_units(event, task, gone)
    running_of_ours = 0
    for context, job in running.items():
        if job.get("agent_type") == WORKER or task.store.member(context):
            running_of_ours += 1
    return running_of_ours


def _free_units(event: Event, task: ActiveTask, agents: list[Member]) -> None:
    if agents:
        from voc_hooks.hooks.agent_end import free_units

        free_units(event, task, agents)


def _is_in_workflow(event: Event, agent: Member) -> bool:
    from voc_hooks.budget.agent_files import workflow_transcript

    agent_id = agent.context.partition("/")[2]
    return workflow_transcript(event.text("transcript_path"), agent_id) is not None
