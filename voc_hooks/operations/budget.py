"""Show how full a context is, what it is held to, and what fills it."""

import os
from collections import Counter
from typing import Any

from voc_hooks.budget.levels import LEVEL_NAMES, MAX_BYTES, Budget, Use
from voc_hooks.budget.metering import Metering
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.store.database import Rehearsal
from voc_hooks.store.meters import Entry, Gauge, MeterStore
from voc_hooks.task import situation
from voc_hooks.wording import clip

_LARGEST_ITEMS = 5
_LOOK = "look"  # The context under which a transcript is read afresh.


def budget(caller: Caller, transcript: str | None = None, *, forget: bool = False) -> Reply:
    if transcript is not None and not os.path.isfile(caller.resolve(transcript)):
        raise VocError("workflow.missing_file", path=transcript)
    caller.find_task()
    path = os.path.abspath(caller.resolve(transcript)) if transcript else None
    known = _known_gauge(caller, path)
    forgotten = _forget(caller, known) if forget else None
    facts = {
        name: getattr(known, name)
        for name in ("transcript", "gateway", "model", "host_window")
        if known
    }
    facts |= {"transcript": path} if path else {}
    if known and known.switched_at:  # What went through before a switch disproves no limit.
        facts["switched_at"] = known.switched_at
    with (
        Rehearsal(),
        Metering(store := MeterStore(), _LOOK, caller.settings, True, **facts) as metering,
    ):
        use = metering.meter.use() if facts.get("transcript") else Use(0)
        held_to, entries, estimated = (
            metering.budget(),
            store.entries(_LOOK),
            bool(metering.gauge.estimated),
        )
    if known and not path:  # Its hooks know of results that the transcript does not hold yet.
        with Metering(caller.meters, known.context, caller.settings) as live:
            now = live.meter.use()
            held_to = live.budget()
            estimated = bool(live.gauge.estimated)
        use.tokens, use.images, use.bytes = now.tokens, now.images, now.bytes
    data = _figures(caller, use, held_to, entries) | {"estimated": estimated}
    size = held_to.size(use, caller.language)
    sentences = _sentences(caller, data, size, held_to.source(caller.language))
    return Reply(paragraphs(forgotten, *sentences), data)


def statusline(caller: Caller, status: dict[str, Any]) -> Reply:
    """`status` is what the host gives a status line's command."""
    parts = ["voc"]
    if task := caller.find_task():
        unit = situation.current_unit(task)
        parts = ["voc {}/{}".format(*task.progress()), *([clip(unit.id, 24)] if unit else [])]
    session = str(status.get("session_id") or "")
    known = caller.meters.gauge(session) if session else _known_gauge(caller, None)
    if session or known:
        facts = (
            {"transcript": str(status["transcript_path"])} if status.get("transcript_path") else {}
        )
        with Metering(
            caller.meters, known.context if known else session, caller.settings, **facts
        ) as metering:
            held_to, use, mark = (
                metering.budget(),
                metering.meter.use(),
                "≈" if metering.gauge.estimated else "",
            )
        parts.append(
            f"{mark}{held_to.share(use):.0%} ({use.tokens // 1000}k/{held_to.tokens // 1000}k)"
        )
        if level := held_to.level(use):
            parts.append(caller.say(f"budget.bar_{LEVEL_NAMES[level]}"))
    line = " · ".join(parts)
    return Reply(line, {"line": line})


def _known_gauge(caller: Caller, transcript: str | None) -> Gauge | None:
    if transcript:
        return caller.meters.gauge_of(transcript)
    own = caller.meters.gauge(caller.context.key) if caller.context else None
    return own or caller.meters.latest_gauge(caller.project.root)


def _forget(caller: Caller, known: Gauge | None) -> str:
    """Where no session says which gateway is meant, every lesson goes."""
    with caller.meters as meters:
        lessons = [
            lesson
            for lesson in meters.lessons()
            if known is None or lesson.gateway == known.gateway
        ]
        for lesson in lessons:
            meters.forget(lesson)
    return caller.say("budget.forgotten" if lessons else "budget.nothing_learned")


def _figures(caller: Caller, use: Use, held_to: Budget, entries: list[Entry]) -> dict[str, Any]:
    kinds: Counter[str] = Counter()
    for entry in entries:
        kinds[entry.kind] += entry.tokens
    rest = use.tokens - use.fixed
    scale = min(
        1, rest / max(1, kinds.total())
    )  # The parts are estimates, and the whole may be the API's figure.
    parts = {
        name: int(kinds[kind] * scale)
        for name, kind in (("text", "text"), ("images", "image"), ("otherTools", "tool"))
    }
    largest = sorted(entries, key=lambda entry: -entry.tokens)[:_LARGEST_ITEMS]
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
        "breakdown": {
            "fixedPrompt": use.fixed,
            "conversation": rest - sum(parts.values()),
            **parts,
        },
        "largestItems": [
            {"item": _label(caller, entry), "tokens": entry.tokens} for entry in largest
        ],
    }


def _label(caller: Caller, entry: Entry) -> str:
    return caller.project.relative(entry.label) if os.path.isabs(entry.label) else entry.label


def _sentences(caller: Caller, data: dict[str, Any], size: str, source: str) -> list[str]:
    used, held_to = data["usedTokens"], data["budgetTokens"]
    lines = [caller.say("budget.limit", budget=held_to, limit=data["limitTokens"], source=source)]
    lines += [caller.say("workflow.bad_setting", fault=fault) for fault in caller.settings.faults]
    if data["limitBytes"] != MAX_BYTES:
        lines.append(caller.say("budget.bytes", most=data["limitBytes"] / 1e6))
    if not data["takesImages"]:
        lines.append(caller.say("budget.no_images"))
    if not used:
        return [caller.say("budget.no_session"), *lines]
    level = caller.say(f"budget.level_{data['level']}")
    use = "budget.use" if data["levelMeasure"] == "tokens" else "budget.use_in_attachments"
    lines.insert(
        0, caller.say(use, used=used, percent=round(100 * used / held_to), size=size, level=level)
    )
    if data["estimated"]:
        lines.append(caller.say("budget.estimated"))
    lines += [
        f"{tokens:>9,}  {caller.say(f'budget.part_{name}')}"
        for name, tokens in data["breakdown"].items()
    ]
    if data["largestItems"]:
        lines.append(caller.say("budget.largest"))
    return lines + [f"{item['tokens']:>9,}  {item['item']}" for item in data["largestItems"]]
