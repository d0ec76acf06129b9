"""Notice that a subagent has ended, in each of the ways that the host shows it, and free its unit."""

from __future__ import annotations

from voc_hooks.budget.causes import EMPTY, OUTAGE
from voc_hooks.budget.transcript import workflow_transcript
from voc_hooks.context import WORKER, Context

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

_QUOTED_CHARACTERS = 200


def ended(event: Event, task: ActiveTask, agents: list[Member]) -> None:
    for agent in agents:
        if agent.unit_id:
            reckon(event, task, Context.from_key(agent.context))


def reckon(event: Event, task: ActiveTask, agent: Context, error: str = "") -> None:
    """Settle what becomes of an agent's unit. Its failure is told both to its own hook and to its parent's."""
    from voc_hooks.session import auto, claims

    with event.metering_of(agent) as metering:
        gauge, member = metering.gauge, task.store.member(agent.key)
        holds_a_unit = bool(member and member.unit_id)
        if gauge.has_ended and not holds_a_unit:
            return
        if error and not gauge.cause:
            metering.learn(error)
        if gauge.cause and member and member.unit_id:
            claims.lose_reads(task, member.unit_id)
        gauge.has_ended, words = True, quoted_error(gauge.words) if gauge.cause else ""
        is_outage = gauge.cause in (OUTAGE, EMPTY) or bool(gauge.cause and not holds_a_unit)
        is_learned = event.settings.mode == "enforce" and metering.budget().rules_out(
            gauge.cause, metering.meter.use()
        )
        if is_outage or is_learned:
            if auto.worker_excused(task, agent.key, words, is_outage=is_outage):
                event.meters.post(event.project.root, "auto.outage", words=words)
        elif failure := auto.worker_ended(task, agent.key, gauge.cause or gauge.ended_for, words):
            why = task.say(f"gateway.cause_{failure.cause}") + (
                f": {failure.words}" if failure.words else ""
            )
            event.meters.post(event.project.root, "auto.set_aside", unit=failure.unit_id, why=why)


def failed(event: Event, task: ActiveTask) -> None:
    """The Agent tool has answered with the agent's error. Only its advice names the agent."""
    error = event.text("error")
    if event.arguments.get("subagent_type") == WORKER and (
        agent := error.partition(" to: '")[2].partition("'")[0]
    ):
        reckon(event, task, Context(event.context.session, agent), _api_error(error))
    hold_back(event, task)


def notified(event: Event, task: ActiveTask) -> None:
    """The host's prompt says that agents have ended in the background."""
    for notification in event.text("prompt").split("<task-id>")[1:]:
        agent = Context(event.context.session, notification.partition("<")[0])
        if "<status>failed<" in notification and task.store.member(agent.key):
            reckon(event, task, agent, _api_error(notification.partition("</summary>")[0]))
    hold_back(event, task)


def hold_back(event: Event, task: ActiveTask) -> None:
    task.reload()
    if task.row.outage and not task.row.driver:
        event.answer.for_model.append(task.say("auto.wait"))


def quoted_error(words: str) -> str:
    """A gateway may echo the key that it was sent."""
    from voc_hooks.redaction import redact
    from voc_hooks.wording import clip

    return clip(redact(words.removeprefix("API Error:")), _QUOTED_CHARACTERS)


def _api_error(text: str) -> str:
    """The host wraps it in a sentence of its own, which also gives the status where it has replaced the words."""
    error, _, about = text.partition("API error: ")[2].partition("\n")[0].partition(" (error type ")
    status = about.partition("HTTP ")[2][:3]
    return f"{error}\n{status}" if error else ""


def end_worker(event: Event, task: ActiveTask) -> None:
    """Once it has saved its last unit. One more request would send all its summaries again, only to say so."""
    if event.text("agent_type") != WORKER or event.arguments.get("next") is not True:
        return
    worker = task.store.member(event.context.key)
    if worker and not (worker.unit_id or worker.left_uncoded) and event.settings.mode == "enforce":
        from voc_hooks.session.auto import progress_line

        event.answer.halt = progress_line(task)


def returned(event: Event, task: ActiveTask) -> None:
    """The Agent tool has answered: with the agent's last words, or with the news that it runs in the background."""
    response, member = event.payload.get("tool_response"), task.store.member(event.context.key)
    if not isinstance(response, dict):
        return
    if response.get("status") != "async_launched":
        if agent := task.store.member(f"{event.context.session}/{response.get('agentId')}"):
            ended(event, task, [agent])
        if agent and not response.get("content"):
            from voc_hooks.session.auto import hand_back_line

            event.answer.replacement = response | {
                "content": [{"type": "text", "text": hand_back_line(task, agent)}]
            }
        event.pass_on_notices()
        if event.is_driving():
            from voc_hooks.session.auto import progress_line

            event.answer.for_user.append(progress_line(task))
    elif member and not member.has_background:
        with task:
            task.store.note_background(member.context)


def sweep(event: Event, task: ActiveTask) -> int:
    """At Stop. An agent that was killed sent no SubagentStop. Returns how many of ours still run."""
    prefix, jobs = f"{event.context.session}/", event.payload.get("background_tasks")
    holders = [holder for holder in task.store.holders() if holder.context.startswith(prefix)]
    if isinstance(jobs, list):
        running = {
            f"{prefix}{job.get('id')}": job
            for job in jobs
            if isinstance(job, dict) and job.get("status") == "running"
        }
        gone = [holder for holder in holders if holder.context not in running]
        if any(job.get("type") == "workflow" for job in running.values()):
            # The host lists a workflow as one job, without its agents.
            gone = [holder for holder in gone if not _is_in_workflow(event, holder)]
        ended(event, task, gone)
        return sum(
            job.get("agent_type") == WORKER or bool(task.store.member(key))
            for key, job in running.items()
        )
    member = task.store.member(event.context.key)  # Some versions list no jobs.
    if member and member.has_background:
        return len(holders)
    ended(event, task, holders)
    return 0


def _is_in_workflow(event: Event, agent: Member) -> bool:
    agent_id = agent.context.partition("/")[2]
    return workflow_transcript(event.text("transcript_path"), agent_id) is not None
