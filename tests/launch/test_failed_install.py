"""A failed install of the libraries builds nothing, and names its cause."""

import http.server
import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import tarfile
import threading

import pytest

from tests.launch.machine import PYTHON, answer, write_script
from voc_hooks.errors import VocError
from voc_hooks.launch import download, platforms
from voc_hooks.launch.diagnosis import diagnose
from voc_hooks.launch.platforms import Platform

LINUX = Platform("3.15", "glibc", "2.36", "x86_64")
ARM_WINDOWS = Platform("3.15", "Windows", "", "arm64")
NO_MATCH = "ERROR: No matching distribution found for tiktoken==0.14.0\n"
ROOM = 10**10


@pytest.mark.parametrize(
    ("platform", "cause"),
    [
        (LINUX, "index_lacks"),
        (Platform("3.11", "Windows", "", "amd64"), "index_lacks"),
        (Platform("3.13", "macOS", "13.7.1", "x86_64"), "index_lacks"),
        (Platform("3.13", "macOS", "", "arm64"), "index_lacks"),
        (ARM_WINDOWS, "no_wheel_windows"),
        (Platform("3.16", "Windows", "", "win32"), "no_wheel_windows"),
        (Platform("3.16", "Windows", "", "amd64"), "no_wheel_python"),
        (Platform("3.14t", "glibc", "2.28", "aarch64"), "no_wheel_python"),
        (Platform("3.13", "macOS", "12.7", "x86_64"), "no_wheel_system"),
        (Platform("3.16", "glibc", "2.9", "x86_64"), "no_wheel_system"),
        (Platform("3.13", "musl", "1.2", "x86_64"), "no_wheel_system"),
        (Platform("3.13", "glibc", "2.36", "armv7l"), "no_wheel_system"),
    ],
)
def test_the_platform_tells_a_missing_wheel_from_a_stale_mirror(platform, cause):
    assert diagnose(NO_MATCH, platform, ROOM).cause == cause


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("ERROR: Could not install packages due to an OSError: [Errno 28] 设备上没有空间", "disk"),
        (
            "error: Failed to download `lxml`\n  cause: No space left on device (os error 28)",
            "disk",
        ),
        (
            "ERROR: Could not install packages due to an OSError: [Errno 13] denied: "
            "'connection.py'",
            "permission",
        ),
        (
            "error: Failed to initialize cache\n  cause: Read-only file system (os error 30)",
            "permission",
        ),
        (
            "error: Failed to download `lxml`\n  cause: Permission denied (os error 13)",
            "permission",
        ),
        (
            "error: Failed to fetch: x\n  cause: tcp connect error\n"
            "  cause: Permission denied (os error 13)",
            "network",
        ),
        (
            "error: Failed to fetch: x\n  cause: invalid peer certificate: UnknownIssuer",
            "certificate",
        ),
        (
            f"Could not fetch URL x: [SSL: CERTIFICATE_VERIFY_FAILED] - skipping\n{NO_MATCH}",
            "certificate",
        ),
        (
            f"Could not fetch URL x: connection error: no such host - skipping\n{NO_MATCH}",
            "network",
        ),
        ("ReadTimeoutError: HTTPSConnectionPool(host='x', port=443): Read timed out.", "network"),
        (
            f"WARNING: Retrying after connection broken by 'NewConnectionError'\n{NO_MATCH}",
            "no_wheel_windows",
        ),
        (
            f"Could not fetch URL x: 404 Client Error: Not Found - skipping\n{NO_MATCH}",
            "no_wheel_windows",
        ),
        ("error: Failed to parse `uv.toml`", "unknown"),
        ("", "unknown"),
    ],
)
def test_the_cause_is_read_from_what_the_installer_said(output, cause):
    assert diagnose(output, ARM_WINDOWS, ROOM).cause == cause


def test_a_full_disk_is_the_cause_when_the_installer_gives_none():
    assert (
        diagnose("Error: Command 'ensurepip' returned non-zero exit status 1.", LINUX, 4096).cause
        == "disk"
    )


