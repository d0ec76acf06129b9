"""Auto mode in the host's terms: what payloads say of a run, and its steps as hooks' answers."""

from __future__ import annotations

from voc_hooks.budget import transcript
from voc_hooks.budget.agent_files import agent_transcript
from voc_hooks.budget.causes import OUTAGE
from voc_hooks.budget.levels import HANDOFF
from voc_hooks.hooks import rollover
from voc_hooks.session import auto, driver
from voc_hooks.store.task_rows import SUSPENDED
from voc_hooks.task.project import FINAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.gauges import Gauge
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

_STOP_WORDS = ("停", "暂停", "别做了", "stop", "pause")
# Before any other character, 停 begins another word, such as 停车, 停产 or 停电.
_AFTER_TING = "停止下一了吧啊呀掉手住先会"


def at_stop(event: Event, task: ActiveTask, running: int) -> None:
    """Take the run's next step. Each of the `running` workers wakes the session when it ends."""
    with event.metering() as metering:
        budget = metering.budget()
        use = metering.meter.use()
    if driver.was_interrupted(task, event.context, metering.gauge.interrupted_at):
        _wait_for_user(event, task)
        return
    if event.text("permission_mode") == "plan":
        return
    step = driver.end_turn(task, event.context, running, budget, use)
    match step:
        case driver.WAIT:
            event.answer.for_user.append(auto.progress_line(task))
        case driver.GO_ON:
            event.answer.refusal = auto.instruction(task)
        case driver.GO_ON_ALONE:
            event.answer.refusal = auto.instruction(task) + task.say("auto.by_yourself")
        case driver.ROLL_OVER:
            _roll_over(event, task)
        case driver.PAUSED:
            pass  # The hook that paused it has posted the notice.
        case driver.NO_ROOM:
            details = budget.no_room_details(use, task.language)
            event.answer.for_user.append(task.say("levels.no_room", **details))
        case _:
            _announce_end(event, task, step)


def at_prompt(event: Event, task: ActiveTask, *, says_go_on: bool) -> None:
    """Suspend the run at the user's word, or resume one that was interrupted, cleared or killed."""
    with event.metering() as metering:
        gauge = metering.gauge
    if task.row.driver == event.context.session:
        if gauge.failure.cause == OUTAGE:
            _pause_for_outage(event, task, gauge)
        elif not says_go_on and _has_user_stopped_it(event, task, gauge):
            _wait_for_user(event, task)
    rollover.call_off(event)
    is_new_session = gauge.mark.message_id is None
    if says_go_on and driver.may_resume(task, event.context, is_new_session=is_new_session):
        _resume(event, task)


def at_notification(event: Event, task: ActiveTask) -> None:
    """Take the host's news that agents have ended, and have others started in their place."""
    from voc_hooks.hooks import agents

    with event.metering() as metering:
        gauge = metering.gauge
    agents.notified(event, task)
    if driver.was_interrupted(task, event.context, gauge.interrupted_at):
        _wait_for_user(event, task)
    rollover.call_off(event)
    if task.row.driver == event.context.session:
        ended = [notification.agent.key for notification in agents.notifications(event)]
        _replace_workers(event, task, ended)


def suspend(event: Event, task: ActiveTask) -> None:
    """Stop the run until the user says "continue", and call off any clearing of the session."""
    auto.set_driver(task, SUSPENDED)
    rollover.call_off(event)


def _wait_for_user(event: Event, task: ActiveTask) -> None:
    suspend(event, task)
    event.answer.for_user.append(task.say("auto.interrupted"))


def _pause_for_outage(event: Event, task: ActiveTask, gauge: Gauge) -> None:
    from voc_hooks.hooks.agent_end import quoted_error

    words = quoted_error(gauge.failure.words)
    auto.pause(task, words)
    event.meters.post(event.project.root, "auto.outage", words=words)


def _resume(event: Event, task: ActiveTask) -> None:
    """Make this session the driver again, and tell the model what to do next."""
    if task.row.outage:
        event.meters.withdraw(event.project.root, "auto.outage")
        event.answer.for_user.append(task.say("auto.after_outage", words=task.row.outage))
    driver.resume(task, event.context, _stopped_workers(event, task))
    event.answer.for_model.append(auto.instruction(task))


def _roll_over(event: Event, task: ActiveTask) -> None:
    """Have the full session cleared, or ask the user to clear it where the host cannot."""
    rollover.ask_for(event, task.say("auto.resume"))
    key = "auto.rolling_over" if rollover.is_possible(event) else "auto.clear_by_hand"
    event.answer.for_user.append(task.say(key))


def _replace_workers(event: Event, task: ActiveTask, ended: list[str]) -> None:
    """Ask for more workers now. Stop could ask too, but the host shows that as a problem."""
    count = driver.replacements(task, ended)
    if not count:
        return
    with event.metering() as metering:
        level = metering.level()
    if level < HANDOFF:
        event.answer.for_model.append(auto.instruction(task, count))


def _has_user_stopped_it(event: Event, task: ActiveTask, gauge: Gauge) -> bool:
    """Whether the user has said stop, has stopped a worker, or has pressed Esc."""
    if _says_stop(event.text("prompt")):
        return True
    if _stopped_workers(event, task):
        return True
    return driver.was_interrupted(task, event.context, gauge.interrupted_at)


def _says_stop(prompt: str) -> bool:
    """Whether a prompt begins with a word for "stop", and not with a longer word that has it."""
    text = prompt.strip().lower().removeprefix("先")
    for word in _STOP_WORDS:
        if not text.startswith(word):
            continue
        following = text[len(word) : len(word) + 1]
        if not following.isalpha():
            return True
        if word == "停":
            return following in _AFTER_TING
        return not (word.isascii() and following.isascii())
    return False


def _stopped_workers(event: Event, task: ActiveTask) -> list[Member]:
    """The agents in the background that Ctrl-C has stopped. Only their own transcripts show it."""
    stopped = []
    for worker in task.store.holders():
        agent_id = worker.context.removeprefix(f"{event.context.session}/")
        path = agent_transcript(event.text("transcript_path"), agent_id)
        if transcript.INTERRUPTED in _last_words(path):
            stopped.append(worker)
    return stopped


def _last_words(path: str) -> str:
    """The text of a transcript's last message, whether the user's or the model's."""
    for row in transcript.rows_backwards(path):
        if row.get("type") in ("user", "assistant"):
            return transcript.text_of(transcript.message_of(row).get("content"))
    return ""


def _announce_end(event: Event, task: ActiveTask, step: str) -> None:
    """Tell the user that the run has ended, why, and how many units are done."""
    from voc_hooks.task.situation import failed_line

    completed, total = task.progress()
    line = task.say(f"auto.{step}", done=completed, total=total, final=FINAL) + failed_line(task)
    event.answer.for_user.append(line)
    if event.settings.notify:
        event.answer.notification = line
