"""Every hook starts here. Whatever goes wrong is logged and told, and the call goes through."""

from __future__ import annotations

import gc
import os
import sys

from voc_hooks.hooks.finder import Finder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.hooks.event import Event

# Only the module that is needed gets imported.
HANDLERS = {
    "SessionStart": ("session", "start"),
    "UserPromptSubmit": ("prompt", "submit"),
    "PreToolUse": ("before_tool", "check"),
    "PostToolUse": ("after_tool", "succeeded"),
    "PostToolUseFailure": ("after_tool", "failed"),
    "Stop": ("stop", "stop"),
    "SubagentStop": ("stop", "agent_stop"),
    "StopFailure": ("stop", "failure"),
    "PreCompact": ("compaction", "before"),
    "SessionEnd": ("session", "end"),
}


def main() -> None:
    """The process lives for milliseconds, so it neither collects garbage nor takes its modules apart at the end."""
    gc.disable()
    sys.meta_path.insert(0, Finder())
    os.environ.setdefault(
        "HOOK_PARENT_PID", str(os.getppid())
    )  # Where a shell is between, hooks/start has set it.
    run()
    os._exit(0)


def run() -> None:
    try:
        from voc_hooks import fastjson
        from voc_hooks.hooks.event import Event

        output = _respond_or_fail_open(Event(fastjson.loads(sys.stdin.buffer.read())))
        # Bytes both ways: a text stream would use the code page on Windows.
        text = (
            output
            if isinstance(output, str)
            else fastjson.dumps(output, ascii_only=True)
            if output
            else ""
        )
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))
        sys.stdout.buffer.flush()
    except Exception:
        from voc_hooks.log import log_crash

        log_crash("hook")


def _respond_or_fail_open(event: Event) -> Json | str:
    failure = event.task_failure
    try:
        output = respond(event)
    except Exception as error:
        from voc_hooks.log import log_crash

        log_crash(event.name)
        failure = error
    if failure:
        from voc_hooks.hooks.failing_open import tell_once

        tell_once(event, failure)
        return event.answer.render()
    return output


def respond(event: Event) -> Json | str:
    """What the host is to be given: an object, or for PreCompact plain text."""
    if event.name in HANDLERS and event.settings.mode != "off":
        module, function = HANDLERS[event.name]
        try:
            getattr(__import__(f"voc_hooks.hooks.{module}", fromlist=[function]), function)(event)
        except Exception:
            if (
                not event.answer.render()
            ):  # What was decided holds, even when the meter cannot be written.
                raise
            from voc_hooks.log import log_crash

            log_crash(event.name)
    return event.answer.render()