class Index(http.server.BaseHTTPRequestHandler):
    """The first part of the path says how it behaves."""

    def do_GET(self):
        behaviour = self.path.split("/")[1]
        if behaviour == "hangs-up":
            return
        body = (
            self.server.source
            if self.path.endswith(".gz")
            else b'<a href="tiny-1.tar.gz">tiny-1.tar.gz</a>'
        )
        self.send_response(int(behaviour))
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def index(machine):
    """It has only the source of `tiny`, whose build leaves a mark."""
    files = {
        "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "backend"\n'
        'backend-path = ["."]',
        "backend.py": f"open({str(machine.home / 'built')!r}, 'w')",
    }
    source = io.BytesIO()
    with tarfile.open(fileobj=source, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"tiny-1/{name}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Index) as server:
        server.source = source.getvalue()
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("installer", ["pip", "uv"])
@pytest.mark.parametrize(
    ("behaviour", "words"),
    [
        ("200", "lacks a version"),
        ("403", "with an error"),
        ("503", "with an error"),
        ("hangs-up", "not be reached"),
    ],
)
def test_a_real_installer_builds_nothing_and_its_failure_is_named(
    machine, index, installer, behaviour, words
):
    if installer == "pip":
        env = {
            "PIP_INDEX_URL": f"{index}/{behaviour}",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_RETRIES": "0",
        }
        env["PIP_NO_BINARY"] = "tiny"  # Not even when the user's own settings ask for it.
    elif uv := shutil.which("uv"):
        write_script(machine.bin / "uv", f'exec "{uv}" --no-config "$@"')
        env = {"UV_DEFAULT_INDEX": f"{index}/{behaviour}", "UV_HTTP_RETRIES": "0"}
    else:
        pytest.skip("uv is not installed")
    refusal = json.loads(machine.voc("--json", **env).stdout)
    assert not (machine.home / "built").exists()
    assert refusal["error"]["code"] == "download_failed"
    cause, _, evidence = refusal["assistantMessage"].partition("The installer said: ")
    assert words in cause and ("tiny" in evidence or behaviour in evidence)


@pytest.fixture
def refusal(machine, monkeypatch):
    def run(installer, language="en"):
        machine.fake_uv(installer)
        with monkeypatch.context() as patch, pytest.raises(VocError) as refused:
            patch.setattr(os, "environ", machine.env | {"UV_INDEX": "unused"})
            download.download("requirements.txt", str(machine.data / "libraries/pins"), language)
        return refused.value.message(language)

    return run


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("platform", "advice"),
    [(ARM_WINDOWS, "(64-bit)"), (Platform("3.16", "macOS", "26.1", "arm64"), "3.15")],
)
def test_the_way_out_of_a_missing_wheel_changes_the_plugins_python(
    machine, refusal, monkeypatch, language, platform, advice
):
    monkeypatch.setattr(platforms, "current", lambda: platform)
    message = refusal(f"echo '{NO_MATCH}'; exit 1", language)
    assert (
        all(part in message for part in (str(platform), advice, "tiktoken"))
        and "PIP_INDEX_URL" not in message
    )

    subprocess.run(
        [sys.executable, "-m", "venv", "--without-pip", machine.data / "python"], check=True
    )
    wrong = write_script(machine.data / "python/Scripts/python", "exit 0")
    _, *arguments = shlex.split(next(line for line in message.splitlines() if "switch.py" in line))
    assert "now uses" in machine.run([PYTHON, *arguments]).stdout
    assert wrong.samefile(PYTHON)
    machine.fake_uv()
    assert answer(machine.voc())["python"] == str(wrong)


def test_an_installer_that_never_ends_is_stopped(machine, refusal, monkeypatch):
    monkeypatch.setattr(download, "PATIENCE", 1)
    assert "was not done after" in refusal("exec sleep 60")
    assert not list(machine.data.glob("libraries/p*"))
