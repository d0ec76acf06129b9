"""Auto mode in the host's terms: what its payloads say of a run, and the driver's steps as hooks' answers."""

from __future__ import annotations

import time

from voc_hooks.budget import transcript
from voc_hooks.budget.causes import OUTAGE
from voc_hooks.budget.levels import HANDOFF
from voc_hooks.hooks import agents, rollover
from voc_hooks.session import auto, driver
from voc_hooks.task.project import FINAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.meters import Gauge
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

_STOP = ("停", "暂停", "先停", "别做了", "stop", "pause")


def at_stop(event: Event, task: ActiveTask, running: int) -> None:
    """`running` workers will each wake the session when they end, so it need not be kept turning for them."""
    with event.metering() as metering:
        budget, use, gauge = metering.budget(), metering.meter.use(), metering.gauge
    if _was_interrupted(event, task, gauge) or event.text("permission_mode") == "plan":
        return
    match step := driver.end_turn(task, event.context, running, budget, use):
        case driver.WAIT:
            event.answer.for_user.append(auto.progress_line(task))
        case driver.GO_ON:
            event.answer.refusal = auto.instruction(task)
        case driver.GO_ON_ALONE:
            event.answer.refusal = auto.instruction(task) + task.say("auto.by_yourself")
        case driver.ROLL_OVER:
            roll_over(event, task)
        case driver.NO_ROOM:
            event.answer.for_user.append(
                task.say("levels.no_room", **budget.no_room_details(use, task.language))
            )
        case _:
            _announce_end(event, task, step)


def at_prompt(event: Event, task: ActiveTask, *, is_typed: bool, says_go_on: bool) -> None:
    """A run that was interrupted, cleared or killed goes on when the user says so."""
    with event.metering() as metering:
        gauge = metering.gauge
    if not is_typed:
        agents.notified(event, task)
    if is_typed and gauge.cause == OUTAGE and task.row.driver == event.context.session:
        auto.pause(task, words := agents.quoted_error(gauge.words))
        event.meters.post(event.project.root, "auto.outage", words=words)
    if not says_go_on and task.row.driver == event.context.session:
        if is_typed and (
            event.text("prompt").strip().lower().startswith(_STOP) or _stopped_workers(event, task)
        ):
            gauge.interrupted_at = time.time()
        _was_interrupted(event, task, gauge)
    rollover.call_off(event)
    if says_go_on and driver.may_resume(
        task, event.context, is_new_session=gauge.message_id is None
    ):
        if task.row.outage:
            event.meters.withdraw(event.project.root, "auto.outage")
            event.answer.for_user.append(task.say("auto.after_outage", words=task.row.outage))
        driver.resume(task, event.context, _stopped_workers(event, task))
        event.answer.for_model.append(auto.instruction(task))
    elif not is_typed and task.row.driver == event.context.session:
        _replace_workers(event, task)


def check_launch(event: Event, task: ActiveTask) -> None:
    """A full session has to run out of workers before it can be cleared."""
    if _is_full(event):
        event.refuse(task.say("auto.full"))


def roll_over(event: Event, task: ActiveTask) -> None:
    rollover.ask_for(event, task.say("auto.resume"))
    key = "auto.rolling_over" if rollover.is_possible(event) else "auto.clear_by_hand"
    event.answer.for_user.append(task.say(key))


def suspend(event: Event, task: ActiveTask) -> None:
    auto.set_driver(task, auto.SUSPENDED)
    rollover.call_off(event)


def _replace_workers(event: Event, task: ActiveTask) -> None:
    """Stop could ask for more, but the host shows that as a problem."""
    ids = [part.partition("<")[0] for part in event.text("prompt").split("<task-id>")[1:]]
    count = driver.replacements(task, [f"{event.context.session}/{agent}" for agent in ids])
    if count and not _is_full(event):
        event.answer.for_model.append(auto.instruction(task, count))


def _is_full(event: Event) -> bool:
    with event.metering() as metering:
        return metering.budget().level(metering.meter.use()) >= HANDOFF


def _was_interrupted(event: Event, task: ActiveTask, gauge: Gauge) -> bool:
    if not driver.suspend_if_interrupted(task, event.context, gauge.interrupted_at):
        return False
    rollover.call_off(event)
    event.answer.for_user.append(task.say("auto.interrupted"))
    return True


def _stopped_workers(event: Event, task: ActiveTask) -> list[Member]:
    """Ctrl-C stops the agents that run in the background, and only their own transcripts show it."""
    prefix, stopped = f"{event.context.session}/", []
    for worker in task.store.holders():
        path = transcript.agent_transcript(
            event.text("transcript_path"), worker.context.removeprefix(prefix)
        )
        rows = (
            row
            for row in transcript.rows_backwards(path)
            if row.get("type") in ("user", "assistant")
        )
        if transcript.INTERRUPTED in transcript.text_of(
            transcript.message_of(next(rows, {})).get("content")
        ):
            stopped.append(worker)
    return stopped


def _announce_end(event: Event, task: ActiveTask, step: str) -> None:
    from voc_hooks.task.situation import failed_line

    completed, total = task.progress()
    event.answer.for_user.append(
        task.say(f"auto.{step}", done=completed, total=total, final=FINAL) + failed_line(task)
    )
    if event.settings.notify:
        event.answer.notification = event.answer.for_user[-1]
