"""How `prepare`, `next` and `read` scale with rows and files. POSIX only.

.venv/bin/python benchmarks/scale.py [--rows 100000] [--files 100000]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from exports import sentences, write_export

COMMAND = [str(Path(__file__).resolve().parents[1] / "bin/claude-voc"), "context"]
PREPARE = ["prepare", "--root", "data", "--task", "基准"]
HEADER = "| What | Seconds | CPU seconds | MB |\n|---|---|---|---|"


def run(project: Path, *arguments: str) -> tuple[float, float, float]:
    """Seconds on the clock and of the processor, and peak megabytes."""
    env = {"PATH": os.environ["PATH"], "HOME": str(project.parent), "VOC_PYTHON": sys.executable}
    start = time.perf_counter()
    with subprocess.Popen(
        [*COMMAND, *arguments], cwd=project, env=env, stdout=subprocess.DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    assert status == 0
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def report(name: str, project: Path, *arguments: str, times: int = 1) -> None:
    runs = [run(project, *arguments) for _ in range(times)]
    seconds, processor, megabytes = map(statistics.median, zip(*runs, strict=True))
    print(f"| {name} | {seconds:.2f} | {processor:.2f} | {megabytes:.0f} |", flush=True)


def report_answers(size: str, project: Path) -> None:
    for command in ("next", "read"):
        report(f"`{command}`, {size}", project, command, times=9)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--files", type=int, default=100_000)
    options = parser.parse_args()
    print(HEADER)
    for rows in (options.rows // 10, options.rows, options.rows * 10) if options.rows else ():
        with tempfile.TemporaryDirectory() as folder:
            write_export(
                (project := Path(folder, "project")) / "data", notes=rows // 100, comments=rows
            )
            report(f"`prepare`, {rows:,} rows", project, *PREPARE)
            if rows == options.rows:
                report_answers(f"{rows:,} rows", project)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(options.files):
            (unit := (project := Path(folder, "project")) / f"data/XHS-{number // 10:03}_1").mkdir(
                parents=True, exist_ok=True
            )
            (unit / f"{number % 10}.txt").write_text(sentences(2, number), encoding="utf-8")
        if options.files:
            report(f"`prepare`, {options.files:,} files", project, *PREPARE)
            report("The same again, unchanged", project, *PREPARE, times=3)
            report_answers(f"{options.files:,} files", project)


if __name__ == "__main__":
    main()
