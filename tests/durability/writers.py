"""Processes that write to a task for ever, and record each answer."""

import itertools
import json
import os
import random
from pathlib import Path

from tests.durability.processes import command, die_at_step


def write(log, slot, seed, switches):
    """Every other one kills itself, since a kill from outside mostly meets one that waits."""
    chance, unit = random.Random(seed), f"XHS-{slot + 1:03}_1"
    if seed % 2:
        die_at_step(chance.randint(1, 80))
    os.environ["CLAUDE_CODE_SESSION_ID"] = f"session-{slot}"
    for round_ in itertools.count():
        mark = f"mark-{seed}-{round_}."
        if switches:
            kind = "switch" if slot < 2 else "note"
        else:
            (kind,) = chance.choices(
                ["findings", "summary", "next", "note", "prepare"], [8, 3, 4, 4, 1]
            )
        reply = _act(kind, unit, mark, chance)
        entry = {
            "kind": kind,
            "unit": unit,
            "mark": mark,
            "error": reply.get("error", {}).get("code"),
        }
        with open(
            log, "ab", buffering=0
        ) as file:  # A kill may cut a line short, but not the one after it.
            file.write(
                b"\n"
                + json.dumps(entry | {"said": reply["assistantMessage"][:200]}).encode()
                + b"\n"
            )


def answers(log):
    lines = log.read_bytes().splitlines() if log.exists() else []
    return [json.loads(line) for line in lines if line.endswith(b'"}')]


def _act(kind, unit, mark, chance):
    match kind:
        case "findings":
            findings = Path(f"{unit}.json")
            findings.write_text(
                json.dumps([{"theme": mark, "stance": "neutral", "refs": [1]}]), encoding="utf-8"
            )
            flags = "--status", "in_progress", "--findings", findings
            return command("checkpoint", "--unit", unit, "--summary", "-", *flags, stdin=mark)
        case "summary":
            return command("checkpoint", "--unit", "XHS-033_1", "--summary", "-", stdin=mark)
        case "next":
            return command("next", "--unit", unit, "--take")
        case "note":
            return command("note", "decision", mark)
        case "prepare":
            Path(f"data/{unit}/{mark}txt").write_text(mark, encoding="utf-8")
            return command("prepare", "--root", "data", "--task", "Reviews")
        case "switch":
            folder = "other" if command("status")["data"].get("rootDir") == "data" else "data"
            return command("prepare", "--root", folder, "--task", folder)
