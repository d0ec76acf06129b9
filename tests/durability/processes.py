"""Commands and hooks in processes of their own, which can be killed or limited.

They are forked, to start quickly.
"""

import ctypes
import io
import itertools
import json
import multiprocessing
import os
import signal
import sys
from contextlib import redirect_stdout
from functools import partial
from unittest import mock

import pytest

from tests.durability import study
from tests.rig import REPO
from voc_hooks.cli.main import run
from voc_hooks.hooks import main as hooks
from voc_hooks.store.database import Database

needs_fork = pytest.mark.skipif(
    os.name == "nt", reason="Windows has no fork, and no limits on a process."
)

_LOADED = [
    __name__,
    "tests.durability.writers",
    "voc_hooks.material.packs.publishing",
    "voc_hooks.operations.prepare",
    "voc_hooks.operations.saving",
    "voc_hooks.schema.findings",
]
_PATIENCE = 300


def start(desk, function, *arguments):
    """Runs `function` in the desk's project, with an environment that holds nothing of ours."""
    environment = {
        "HOME": str(desk.root / "home"),
        "CLAUDE_CONFIG_DIR": str(desk.root / "config"),
        "VOC_DATA": str(desk.data),
        "LC_ALL": "C.UTF-8",
    }
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(_LOADED)
    process = forks.Process(
        target=_enter, args=(desk.project, environment, function, arguments), daemon=True
    )
    with mock.patch.dict(os.environ, environment | {"PYTHONPATH": str(REPO)}, clear=True):
        process.start()
    return process


def apart(desk, limit, function, *arguments):
    """What `function` returns in a process that has called `limit`; None if it was killed."""
    answer, sender = multiprocessing.Pipe(duplex=False)
    process = start(desk, _send, sender, limit, function, arguments)
    sender.close()
    with answer:
        assert answer.poll(_PATIENCE)
        try:
            result = answer.recv()
        except EOFError:
            result = None
    process.join(_PATIENCE)
    assert process.exitcode == (-signal.SIGKILL if result is None else 0)
    return result


def command(*arguments, stdin=""):
    sys.stdin = io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
    with redirect_stdout(io.StringIO()) as output:
        run(["context", *map(str, arguments), "--json"])
    return json.loads(output.getvalue())


def hook(payload):
    sys.stdin = io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode()), "utf-8")
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as output:
        hooks.run()
    return output.buffer.getvalue().decode()


def killed_at_each_step(desk, *arguments, stdin="", stride=1):
    """Kill the command `stride` steps later each time, in a copy of the project, and yield."""
    original = desk.project
    for step in itertools.count(1, stride):
        study.go_to(desk, original)
        study.copy(desk, f"step-{step}")
        reply = apart(desk, partial(die_at_step, step), partial(command, stdin=stdin), *arguments)
        if reply:
            assert "error" not in reply
            break
        study.assert_nothing_is_torn(desk)
        yield
    print(f"killed at {(step - 1) // stride} steps")
    assert step > 2


def die_at_step(number):
    """`kill -9`, just before that one of the moments at which something lasting happens."""
    steps, execute = iter(range(1, number)), Database._execute

    def step():
        if next(steps, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)

    def counting(database, sql, values):
        if sql == "COMMIT":
            step()
        return execute(database, sql, values)

    Database._execute = counting
    sys.addaudithook(lambda event, _: event in ("os.rename", "os.remove", "os.rmdir") and step())


def fill_disk_at_step(number):
    """From that one of the commits and the writes of a file on, no file may grow."""
    steps = itertools.count(1)
    execute = Database._execute

    def step():
        if next(steps) == number:
            limit_file_size(0)

    def counting(database, sql, values):
        if sql == "COMMIT":
            step()
        return execute(database, sql, values)

    def audit(event, arguments):
        if event == "open" and str(arguments[0]).endswith(".tmp"):
            step()

    Database._execute = counting
    sys.addaudithook(audit)


def limit_file_size(size):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def obey_permissions():
    """Root does so once it has no capabilities. Another user might not reach our Python."""
    if os.geteuid() == 0:
        version_3 = (ctypes.c_uint32 * 2)(0x20080522, 0)
        assert ctypes.CDLL(None).capset(version_3, (ctypes.c_uint32 * 6)()) == 0


def _enter(project, environment, function, arguments):
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(project)
    sys.dont_write_bytecode = True
    function(*arguments)


def _send(sender, limit, function, arguments):
    limit()
    sender.send(function(*arguments))
