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

# For each event, a module of this package and its function. Only that module is imported.
HANDLERS = {
    "SessionStart": ("session", "start"),
    "UserPromptSubmit": ("prompt", "submit"),
    "PreToolUse": ("before_tool", "check"),
    "PostToolUse": ("after_tool", "succeeded"),
    "PostToolUseFailure": ("after_tool", "failed"),
    "Stop": ("stop", "stop"),
    "SubagentStart": ("agent_start", "start"),
    "SubagentStop": ("stop", "agent_stop"),
    "StopFailure": ("stop", "failure"),
    "PreCompact": ("compaction", "before"),
    "SessionEnd": ("session", "end"),
}


def main() -> None:
    """Run a hook in a process that is too short-lived to collect garbage or to tidy up."""
    gc.disable()
    sys.meta_path.insert(0, Finder())
    # Where a shell stands between the host and us, hooks/start has set it already.
    os.environ.setdefault("HOOK_PARENT_PID", str(os.getppid()))
    run()
    os._exit(0)


def run() -> None:
    """Read the payload and write the answer, as bytes: on Windows, text would use the code page.

    A hook outlives a host that is killed, as when its terminal is closed. That is no crash.
    """
    try:
        from voc_hooks import fastjson
        from voc_hooks.hooks.event import Event

        payload = sys.stdin.buffer.read()
        if not payload.rstrip().endswith(b"}"):  # The host was killed before it had sent it all.
            return
        event = Event(fastjson.loads(payload))
        output = _respond_or_fail_open(event)
        if not output:
            return
        if not isinstance(output, str):
            output = fastjson.dumps(output, ascii_only=True)
        _send(output)
    except Exception:
        _log_crash("hook")


def _send(output: str) -> None:
    try:
        sys.stdout.buffer.write(output.encode("utf-8", "replace"))
        sys.stdout.buffer.flush()
    except OSError:  # The host was killed meanwhile. Windows does not call that a broken pipe.
        return


def _respond_or_fail_open(event: Event) -> Json | str:
    """Run the handler. If it crashes, or the task would not open, tell the user and go on."""
    failure = event.task_failure
    try:
        respond(event)
    except Exception as error:
        _log_crash(event.name)
        failure = error
    if failure:
        from voc_hooks.hooks.failing_open import tell_once

        tell_once(event, failure)
    return event.answer.render()


def respond(event: Event) -> Json | str:
    """Run the event's handler, and return what the host is to be given."""
    if event.name not in HANDLERS or event.settings.mode == "off":
        return event.answer.render()
    module_name, function_name = HANDLERS[event.name]
    try:
        module = __import__(f"voc_hooks.hooks.{module_name}", fromlist=[function_name])
        handle = getattr(module, function_name)
        handle(event)
    except Exception:
        if not event.answer.render():
            raise
        _log_crash(event.name)  # What was decided holds, even when the meter cannot be written.
    return event.answer.render()


def _log_crash(where: str) -> None:
    from voc_hooks.log import log_crash

    log_crash(where)
