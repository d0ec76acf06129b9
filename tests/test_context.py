"""Whether a context's host still runs. scripts/windows runs this file on Windows' Python too."""

import os
import subprocess
import sys
import time

import pytest

from voc_hooks.context import Context
from voc_hooks.processes import listed_pid, seems_alive


@pytest.fixture
def host():
    command = [sys.executable, "-I", "-S", "-c", "print(flush=True); input()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process
        process.kill()


def test_a_host_is_gone_as_soon_as_it_is_killed(host):
    seen_at = time.time()
    assert seems_alive(host.pid, seen_at)
    assert host.poll() is None
    host.kill()
    host.wait()
    assert not seems_alive(host.pid, seen_at)


def test_a_host_that_runs_is_alive_however_long_it_is_silent(host, monkeypatch):
    seen_at = time.time()
    monkeypatch.setattr(time, "time", lambda: seen_at + 3_600)
    assert seems_alive(host.pid, seen_at)


def test_an_id_that_no_process_has_is_gone():
    assert not seems_alive(2**31 - 4, time.time())


@pytest.mark.skipif(os.name != "nt", reason="Only Windows reuses an id within minutes.")
def test_a_later_process_with_the_same_id_is_not_the_host(host):
    assert not seems_alive(host.pid, time.time() - 120)


@pytest.mark.parametrize(("silence", "is_alive"), [(590, True), (610, False)])
def test_a_host_that_gives_no_id_is_gone_after_ten_silent_minutes(silence, is_alive):
    assert seems_alive(None, time.time() - silence) == is_alive


def test_a_host_that_gives_no_id_is_found_in_its_list_of_sessions(tmp_path):
    assert listed_pid("resumed") == ""
    (folder := tmp_path / "config/sessions").mkdir(parents=True)
    (folder / "unreadable.json").mkdir()
    for started, (pid, session) in enumerate(
        [(900, "resumed"), (40, "resumed"), (52, "other")], start=1
    ):
        (path := folder / f"{pid}.json").write_text(
            f'{{"pid":{pid},"sessionId":"{session}"}}', encoding="utf-8"
        )
        os.utime(path, (started, started))
    assert [listed_pid(session) for session in ("resumed", "other", "unlisted")] == ["40", "52", ""]
    assert Context("resumed", "worker").pid == (40 if os.name == "nt" else None)
