"""How `report` scales: with units, with rows and with columns. POSIX only.

.venv/bin/python benchmarks/report_scale.py [--units 10000] [--comments 30000]
    gives the time of each step of a task with many units, and the most that it shows the model.

.venv/bin/python benchmarks/report_scale.py --tables [--against CHECKOUT] [--keep FOLDER]
    gives the time and memory of `report` for a long table and a wide one. With `--against`,
    another checkout does the same in turn with this one.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from exports import WORDS, sentences, write_export, write_wide_table

REPO = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPO))

from voc_hooks.analysis.coding.codebook import Themes  # noqa: E402
from voc_hooks.analysis.coding.unit_labels import save_findings  # noqa: E402
from voc_hooks.analysis.headings import JUDGEMENTS, heading  # noqa: E402
from voc_hooks.budget.estimate import UNKNOWN, text_tokens  # noqa: E402
from voc_hooks.operations import own_templates, reporting  # noqa: E402
from voc_hooks.operations.caller import Caller  # noqa: E402
from voc_hooks.report.render.formats import Rendered  # noqa: E402
from voc_hooks.spans import spans  # noqa: E402
from voc_hooks.store.task_rows import COMPLETED, SavedFinding, Summary  # noqa: E402
from voc_hooks.task.active import ActiveTask  # noqa: E402

THEMES = [first + second for first in WORDS[:10] for second in WORDS[10:30]]
PREPARE = ["prepare", "--root", "data", "--task", "基准", "--question", "用户最在意什么？"]
CONCLUSIONS = {
    "answer": "用户最在意价格。",
    "terms": {word: [word + WORDS[0], "SPF"] for word in WORDS[4:14]},
}
# Each checkout codes its task with its own copy of this file, since only that knows its store.
CODE_THE_TASK = """
import sys
from report_scale import WORDS, finish_all_but_one
finish_all_but_one(sys.argv[1], WORDS[3:23], most_labels=2)
"""


class Cost(NamedTuple):
    cpu_seconds: float
    seconds: float
    megabytes: float
    output: str


def run(checkout: Path, project: Path, *arguments: str, stdin: str = "") -> Cost:
    """Run one of a checkout's commands in a project, and measure it."""
    start = time.perf_counter()
    with subprocess.Popen(
        [checkout / "bin/claude-voc", "context", *arguments, "--json"],
        cwd=project,
        env=_environment(project),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
    ) as process:
        process.stdin.write(stdin)
        process.stdin.close()
        output = process.stdout.read()
        _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, output
    units_a_megabyte = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return Cost(
        cpu_seconds=usage.ru_utime + usage.ru_stime,
        seconds=time.perf_counter() - start,
        megabytes=usage.ru_maxrss / units_a_megabyte,
        output=output,
    )


def _environment(project: Path) -> dict[str, str]:
    return {"PATH": os.environ["PATH"], "HOME": str(project.parent), "VOC_PYTHON": sys.executable}


def finish_all_but_one(project: Path, themes: list[str] = THEMES, most_labels: int = 1) -> str:
    """Code and summarise every unit but the last, whose id is returned.

    It is done in one transaction, since 10,000 commands would take an hour.
    """
    random_ = random.Random(0)
    with Caller(str(project)) as caller, caller.task() as task:
        *units, left = task.store.units()
        codebook = Themes(task)
        for theme in themes:
            codebook.define(theme, sentences(1, 0).strip())
        for unit in units:
            texts = task.material.texts(unit.id)
            findings = _findings(unit.id, texts, themes, most_labels, random_)
            task.store.put(Summary(unit_id=unit.id, text=_summary(task, unit.id, texts), at=""))
            save_findings(task, unit, findings, COMPLETED, set())
            unit.status = COMPLETED
            task.store.put(unit)
            task.store.outdate(f"summary:{unit.id}")
        task.store.set_status(left.id, left.status)
        task.changed("units")
    return left.id


def _findings(
    unit_id: str, texts: dict[int, str], themes: list[str], most_labels: int, random_: random.Random
) -> list[SavedFinding]:
    """Label the refs at random. The first themes are by far the commonest."""
    refs = defaultdict(list)
    for ref in texts:
        for _ in range(random_.randint(1, most_labels)):
            theme = themes[int(random_.expovariate(10 / len(themes))) % len(themes)]
            refs[theme, random_.choice(("positive", "negative"))].append(ref)
    findings = [
        SavedFinding(unit_id=unit_id, theme=theme, stance=stance, refs=spans(own))
        for (theme, stance), own in refs.items()
    ]
    findings[0].quote = texts[1][:12]
    return findings


def _summary(task: ActiveTask, unit_id: str, texts: dict[int, str]) -> str:
    parts = {name: sentences(8, (unit_id, name)) for name in JUDGEMENTS}
    parts["evidence"] = f"“{texts[2][:20]}”"
    return "".join(f"## {heading(task, name)}\n{part}\n" for name, part in parts.items())


