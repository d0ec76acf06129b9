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
    """Whether the limit is right and leaves room to work, and whether the host knows it."""
    if meters_fault(setup.data):
        yield skipped()
        return
    with copy_of_meters() as meters:
        gauge = _latest_gauge(setup, meters)
        lesson = meters.lesson(gauge.gateway, gauge.model)
    limit = find_limit(setup.settings.limit, lesson, gauge)
    budget = Budget(limit, setup.settings, fixed=gauge.size.fixed)
    real_limit = limit.tokens
    fresh = Use(0, fixed=gauge.size.fixed)
    figures = budget.no_room_details(fresh, setup.language)
    if lesson and lesson.source == "stated" and is_current(lesson) and lesson.tokens < real_limit:
        real_limit = lesson.tokens
        yield fault("doctor.limit_too_high", stated=real_limit, **figures)
    elif budget.leaves_no_room(fresh):
        yield fault("doctor.no_room", **figures)
    elif gauge.gateway and (limit.is_guess or limit.source == "assumed"):
        yield warning("doctor.limit_unsure", gateway=gauge.gateway, **figures)
    else:
        yield ok("doctor.limit", **figures)
    # A setting refuses reads for good, so one stray error must not become one.
    is_from_one_error = limit.is_guess and lesson is not None and lesson.source == "guessed"
    believed = _believed_window(setup, gauge)
    if limit.source != "assumed" and not is_from_one_error and believed > real_limit:
        yield _window_warning(gauge, believed, real_limit)


def _latest_gauge(setup: Setup, meters: MeterStore) -> Gauge:
    """The gauge of this session, project or machine, or else what a first session would find."""
    known = meters.gauge(setup.session or "") or meters.latest_gauge(setup.project.root)
    if not known:
        transcript = latest_transcript()
        if transcript:
            known = meters.gauge(transcript.stem)
    if known:
        return known
    gateway = current_gateway()
    model = os.environ.get("ANTHROPIC_MODEL") or str(setup.host_setting("model") or "")
    window = _UNKNOWN_MODEL if gateway else 0
    return Gauge(gateway=gateway, model=model, host_window=window, fixed=0, is_on_trial=False)


def _believed_window(setup: Setup, gauge: Gauge) -> int:
    """The size at which the next session would compact."""
    if not gauge.host_window:  # 2.1.150 neither tells its window nor takes one.
        return 0
    window = gauge.host_window
    if _takes_a_window(gauge):
        window = _number(os.environ.get(WINDOW)) or window
    compaction = _number(os.environ.get(COMPACTION))
    compaction = compaction or _number(setup.host_setting("autoCompactWindow"))
    if compaction:
        return min(window, compaction)
    return window


def _takes_a_window(gauge: Gauge) -> bool:
    """Whether the host lets the window of this model be set.

    2.1.358 does not for Claude's models, its default among them. Only their compaction can move.
    """
    if not gauge.model:
        return False
    return not any(name in gauge.model.lower() for name in ("claude", "opus", "sonnet", "haiku"))


def _window_warning(gauge: Gauge, believed: int, real_limit: int) -> Result:
    """The warning that the host believes in too large a window, with its repair."""
    variables = {WINDOW: str(real_limit)}
    if not _takes_a_window(gauge):
        variables[COMPACTION] = str(real_limit)
    shown = ", ".join(f"{name}={value}" for name, value in variables.items())
    details = {
        "believed": believed,
        "limit": real_limit,
        "variables": shown,
        "path": user_settings(),
    }
    return warning("doctor.window", partial(_add_to_settings, variables), **details)


def _add_to_settings(variables: dict[str, str]) -> None:
    """Add variables to the user's settings.

    The file may be a link into their dotfiles, and may hold keys that only they can read.
    """
    path = user_settings().resolve()
    settings = parse_object(path) if path.exists() else {}
    env = settings.setdefault("env", {})
    if not isinstance(env, dict):
        raise ValueError(f"{path}: env is not a JSON object")
    env.update(variables)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as private:
        draft = Path(private, path.name)
        text = json.dumps(settings, ensure_ascii=False, indent=2) + "\n"
        draft.write_bytes(text.encode(errors="backslashreplace"))
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def _number(value: object) -> int:
    return int(str(value)) if str(value).isdecimal() else 0
