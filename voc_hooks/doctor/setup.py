"""The user's set-up, as a new session of the host would see it from this folder."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from voc_hooks import host_settings, locations
from voc_hooks.budget.limits import CLOUD_VARIABLES
from voc_hooks.launch import host
from voc_hooks.messages import LANGUAGES, default_language
from voc_hooks.operations.caller import load_plugin_options
from voc_hooks.settings import Settings
from voc_hooks.task.project import STATE_JSON, Project

_SHAPE_THE_BUDGET = (
    "VOC_",
    "ANTHROPIC_BASE_URL",
    "ANTHROPIC_MODEL",
    "CLAUDE_CODE_MAX_",
    "CLAUDE_CODE_AUTO_COMPACT_",
    *CLOUD_VARIABLES.keys(),
    *CLOUD_VARIABLES.values(),
)
# The host takes these from a project only once the user trusts it.
_NEED_TRUST = ("VOC_PYTHON", "VOC_DATA")


class Setup:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.settings = Settings(project.root)
        self.data = Path(locations.data_dir()).absolute()
        self.root = host.plugin_root()
        self.session = os.environ.get("CLAUDE_CODE_SESSION_ID")

    @property
    def language(self) -> str:
        if self.settings.language:
            return self.settings.language
        of_task = read_object(Path(self.project.path(STATE_JSON))).get("language")
        return str(of_task) if of_task in LANGUAGES else default_language()

    def host_setting(self, *names: str) -> Any:
        """The value at this path of names, from the file that wins."""
        values = [dig(settings, *names) for settings in host_settings.every_file(self.project.root)]
        return next((value for value in reversed(values) if value is not None), None)

    def host_files(self) -> list[Path]:
        """The settings files that the user may edit, the one that wins last."""
        of_project = map(Path, host_settings.project_files(self.project.root))
        return list(dict.fromkeys([user_settings(), *of_project]))


@contextmanager
def as_in_a_session(project: Project) -> Iterator[Setup]:
    """For a while, set the variables that a session's hooks have and a terminal lacks."""
    before = dict(os.environ)
    try:
        os.environ.update(_variables(read_object(user_settings())))
        for settings in host_settings.every_file(project.root):
            for name, text in _variables(settings).items():
                if name not in _NEED_TRUST:
                    os.environ[name] = text
        load_plugin_options()
        yield Setup(project)
    finally:
        os.environ.clear()
        os.environ.update(before)


def user_settings() -> Path:
    return Path(host_settings.user_file()).absolute()


def parse_object(path: Path) -> dict[str, Any]:
    """The JSON object in a file. Raises OSError or ValueError."""
    document = json.loads(path.read_bytes().strip() or b"{}")
    if not isinstance(document, dict):
        raise ValueError("not a JSON object")
    return document


def read_object(path: Path) -> dict[str, Any]:
    """The JSON object in a file, or an empty one if there is none."""
    try:
        return parse_object(path)
    except (OSError, ValueError):
        return {}


def dig(value: Any, *names: str) -> Any:
    """The value at this path of names in nested objects, or None."""
    for name in names:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _variables(settings: dict[str, Any]) -> dict[str, str]:
    """The variables in a settings file's `env` that bear on the plugin and its budget."""
    listed = settings.get("env")
    pairs = listed.items() if isinstance(listed, dict) else ()
    return {name: str(value) for name, value in pairs if name.startswith(_SHAPE_THE_BUDGET)}
