"""Learn that a subagent has ended: from the Agent tool's answer, or from the host's prompt."""

from __future__ import annotations

from voc_hooks.context import WORKER, Context

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.hooks.event import Event
    from voc_hooks.task.active import ActiveTask


class Notification:
    """The host's news, in a prompt, that an agent has ended in the background."""

    def __init__(self, session: str, text: str) -> None:
        self.agent = Context(session, text.partition("<")[0])
        self.has_failed = "<status>failed<" in text
        self.summary = text.partition("</summary>")[0]


def notifications(event: Event) -> list[Notification]:
    """The notification of each agent that the prompt names."""
    texts = event.text("prompt").split("<task-id>")[1:]
    return [Notification(event.context.session, text) for text in texts]


def notified(event: Event, task: ActiveTask) -> None:
    """Settle the end of each agent of ours that the prompt says has failed."""
    from voc_hooks.hooks.agent_end import settle_end

    for notification in notifications(event):
        if notification.has_failed and task.store.member(notification.agent.key):
            settle_end(event, task, notification.agent, _api_error(notification.summary))
    _hold_back_new_workers(event, task)


def failed(event: Event, task: ActiveTask) -> None:
    """Settle the end of a worker whose error the Agent tool has answered with."""
    from voc_hooks.hooks.agent_end import settle_end

    error = event.text("error")
    agent_id = error.partition(" to: '")[2].partition("'")[0]  # Only the host's advice names it.
    if agent_id and event.arguments.get("subagent_type") == WORKER:
        settle_end(event, task, Context(event.context.session, agent_id), _api_error(error))
    _hold_back_new_workers(event, task)


def returned(event: Event, task: ActiveTask) -> None:
    """Take the Agent tool's answer: the agent's last words, or that it runs in the background."""
    response = event.payload.get("tool_response")
    if not isinstance(response, dict):
        return
    if response.get("status") == "async_launched":
        _note_background(event, task)
    else:
        _take_hand_back(event, task, response)


def end_worker(event: Event, task: ActiveTask) -> None:
    """End a worker that has saved its last unit.

    One more request would send all its summaries again, only for it to say that it is done.
    """
    if event.text("agent_type") != WORKER or event.arguments.get("next") is not True:
        return
    worker = task.store.member(event.context.key)
    if worker is None or worker.unit_id or worker.left_uncoded:
        return
    if event.settings.mode == "enforce":
        from voc_hooks.session.auto import progress_line

        event.answer.halt = progress_line(task)


def _note_background(event: Event, task: ActiveTask) -> None:
    """Remember that this member has started an agent in the background."""
    member = task.store.member(event.context.key)
    if member and not member.has_background:
        with task:
            task.store.note_background(member.context)


def _take_hand_back(event: Event, task: ActiveTask, response: Json) -> None:
    """Free the unit of an agent that has returned, and report to the model and the user."""
    agent = task.store.member(f"{event.context.session}/{response.get('agentId')}")
    if agent and agent.unit_id:
        from voc_hooks.hooks.agent_end import free_units

        free_units(event, task, [agent])
    if agent and not response.get("content"):  # We ended it, so we speak for it.
        from voc_hooks.session.auto import hand_back_line

        line = {"type": "text", "text": hand_back_line(task, agent)}
        event.answer.replacement = response | {"content": [line]}
    event.pass_on_notices()
    if event.is_driving():
        from voc_hooks.session.auto import next_round, progress_line

        event.answer.for_user.append(progress_line(task))
        more = next_round(task)
        if agent and agent.units_done and more and not event.answer.replacement:
            event.answer.for_model.append(more)


def _hold_back_new_workers(event: Event, task: ActiveTask) -> None:
    """Tell the model to start no more workers, if an outage has paused the run."""
    task.reload()
    if task.row.outage and not task.row.driver:
        event.answer.for_model.append(task.say("auto.wait"))


def _api_error(text: str) -> str:
    """The error and its status, from the host's "API error: … (error type …, HTTP 400)"."""
    line = text.partition("API error: ")[2].partition("\n")[0]
    error, _, about = line.partition(" (error type ")
    if not error:
        return ""
    status = about.partition("HTTP ")[2][:3]
    return f"{error}\n{status}"
