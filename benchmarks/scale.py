"""How `prepare`, `next` and `read` scale with rows, columns and files. POSIX only.

.venv/bin/python benchmarks/scale.py [--rows N]... [--columns N] [--files N] [--beside CHECKOUT]

A size of 0 leaves that part out. With `--beside`, each step is also run with another checkout of
the plugin, on the same material, and the table gives the ratio of the two CPU times.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from exports import sentences, write_export, write_wide_table

HERE = Path(__file__).resolve().parents[1]
PREPARE = ["prepare", "--root", "data", "--task", "基准"]
HEADER = "| What | Seconds | CPU seconds | MB |\n|---|---|---|---|"
HEADER_BESIDE = (
    "| What | Seconds | CPU seconds | MB | Other's CPU seconds | Other's MB | CPU ratio |\n"
    "|---|---|---|---|---|---|---|"
)
WIDE_ROWS = 10_000


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def run(project: Path, *arguments: str, checkout: Path = HERE) -> Usage:
    """Run one `context` command of a checkout in a project."""
    command = [str(checkout / "bin/claude-voc"), "context", *arguments]
    env = {"PATH": os.environ["PATH"], "HOME": str(project.parent), "VOC_PYTHON": sys.executable}
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=project, env=env, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    assert status == 0
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Usage(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def median_of(times: int, project: Path, *arguments: str, checkout: Path = HERE) -> Usage:
    runs = [run(project, *arguments, checkout=checkout) for _ in range(times)]
    return Usage(*map(statistics.median, zip(*runs, strict=True)))


def table_row(name: str, usage: Usage) -> str:
    return f"| {name} | {usage.seconds:.2f} | {usage.cpu_seconds:.2f} | {usage.megabytes:.0f} |"


def report(name: str, project: Path, *arguments: str, times: int = 1) -> None:
    print(table_row(name, median_of(times, project, *arguments)), flush=True)


class Bench:
    """A project with its material, and a copy of it for the other checkout if there is one."""

    def __init__(self, project: Path, other: Path | None) -> None:
        self._project = project
        self._other = other
        self._copy = project.parent / "other" / project.name
        if other:
            shutil.copytree(project, self._copy)

    def report(self, name: str, *arguments: str, times: int = 1) -> None:
        ours = median_of(times, self._project, *arguments)
        row = table_row(name, ours)
        if self._other:
            theirs = median_of(times, self._copy, *arguments, checkout=self._other)
            ratio = ours.cpu_seconds / theirs.cpu_seconds
            row += f" {theirs.cpu_seconds:.2f} | {theirs.megabytes:.0f} | {ratio:.2f} |"
        print(row, flush=True)

    def report_answers(self, size: str) -> None:
        for command in ("next", "read"):
            self.report(f"`{command}`, {size}", command, times=5)


def many_rows(project: Path, rows: int, other: Path | None) -> None:
    write_export(project / "data", notes=rows // 100, comments=rows)
    bench = Bench(project, other)
    bench.report(f"`prepare`, {rows:,} rows", *PREPARE)
    bench.report_answers(f"{rows:,} rows")


def many_columns(project: Path, columns: int, other: Path | None) -> None:
    write_wide_table(project / "data", columns, WIDE_ROWS)
    Bench(project, other).report(f"`prepare`, {columns} columns of {WIDE_ROWS:,} rows", *PREPARE)


def many_files(project: Path, files: int, other: Path | None) -> None:
    for number in range(files):
        unit = project / f"data/XHS-{number // 10:03}_1"
        unit.mkdir(parents=True, exist_ok=True)
        (unit / f"{number % 10}.txt").write_text(sentences(2, number), encoding="utf-8")
    bench = Bench(project, other)
    bench.report(f"`prepare`, {files:,} files", *PREPARE)
    bench.report("The same again, unchanged", *PREPARE, times=3)
    bench.report_answers(f"{files:,} files")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, action="append")
    parser.add_argument("--columns", type=int, default=300)
    parser.add_argument("--files", type=int, default=100_000)
    parser.add_argument("--beside", type=lambda path: Path(path).resolve())
    options = parser.parse_args()
    print(HEADER_BESIDE if options.beside else HEADER)
    parts = [(many_rows, rows) for rows in options.rows or (10_000, 100_000, 1_000_000)]
    parts += [(many_columns, options.columns), (many_files, options.files)]
    for measure, size in parts:
        if size:
            with tempfile.TemporaryDirectory() as folder:
                measure(Path(folder, "project"), size, options.beside)


if __name__ == "__main__":
    main()
