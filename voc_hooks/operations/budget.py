"""Show how full a context is, what it is held to, and what fills it."""

import os
from collections import Counter
from dataclasses import dataclass
from typing import Any

from voc_hooks.budget.describing import size_in_words
from voc_hooks.budget.levels import LEVEL_NAMES, MAX_BYTES, Budget, Use
from voc_hooks.budget.metering import Metering
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.store.database import Rehearsal
from voc_hooks.store.gauges import Gauge
from voc_hooks.store.meters import MeterEntry, MeterStore
from voc_hooks.task import situation
from voc_hooks.wording import clip

_LARGEST_ITEMS = 5
_LOOK = "look"  # The context under which a transcript is read afresh.


@dataclass
class _Fullness:
    use: Use
    held_to: Budget
    is_estimate: bool
    entries: list[MeterEntry]


def budget(caller: Caller, transcript: str | None = None, *, forget: bool = False) -> Reply:
    """Describe the caller's context, the project's latest one, or that of a transcript."""
    path = None
    if transcript is not None:
        path = os.path.abspath(caller.resolve(transcript))
        if not os.path.isfile(path):
            raise VocError("workflow.missing_file", path=transcript)
    caller.find_task()
    known = _known_gauge(caller, path)
    forgotten = _forget(caller, known) if forget else None
    fullness = _read_afresh(caller, known, path)
    if known and not path:
        _take_live_figures(caller, known, fullness)
    data = _figures(caller, fullness)
    return Reply(paragraphs(forgotten, *_sentences(caller, fullness, data)), data)


def statusline(caller: Caller, status: dict[str, Any]) -> Reply:
    """One line on the task and the context. `status` is what the host gives such a command."""
    parts = _task_parts(caller) + _context_parts(caller, status)
    line = " · ".join(parts)
    return Reply(line, {"line": line})


def _task_parts(caller: Caller) -> list[str]:
    task = caller.find_task()
    if task is None:
        return ["voc"]
    completed, total = task.progress()
    parts = [f"voc {completed}/{total}"]
    unit = situation.current_unit(task)
    if unit:
        parts.append(clip(unit.id, 24))
    return parts


def _context_parts(caller: Caller, status: dict[str, Any]) -> list[str]:
    """The status line's words on how full the context is, and the level that it has reached."""
    context = str(status.get("session_id") or "")
    if not context:
        known = _known_gauge(caller, None)
        if known is None:
            return []
        context = known.context
    facts = {}
    if status.get("transcript_path"):
        facts["transcript"] = str(status["transcript_path"])
    with Metering(caller.meters, context, caller.settings, **facts) as metering:
        held_to = metering.budget()
        use = metering.meter.use()
    mark = "≈" if metering.gauge.size.estimated else ""
    parts = [f"{mark}{held_to.share(use):.0%} ({use.tokens // 1000}k/{held_to.tokens // 1000}k)"]
    level = held_to.level(use)
    if level:
        parts.append(caller.say(f"budget.bar_{LEVEL_NAMES[level]}"))
    return parts


def _read_afresh(caller: Caller, known: Gauge | None, path: str | None) -> _Fullness:
    """Read the whole transcript, which shows what fills the context. Nothing is stored."""
    facts: dict[str, object] = {}
    if known:
        facts["transcript"] = known.transcript
        facts["gateway"] = known.gateway
        facts["model"] = known.model
        facts["host_window"] = known.host_window
        facts["switched_at"] = known.switched_at  # What went through before it disproves no limit.
    if path:
        facts["transcript"] = path
    with Rehearsal():
        store = MeterStore()
        metering = Metering(store, _LOOK, caller.settings, **facts)
        metering.read_from_start()
        with metering:
            use = metering.meter.use() if facts.get("transcript") else Use(0)
            is_estimate = bool(metering.gauge.size.estimated)
            return _Fullness(use, metering.budget(), is_estimate, store.entries(_LOOK))


def _take_live_figures(caller: Caller, known: Gauge, fullness: _Fullness) -> None:
    """Take the totals of the context's hooks, which know of results that the transcript lacks."""
    with Metering(caller.meters, known.context, caller.settings) as live:
        use = live.meter.use()
        fullness.held_to = live.budget()
    fullness.is_estimate = bool(live.gauge.size.estimated)
    fullness.use.tokens = use.tokens
    fullness.use.images = use.images
    fullness.use.bytes = use.bytes


