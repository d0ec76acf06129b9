"""How long a report of 10,000 units takes to build, and the most that any step shows the model. POSIX only.

.venv/bin/python benchmarks/report_scale.py [--units 10000] [--comments 30000]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from exports import WORDS, sentences, write_export

REPO = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPO))

from voc_hooks.analysis.coding.codebook import Themes  # noqa: E402
from voc_hooks.analysis.coding.unit_labels import save_findings  # noqa: E402
from voc_hooks.analysis.headings import JUDGEMENTS, heading  # noqa: E402
from voc_hooks.budget.estimate import UNKNOWN, text_tokens  # noqa: E402
from voc_hooks.operations.caller import Caller  # noqa: E402
from voc_hooks.spans import spans  # noqa: E402
from voc_hooks.store.task_rows import COMPLETED, SavedFinding, Summary  # noqa: E402

THEMES = [first + second for first in WORDS[:10] for second in WORDS[10:30]]


def run(name: str, *arguments: str, stdin: str = "") -> None:
    start = time.perf_counter()
    command = [REPO / "bin/claude-voc", "context", *arguments, "--json"]
    output = subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", check=True
    ).stdout
    seconds, reply = time.perf_counter() - start, json.loads(output)
    shown = (
        reply["data"]["text"] if arguments[0] == "read" else output
    )  # The tool gives a page's text alone.
    print(f"| {name} | {seconds:.1f} | {text_tokens(shown, UNKNOWN):,} |", flush=True)


def finish_all_but_one(project: Path, themes: list[str] = THEMES, most_labels: int = 1) -> str:
    """In one transaction, since 10,000 commands would take an hour. Returns the unit that is left."""
    random_ = random.Random(0)
    with Caller(str(project)) as caller, caller.task() as task:
        *units, left = task.store.units()
        codebook = Themes(task)
        for theme in themes:
            codebook.define(theme, sentences(1, 0).strip())
        for unit in units:
            texts, groups = task.material.texts(unit.id), {}
            for ref in texts:
                for _ in range(random_.randint(1, most_labels)):
                    theme = themes[int(random_.expovariate(10 / len(themes))) % len(themes)]
                    groups.setdefault((theme, random_.choice(("positive", "negative"))), []).append(
                        ref
                    )
            findings = [
                SavedFinding(unit_id=unit.id, theme=theme, stance=stance, refs=spans(refs))
                for (theme, stance), refs in groups.items()
            ]
            findings[0].quote = texts[1][:12]
            parts = {name: sentences(8, (unit.id, name)) for name in JUDGEMENTS} | {
                "evidence": f"“{texts[2][:20]}”"
            }
            text = "".join(f"## {heading(task, name)}\n{part}\n" for name, part in parts.items())
            task.store.put(Summary(unit_id=unit.id, text=text, at=""))
            save_findings(task, unit, findings, COMPLETED, set())
            unit.status = COMPLETED
            task.store.put(unit)
            task.store.outdate(f"summary:{unit.id}")
        task.store.set_status(left.id, left.status)
        task.changed("units")
    return left.id


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=int, default=10_000)
    parser.add_argument("--comments", type=int, default=30_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        write_export((project := Path(folder, "project")) / "data", options.units, options.comments)
        path = os.environ["PATH"]
        os.environ.clear()
        os.environ.update(PATH=path, HOME=folder, VOC_PYTHON=sys.executable)
        os.chdir(project)
        print("| Step | Seconds | Tokens shown |\n|---|---|---|")
        run(
            "`prepare`",
            "prepare",
            "--root",
            "data",
            "--task",
            "基准",
            "--question",
            "用户最在意什么？",
        )
        unit = finish_all_but_one(project)
        for command in (
            ["next"],
            ["read"],
            ["status"],
            ["themes"],
            ["handoff"],
            ["search", WORDS[0]],
        ):
            run(f"`{command[0]}`", *command)
        run("`checkpoint`", "checkpoint", "--unit", unit, "--summary", "-", stdin=sentences(40, 0))
        run("`report`, all three files", "report")
        run("`report --digest`", "report", "--digest")


if __name__ == "__main__":
    main()
