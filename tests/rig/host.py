"""The real Claude Code, in a scratch home that shares nothing with the developer's own."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self, TypedDict, TypeVar, Unpack

from tests.rig.gateway import Gateway
from tests.rig.headless import Headless
from tests.rig.terminal import Terminal

REPO = Path(__file__).parents[2]
NOT_SHIPPED = shutil.ignore_patterns(
    ".git", ".venv", "__pycache__", ".*_cache", ".hypothesis", "node_modules"
)
API_KEY = "not-a-real-key"

Session = TypeVar("Session", Headless, Terminal)


class Options(TypedDict, total=False):
    """How a session starts. All but `env` are the host's own flags."""

    model: str
    permission_mode: str
    allowed_tools: Sequence[str]
    plugin_dir: Path
    resume: str
    env: dict[str, str]


def binary() -> Path:
    """The one that VOC_TEST_CLAUDE names, else the one in the Agent SDK's wheel."""
    if chosen := os.environ.get("VOC_TEST_CLAUDE"):
        return Path(chosen).absolute()
    sdk = importlib.util.find_spec("claude_agent_sdk")
    if sdk is None or sdk.origin is None:
        raise FileNotFoundError(
            "No Claude Code to test with: install claude-agent-sdk, or set VOC_TEST_CLAUDE."
        )
    return Path(sdk.origin).parent / "_bundled" / ("claude.exe" if os.name == "nt" else "claude")


def system_variables(home: Path, scratch: Path) -> dict[str, str]:
    if os.name != "nt":
        folders = [str(Path(sys.executable).parent), "/usr/bin", "/bin", "/usr/sbin", "/sbin"]
        return {
            "HOME": str(home),
            "PATH": os.pathsep.join(folders),
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
        }
    ours = {
        "USERPROFILE": home,
        "APPDATA": home / "AppData/Roaming",
        "LOCALAPPDATA": home / "AppData/Local",
    }
    ours |= {"TEMP": scratch, "TMP": scratch}
    kept = (
        "PATH",
        "PATHEXT",
        "COMSPEC",
        "OS",
        "SYSTEMDRIVE",
        "SYSTEMROOT",
        "WINDIR",
        "PROCESSOR_ARCHITECTURE",
    )
    return {name: str(folder) for name, folder in ours.items()} | {
        name: os.environ[name] for name in kept
    }


class Host:
    """Keeps everything under `root`.

    Leaving its `with` block ends every session that it started.
    """

    def __init__(self, root: Path, gateway: Gateway) -> None:
        self.home = root.resolve() / "用户 home"
        self.config = self.home / "配置 claude"
        self.project = self.home / "项目 project"
        scratch = root.resolve() / "tmp"
        for folder in (self.config, self.project, scratch):
            folder.mkdir(parents=True, exist_ok=True)
        self.env = system_variables(self.home, scratch) | {
            "TMPDIR": str(scratch),
            "CLAUDE_CODE_TMPDIR": str(scratch),
            "CLAUDE_CONFIG_DIR": str(self.config),
            "ANTHROPIC_API_KEY": API_KEY,
            "ANTHROPIC_BASE_URL": gateway.url,
            "DISABLE_AUTOUPDATER": "1",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
            # Its requests would use up the main script's steps.
            "CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION": "false",
            "CLAUDE_CODE_MAX_RETRIES": "1",  # By default a 5xx is retried for minutes.
            "VOC_PYTHON": sys.executable,
        }
        self._sessions = ExitStack()
        self._answer_dialogs()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sessions.close()

    def plugin(self, *arguments: str | Path) -> str:
        """Run `claude plugin ...`, which must succeed, and return what it printed."""
        command = [binary(), "plugin", *arguments]
        done = subprocess.run(
            command,
            cwd=self.project,
            env=self.env,
            input="",
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        if done.returncode:
            raise RuntimeError(f"claude plugin {arguments[0]} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def install(self, plugin: str = "voc@voc-hooks", source: Path = REPO) -> Path:
        """Install from a clean copy of a marketplace folder, and return the copy."""
        # The host escapes a space in an MCP server's path with a caret, which Wine 10's cmd does
        # not understand.
        markets = self.home.parent / "市场" if os.name == "nt" else self.home / "市场 marketplaces"
        copy = markets / plugin.partition("@")[2]
        shutil.copytree(source, copy, ignore=NOT_SHIPPED)
        self.plugin("marketplace", "add", copy)
        self.plugin("install", plugin)
        return copy

    def crashes(self) -> str:
        """What the plugin has logged of its crashes."""
        logs = self.config.rglob("errors.log")
        return "".join(log.read_text(encoding="utf-8") for log in logs)

    def headless(self, **options: Unpack[Options]) -> Headless:
        return self._start(Headless, options)

    def terminal(self, **options: Unpack[Options]) -> Terminal:
        return self._start(Terminal, options)

    def _start(self, kind: type[Session], options: Options) -> Session:
        flags: dict[str, object] = {
            "--model": options.get("model"),
            "--permission-mode": options.get("permission_mode", "default"),
            "--allowedTools": ",".join(options.get("allowed_tools", ())),
            "--plugin-dir": options.get("plugin_dir"),
            "--resume": options.get("resume"),
        }
        command = [str(binary()), *(f"{flag}={value}" for flag, value in flags.items() if value)]
        session = kind(command, self.project, self.env | options.get("env", {}))
        self._sessions.callback(session.close)
        return session

    def _answer_dialogs(self) -> None:
        """Record the answers that a first start in the terminal would ask for."""
        answers = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [API_KEY], "rejected": []},
            "projects": {str(self.project): {"hasTrustDialogAccepted": True}},
        }
        (self.config / ".claude.json").write_text(json.dumps(answers), encoding="utf-8")