def _known_gauge(caller: Caller, transcript: str | None) -> Gauge | None:
    """The gauge of a transcript, or else the caller's own, or else the project's latest."""
    if transcript:
        return caller.meters.gauge_of(transcript)
    own = caller.meters.gauge(caller.context.key) if caller.context else None
    return own or caller.meters.latest_gauge(caller.project.root)


def _forget(caller: Caller, known: Gauge | None) -> str:
    """Drop what was learned of the session's gateway, or of all where there is no session."""
    with caller.meters as meters:
        lessons = meters.lessons()
        if known:
            lessons = [lesson for lesson in lessons if lesson.gateway == known.gateway]
        for lesson in lessons:
            meters.forget(lesson)
    return caller.say("budget.forgotten" if lessons else "budget.nothing_learned")


def _figures(caller: Caller, fullness: _Fullness) -> dict[str, Any]:
    use = fullness.use
    held_to = fullness.held_to
    largest = sorted(fullness.entries, key=lambda entry: -entry.tokens)[:_LARGEST_ITEMS]
    return {
        "usedTokens": use.tokens,
        "budgetTokens": held_to.tokens,
        "limitTokens": held_to.limit.tokens,
        "limitSource": held_to.limit.source,
        "limitIsGuess": held_to.limit.is_guess,
        "level": LEVEL_NAMES[held_to.level(use)],
        "levelMeasure": held_to.fullest(use),
        "usedBytes": use.request_bytes,
        "limitBytes": held_to.bytes,
        "takesImages": held_to.takes_images,
        "breakdown": _breakdown(use, fullness.entries),
        "largestItems": [
            {"item": _label(caller, entry), "tokens": entry.tokens} for entry in largest
        ],
        "estimated": fullness.is_estimate,
    }


def _breakdown(use: Use, entries: list[MeterEntry]) -> dict[str, int]:
    """The tokens by what they hold. The conversation is what the other parts leave."""
    tokens: Counter[str] = Counter()
    for entry in entries:
        tokens[entry.kind] += entry.tokens
    work = use.tokens - use.fixed
    # The entries are estimates, and must not add up to more than the API's figure.
    scale = min(1, work / max(1, tokens.total()))
    results = {
        "text": int(tokens["text"] * scale),
        "images": int(tokens["image"] * scale),
        "otherTools": int(tokens["tool"] * scale),
    }
    return {"fixedPrompt": use.fixed, "conversation": work - sum(results.values()), **results}


def _label(caller: Caller, entry: MeterEntry) -> str:
    return caller.project.relative(entry.label) if os.path.isabs(entry.label) else entry.label


def _sentences(caller: Caller, fullness: _Fullness, data: dict[str, Any]) -> list[str]:
    limits = _limit_lines(caller, fullness.held_to)
    if not fullness.use.tokens:
        return [caller.say("budget.no_session"), *limits]
    lines = [_use_line(caller, fullness.use, fullness.held_to), *limits]
    if fullness.is_estimate:
        lines.append(caller.say("budget.estimated"))
    for name, tokens in data["breakdown"].items():
        part = caller.say(f"budget.part_{name}")
        lines.append(f"{tokens:>9,}  {part}")
    if data["largestItems"]:
        lines.append(caller.say("budget.largest"))
    for item in data["largestItems"]:
        lines.append(f"{item['tokens']:>9,}  {item['item']}")
    return lines


def _use_line(caller: Caller, use: Use, held_to: Budget) -> str:
    key = "budget.use" if held_to.fullest(use) == "tokens" else "budget.use_in_attachments"
    return caller.say(
        key,
        used=use.tokens,
        percent=round(100 * use.tokens / held_to.tokens),
        size=size_in_words(held_to, use, caller.language),
        level=caller.say(f"budget.level_{LEVEL_NAMES[held_to.level(use)]}"),
    )


def _limit_lines(caller: Caller, held_to: Budget) -> list[str]:
    source = held_to.source(caller.language)
    limit = held_to.limit.tokens
    lines = [caller.say("budget.limit", budget=held_to.tokens, limit=limit, source=source)]
    for fault in caller.settings.faults:
        lines.append(caller.say("workflow.bad_setting", fault=fault))
    if held_to.bytes != MAX_BYTES:
        lines.append(caller.say("budget.bytes", most=held_to.bytes / 1e6))
    if not held_to.takes_images:
        lines.append(caller.say("budget.no_images"))
    return lines
