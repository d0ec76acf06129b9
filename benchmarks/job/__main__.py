"""Do the whole job in the real Claude Code, with and without the plugin, and count each request.

The model is a script. It shows what the plugin and the host cost, and nothing about the quality of
a real model's work.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import tiktoken

from benchmarks.exports import write_export
from benchmarks.job import costs, study
from benchmarks.job.ways import FOLDER, LIMIT, WAYS, Job, Way
from tests.rig import REPO, Gateway, Host, Request, analyst
from tests.rig.counting import rough_count
from tests.rig.host import binary
from voc_hooks.store.material import MaterialStore
from voc_hooks.task.project import MATERIAL

_COLUMNS = (
    "",
    "Finished",
    "Refused",
    "Compactions",
    "Typed",
    "Peak context",
    "Input cost",
    "Unshared",
    "Output",
    "Bill",
)


@dataclass(frozen=True)
class Run:
    is_finished: bool
    typed: int  # How many prompts the user typed.
    requests: list[Request]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, help="By default a generated export of 40 notes."
    )
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=list(WAYS))
    parser.add_argument(
        "--study", action="store_true", help="400 comments, five follow-ups and a second wave."
    )
    parser.add_argument(
        "--plugin", type=Path, default=REPO, help="Install this checkout, such as an older one."
    )
    parser.add_argument("--model", default="gateway-model", help="The name that the host is given.")
    parser.add_argument(
        "--rough", action="store_true", help="Count by characters, where tiktoken cannot download."
    )
    parser.add_argument("--profile", action="store_true", help="Show where the tokens go.")
    parser.add_argument(
        "--comments", type=int, default=4_500, help="Of the generated export, about 112 to a note."
    )
    parser.add_argument("--sample", type=int, help="Auto mode codes only so many records.")
    parser.add_argument(
        "--summaries",
        type=int,
        default=0,
        help="Workers write so many characters, whatever is asked.",
    )
    return parser


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if options.folder and not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder.")
    if options.folder and options.study:
        parser.error("--study generates its own material.")
    ways = {name: WAYS[name] for name in options.ways}
    count = rough_count if options.rough else _exact_count(parser)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        material = scratch / "survey" / FOLDER
        if options.folder:
            shutil.copytree(options.folder, material)
        elif options.study:
            ways = {"study": study.STUDY}
            write_export(material, notes=8, comments=study.COMMENTS)
        else:
            write_export(material, notes=max(1, options.comments // 112), comments=options.comments)
        units, estimate = _survey(material, options.sample)
        if options.study:
            units |= _second_wave(scratch)
        distinct = sum(map(count, {text for texts in units.values() for text in texts.values()}))
        version = subprocess.check_output([binary(), "--version"], encoding="utf-8").strip()
        material_size = f"{len(units)} units, {distinct:,} distinct tokens"
        print(f"{version}, a scripted model, a limit of {LIMIT:,}. {material_size}.")
        print(f"`prepare` expects the first report to cost {estimate:,} tokens in auto mode.\n")
        print(_row(*_COLUMNS), _row(*["---"] * len(_COLUMNS)), sep="\n")
        runs = {}
        for name, way in ways.items():
            run = _run(way, scratch / name, material, units, count, options)
            runs[way.title] = run
            print(_row(way.title, *_figures(run, distinct)), flush=True)
    if options.profile:
        for title, run in runs.items():
            _print_profile(title, run.requests, distinct)


def _exact_count(parser: argparse.ArgumentParser) -> Callable[[str], int]:
    try:
        encoding = tiktoken.get_encoding("o200k_base")
    except (OSError, ValueError):
        parser.error(
            "tiktoken could not download its vocabulary. Set TIKTOKEN_CACHE_DIR, or pass --rough."
        )
    return lambda text: len(encoding.encode_ordinary(text))


def _survey(material: Path, sample: int | None) -> tuple[dict[str, dict[int, str]], int]:
    """The texts by unit, and the bill that is expected."""
    project = material.parent
    command = [
        sys.executable,
        "-c",
        "from voc_hooks.cli.main import main; main()",
        "context",
        "prepare",
    ]
    env = {
        "PYTHONPATH": str(REPO),
        "HOME": str(project / "home"),
        "VOC_DATA": str(project / "data"),
    }
    flags = ["--root", FOLDER, "--task", "调研", "--yes", "--sample", str(sample or 0), "--json"]
    data = json.loads(subprocess.check_output([*command, *flags], cwd=project, env=env))["data"]
    with closing(MaterialStore(str(project / MATERIAL))) as store:
        texts = {unit: store.texts(unit) for unit, pack in store.packs().items() if pack.signature}
    return texts, data["estimatedBill"]


def _second_wave(scratch: Path) -> dict[str, dict[int, str]]:
    """Write the study's late material, and return its texts by unit."""
    material = scratch / study.LATE_FOLDER / FOLDER
    write_export(material, notes=3, comments=study.LATE_COMMENTS, wave=1)
    units, _ = _survey(material, sample=None)
    return units


def _run(
    way: Way,
    root: Path,
    material: Path,
    units: dict[str, dict[int, str]],
    count: Callable[[str], int],
    options: argparse.Namespace,
) -> Run:
    job = Job(lambda: host.project, count, units, options.sample)
    gateway = Gateway(
        way.main(job),
        analyst.worker(job.project, summary_length=options.summaries),
        count=count,
        limit=LIMIT,
    )
    with gateway, Host(root, gateway) as host:
        shutil.copytree(material, host.project / FOLDER)
        if options.study:
            late = root.parent / study.LATE_FOLDER / FOLDER
            shutil.copytree(late, host.home / study.LATE_FOLDER)
        if way.has_plugin:
            host.install(source=options.plugin)
        session = host.headless(
            model=options.model, env=way.env, allowed_tools=[] if way.has_plugin else ["Write"]
        )
        finished = way.user(job, session)
    requests = [request for request in gateway.requests if request.kind != "count"]
    return Run(finished, len(job.typed), requests)


def _figures(run: Run, distinct: int) -> list[object]:
    """Give a run's cells, in the order of `_COLUMNS`."""
    requests = run.requests
    multiples = [
        f"{costs.input_cost(requests, shared=shared) / distinct:.2f}×" for shared in (True, False)
    ]
    return [
        "yes" if run.is_finished else "no",
        sum(request.status >= 400 for request in requests),
        sum(request.kind == "compact" for request in requests),
        run.typed,
        f"{max(request.tokens for request in requests):,}",
        *multiples,
        f"{sum(request.output for request in requests):,}",
        f"{costs.bill(requests) / distinct:.2f}×",
    ]


def _print_profile(title: str, requests: list[Request], distinct: int) -> None:
    parts = costs.profile(requests)
    workers = {request.agent_id for request in requests} - {None}
    in_main = sum(not request.agent_id for request in requests)
    by_workers = f"{len(requests) - in_main} by {len(workers)} workers"
    print(f"\n{title}: {in_main} requests in the main session, {by_workers}.")
    print(f"Its bill is {costs.bill(requests):,.0f} tokens.\n")
    print(_row("", "New", "Sent again"), _row("---", "---", "---"), sep="\n")
    for name in sorted({name for name, _ in parts}):
        print(_row(name, *(f"{parts[name, is_new] / distinct:.2f}×" for is_new in (True, False))))


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    main()
