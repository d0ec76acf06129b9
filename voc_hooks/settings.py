"""The settings: from the environment, else the project's file, else the plugin's options."""

from __future__ import annotations

import os

from voc_hooks import fastjson
from voc_hooks.locations import data_dir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Value = TypeVar("Value")

FILE = ".claude/voc-context.json"
OPTION_PREFIX = "CLAUDE_PLUGIN_OPTION_"

_SCALES = {"k": 1_000, "万": 10_000, "m": 1_000_000}


class Settings:
    """A value that makes no sense is passed over for the next source, and listed in `faults`."""

    def __init__(self, project: str) -> None:
        self.faults: list[str] = []
        self._saved = self._read_file(os.path.join(project, FILE))
        self.limit = self._get("CONTEXT_LIMIT", _tokens) or _host_limit()
        self.mode = self._get("MODE", _mode) or "enforce"
        self.language = self._get("LANG", _language)
        self.working_window = self._get("WORKING_WINDOW", _tokens) or 200_000
        self.reserve = self._get("RESERVE", _count)
        self.levels = self._get("LEVELS", _levels) or (0.7, 0.8, 0.9)
        self.worker_tokens = self._get("WORKER_TOKENS", _tokens) or 12_000
        self.images = self._get("IMAGES", _switch)  # None leaves it to what is learned.
        self.rollover = self._get("ROLLOVER", _switch) or False
        self.notify = self._get("NOTIFY", _switch) or False

    def _get(self, name: str, parse: Callable[[str], Value]) -> Value | None:
        sources = {
            f"VOC_{name}": os.environ.get(f"VOC_{name}"),
            f"{FILE} {name.lower()}": self._saved.get(_plain_name(name)),
            name.lower(): os.environ.get(OPTION_PREFIX + name),
        }
        for source, value in sources.items():
            if value not in (None, ""):
                try:
                    return parse(str(value).strip().lower())
                except (ValueError, OverflowError):
                    self.faults.append(f"{source}: {value}")
        return None

    def _read_file(self, path: str) -> dict[str, object]:
        try:
            with open(path, "rb") as file:
                saved = fastjson.loads(file.read())
            return {_plain_name(name): value for name, value in saved.items()}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError, AttributeError) as error:
            self.faults.append(f"{FILE}: {error}")
            return {}


def options_path() -> str:
    """Where SessionStart leaves the plugin's options for commands, which the host gives none."""
    return os.path.join(data_dir(), "options.json")


def _plain_name(name: str) -> str:
    """Make `contextLimit`, `context_limit` and `VOC_CONTEXT_LIMIT` the same name."""
    return name.lower().removeprefix("voc_").replace("_", "")


def _host_limit() -> int | None:
    value = os.environ.get("CLAUDE_CODE_MAX_CONTEXT_TOKENS", "")
    if value.isdecimal() and int(value) > 0:
        return int(value)
    return None


def _count(text: str) -> int:
    """Parse a number such as "272,000", "272k" or "27.2万"."""
    digits = text.replace(",", "")
    scale = 1
    if digits[-1:] in _SCALES:
        scale = _SCALES[digits[-1]]
        digits = digits[:-1]
    count = round(float(digits) * scale)
    if count < 0:
        raise ValueError(text)
    return count


def _tokens(text: str) -> int:
    tokens = _count(text)
    if tokens < 1_000:
        raise ValueError(text)
    return tokens


def _mode(text: str) -> str:
    return _one_of(text, ("enforce", "warn", "off"))


def _language(text: str) -> str:
    from voc_hooks.messages import LANGUAGES

    return _one_of(text[:2], LANGUAGES)


def _switch(text: str) -> bool:
    return _one_of(text, ("on", "true", "1", "off", "false", "0")) in ("on", "true", "1")


def _one_of(text: str, choices: tuple[str, ...]) -> str:
    if text not in choices:
        raise ValueError(text)
    return text


def _share(text: str) -> float:
    number = float(text.strip(" %'"))
    return number / 100 if number > 1 else number


def _levels(text: str) -> tuple[float, float, float]:
    """Parse three shares, such as "70,80,90" or a JSON list of 0.7, 0.8 and 0.9."""
    notice, handoff, stop = map(_share, text.strip("[]").split(","))
    if not 0 < notice <= handoff <= stop <= 1:
        raise ValueError(text)
    return notice, handoff, stop
