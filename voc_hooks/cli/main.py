"""Run one command, and print its reply as sentences or as JSON."""

import gc
import io
import os
import sys

import typer

from voc_hooks.cli.commands import app
from voc_hooks.cli.progress import ProgressDisplay
from voc_hooks.cli.usage import usage_fault
from voc_hooks.errors import VocError
from voc_hooks.messages import default_language
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reply import Reply, failure
from voc_hooks.printable import printable, printable_json


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # As under `| head`. Python would flush again at exit, and fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    # Python would otherwise look for garbage in all that the command made, just before it exits.
    gc.freeze()
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Run one command line, print its reply, and return the exit status."""
    as_json = arguments[-1:] == ["--json"]
    if as_json:
        arguments = arguments[:-1]
    if arguments in ([], ["context"]):
        arguments = [*arguments, "--help"]
    reply = _reply(arguments, as_json)
    if isinstance(reply, int):  # It was --help or Ctrl-C.
        return reply
    if as_json:
        print(printable_json(reply.as_json()))
    else:
        print(printable(reply.message), file=sys.stderr if reply.error_code else sys.stdout)
    return 1 if reply.error_code else 0


def _reply(arguments: list[str], as_json: bool) -> Reply | int:
    """The command's reply, or its exit status where it has none. Any error becomes a reply."""
    caller = None
    try:
        with Caller.from_shell() as caller, ProgressDisplay(caller):
            caller.wants_json = as_json
            return _invoke(caller, arguments)
    except Exception as error:
        return failure(error, caller.language if caller else default_language())


def _invoke(caller: Caller, arguments: list[str]) -> Reply | int:
    """Have Typer run the command, and turn its errors into ours."""
    try:
        reply: Reply | int = app(
            arguments, prog_name="claude-voc", standalone_mode=False, obj=caller
        )
    except typer.TyperException as error:
        if not caller.others_prepare():  # The task decides the language of the refusal.
            caller.find_task()
        context = getattr(error, "ctx", None)  # Only an error of usage has one.
        command = context.command_path if context else "claude-voc"
        problem = usage_fault(error, arguments)
        raise VocError("workflow.bad_usage", problem=problem, command=command) from error
    return reply
