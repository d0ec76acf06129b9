"""What a check found."""

from collections.abc import Callable
from dataclasses import dataclass, field

from voc_hooks.errors import VocError
from voc_hooks.messages import say
from voc_hooks.redaction import redact

OK = "ok"
SKIPPED = "skipped"
FIXED = "fixed"
WARNING = "warning"
FAULT = "fault"


@dataclass(frozen=True)
class Result:
    """One finding of a check.

    `key` names its message. A problem also has the message `key_fix`, and one that `--fix` can
    repair has `key_fixed`.
    """

    status: str
    key: str
    details: dict[str, object] = field(default_factory=dict)
    repair: Callable[[], object] | None = None

    @property
    def code(self) -> str:
        return self.key.partition(".")[2]

    def message(self, language: str) -> str:
        return self._say(language, f"{self.key}_fixed" if self.status == FIXED else self.key)

    def fix(self, language: str) -> str | None:
        """What the user can do about a warning or a fault, in words."""
        return self._say(language, f"{self.key}_fix") if self.status in (WARNING, FAULT) else None

    def _say(self, language: str, key: str) -> str:
        values = {name: _in_words(value, language) for name, value in self.details.items()}
        return redact(say(language, key, **values))


def ok(key: str, /, **details: object) -> Result:
    return Result(OK, key, details)


def skipped() -> Result:
    return Result(SKIPPED, "doctor.skipped")


def warning(key: str, repair: Callable[[], object] | None = None, /, **details: object) -> Result:
    return Result(WARNING, key, details, repair)


def fault(key: str, repair: Callable[[], object] | None = None, /, **details: object) -> Result:
    return Result(FAULT, key, details, repair)


def _in_words(value: object, language: str) -> object:
    return value.message(language) if isinstance(value, VocError) else value