def make_coded_task(checkout: Path, project: Path) -> None:
    """Prepare and code the project's `data`: twenty themes, of which a record has one or two."""
    run(checkout, project, *PREPARE)
    command = [sys.executable, "-c", CODE_THE_TASK, project]
    subprocess.run(command, cwd=checkout / "benchmarks", env=_environment(project), check=True)
    # This brings the labels to the records, as a real task's saves do bit by bit.
    run(checkout, project, "query")


def run_report(checkout: Path, project: Path) -> Cost:
    return run(checkout, project, "report", "--conclusions", "-", stdin=json.dumps(CONCLUSIONS))


def time_steps(folder: Path, units: int, comments: int) -> None:
    project = folder / "project"

    def step(name: str, *arguments: str, stdin: str = "") -> None:
        cost = run(REPO, project, *arguments, stdin=stdin)
        shown = cost.output
        if arguments[0] == "read":  # The tool gives a page's text alone.
            shown = json.loads(shown)["data"]["text"]
        print(f"| {name} | {cost.seconds:.1f} | {text_tokens(shown, UNKNOWN):,} |", flush=True)

    write_export(project / "data", units, comments)
    os.environ["VOC_DATA"] = str(folder)
    print("| Step | Seconds | Tokens shown |\n|---|---|---|")
    step("`prepare`", *PREPARE)
    unit = finish_all_but_one(project)
    for command in ("next", "read", "status", "themes", "handoff"):
        step(f"`{command}`", command)
    step("`search`", "search", WORDS[0])
    step("`checkpoint`", "checkpoint", "--unit", unit, "--summary", "-", stdin=sentences(40, 0))
    step("`report`, all five files", "report")
    step("`report --digest`", "report", "--digest")
    for name, seconds in office_seconds(project).items():
        print(f"| Of `report`: {name} | {seconds:.2f} | |")


def office_seconds(project: Path) -> dict[str, float]:
    """Time what the slides and the Word file add to a report. Together they may take 2 s."""
    with Caller(str(project)) as caller, mock.patch.object(own_templates, "render") as render:
        render.return_value = Rendered({}, [])
        reporting.report(caller)
    report = render.call_args.args[0]

    start = time.perf_counter()
    from voc_hooks.report.render.slides.deck import slides
    from voc_hooks.report.render.word.document import word

    seconds = {"loading the libraries of slides and Word": time.perf_counter() - start}
    for name, renderer in (("the slides", slides), ("the Word file", word)):
        start = time.perf_counter()
        renderer(report, None)
        seconds[name] = time.perf_counter() - start
    return seconds


def time_tables(folder: Path, checkouts: list[Path], options: argparse.Namespace) -> None:
    long = folder / "long/data"
    wide = folder / "wide/data"
    if not long.exists():
        write_export(long, notes=options.rows // 100, comments=options.rows)
        write_wide_table(wide, options.columns, options.rows // 10)
    print("| Table | Checkout | CPU seconds | Seconds | MB |\n|---|---|---|---|---|")
    _time_table(f"{options.rows:,} rows", long, checkouts, options.runs)
    name = f"{options.columns} columns, {options.rows // 10:,} rows"
    _time_table(name, wide, checkouts, options.runs)


def _time_table(name: str, data: Path, checkouts: list[Path], runs: int) -> None:
    """Print each checkout's quickest run. They take turns, so that both meet the same load."""
    projects = {each: data.parent / str(number) for number, each in enumerate(checkouts)}
    for checkout, project in projects.items():
        if not project.exists():
            shutil.copytree(data, project / "data")
            make_coded_task(checkout, project)
    costs = defaultdict(list)
    for _ in range(runs):
        for checkout, project in projects.items():
            costs[checkout].append(run_report(checkout, project))
    for checkout in checkouts:
        cost = min(costs[checkout])
        figures = f"{cost.cpu_seconds:.1f} | {cost.seconds:.1f} | {cost.megabytes:.0f}"
        print(f"| {name} | {checkout.name} | {figures} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--units", type=int, default=10_000)
    parser.add_argument("--comments", type=int, default=30_000)
    parser.add_argument("--tables", action="store_true")
    parser.add_argument("--rows", type=int, default=100_000, help="The wide table has a tenth.")
    parser.add_argument("--columns", type=int, default=300)
    parser.add_argument("--runs", type=int, default=2)
    parser.add_argument("--against", type=Path, help="Another checkout, with the same libraries.")
    parser.add_argument("--keep", type=Path, help="Make the tables' tasks here, or reuse them.")
    options = parser.parse_args()
    checkouts = [REPO]
    if options.against:
        checkouts.append(options.against.resolve())
    with tempfile.TemporaryDirectory() as scratch:
        if options.tables or options.against:
            time_tables(Path(options.keep or scratch).resolve(), checkouts, options)
        else:
            time_steps(Path(scratch), options.units, options.comments)


if __name__ == "__main__":
    main()
