"""The limit, and whether the host knows it."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from voc_hooks.budget.levels import Budget, Use
from voc_hooks.budget.limits import current_gateway, find_limit, is_current
from voc_hooks.doctor.databases import copy_of_meters, meters_fault
from voc_hooks.doctor.hooks import latest_transcript
from voc_hooks.doctor.result import Result, fault, ok, skipped, warning
from voc_hooks.doctor.setup import Setup, parse_object, user_settings
from voc_hooks.store.gauges import Gauge
from voc_hooks.store.meters import MeterStore

WINDOW = "CLAUDE_CODE_MAX_CONTEXT_TOKENS"
COMPACTION = "CLAUDE_CODE_AUTO_COMPACT_WINDOW"
_UNKNOWN_MODEL = 1_000_000  # What 2.1.358 believes of a model behind a gateway.


def check_limit(setup: Setup) -> Iterator[Result]:
    if meters_fault(setup.data):
        yield skipped()
        return
    with copy_of_meters() as meters:
        gauge = _latest_gauge(setup, meters)
        lesson = meters.lesson(gauge.gateway, gauge.model)
    limit = find_limit(setup.settings.limit, lesson, gauge)
    budget, real = Budget(limit, setup.settings, fixed=gauge.size.fixed), limit.tokens
    fresh = Use(0, fixed=gauge.size.fixed)
    figures = budget.no_room_details(fresh, setup.language)
    if lesson and lesson.source == "stated" and is_current(lesson) and lesson.tokens < real:
        real = lesson.tokens
        yield fault("doctor.limit_too_high", stated=real, **figures)
    elif budget.leaves_no_room(fresh):
        yield fault("doctor.no_room", **figures)
    elif gauge.gateway and (limit.is_guess or limit.source == "assumed"):
        yield warning("doctor.limit_unsure", gateway=gauge.gateway, **figures)
    else:
        yield ok("doctor.limit", **figures)
    # A setting refuses reads for good, so one stray error must not become one.
    is_from_one_error = limit.is_guess and lesson is not None and lesson.source == "guessed"
    believed = _believed_window(setup, gauge)
    if limit.source != "assumed" and not is_from_one_error and believed > real:
        yield _offer(gauge, believed, real)


def _latest_gauge(setup: Setup, meters: MeterStore) -> Gauge:
    """Of this session, this project or this machine; before any session, what the first would find."""
    known = meters.gauge(setup.session or "") or meters.latest_gauge(setup.project.root)
    if not known and (transcript := latest_transcript()):
        known = meters.gauge(transcript.stem)
    gateway, model = (
        current_gateway(),
        os.environ.get("ANTHROPIC_MODEL") or str(setup.host_setting("model") or ""),
    )
    if known:
        return known
    window = _UNKNOWN_MODEL if gateway else 0
    return Gauge(gateway=gateway, model=model, host_window=window, fixed=0, is_on_trial=False)


def _believed_window(setup: Setup, gauge: Gauge) -> int:
    """Where the next session would compact. It is 0 on 2.1.150, which neither tells its window nor takes one."""
    told = _number(os.environ.get(WINDOW)) if _takes_a_window(gauge) else 0
    compaction = _number(os.environ.get(COMPACTION)) or _number(
        setup.host_setting("autoCompactWindow")
    )
    return min(filter(None, [told or gauge.host_window, compaction])) if gauge.host_window else 0


def _takes_a_window(gauge: Gauge) -> bool:
    """2.1.358 ignores the variable for Claude's models, its default among them, but lets their compaction be moved."""
    return bool(gauge.model) and not any(
        name in gauge.model.lower() for name in ("claude", "opus", "sonnet", "haiku")
    )


def _offer(gauge: Gauge, believed: int, real: int) -> Result:
    variables = dict.fromkeys(
        [WINDOW] if _takes_a_window(gauge) else [WINDOW, COMPACTION], str(real)
    )
    shown = ", ".join(f"{name}={value}" for name, value in variables.items())
    details = {"believed": believed, "limit": real, "variables": shown, "path": user_settings()}
    return warning("doctor.window", partial(_add_to_settings, variables), **details)


def _add_to_settings(variables: dict[str, str]) -> None:
    """The file may be a link into the user's dotfiles, and may hold keys that only they can read."""
    path = user_settings().resolve()
    settings = parse_object(path) if path.exists() else {}
    if not isinstance(env := settings.setdefault("env", {}), dict):
        raise ValueError(f"{path}: env is not a JSON object")
    env.update(variables)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as private:
        draft = Path(private, path.name)
        draft.write_bytes(
            f"{json.dumps(settings, ensure_ascii=False, indent=2)}\n".encode(
                errors="backslashreplace"
            )
        )
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def _number(value: object) -> int:
    return int(str(value)) if str(value).isdecimal() else 0
