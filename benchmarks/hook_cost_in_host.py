"""The CPU time of one Read's hooks in the real Claude Code, in bare Python starts. Linux only.

    .venv/bin/python benchmarks/hook_cost_in_host.py [--reads 100]

The kernel adds up the time of every process that the host starts and waits for, so nothing is
wrapped or left out.
"""

import argparse
import os
import statistics
import sys
import tempfile
from pathlib import Path

from exports import sentences
from hook_session import REPO, bare_start

sys.path.append(str(REPO))

from tests.rig import Gateway, Host, call

TARGET = 6.0
WARM_UP = 3  # The first hooks compile.


def children_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")  # cutime and cstime.


def measure(folder: Path, reads: int) -> tuple[float, float]:
    """The mean seconds of one Read's hooks, and of a bare start."""
    totals, starts = [], []

    def model(_prompt):
        for command in (
            "claude-voc context prepare --root data --task 基准",
            "claude-voc context next",
        ):
            (result,) = yield [call("Bash", command=command)]
            assert not result.is_error, result.text
        (pid,) = yield [call("Bash", command="echo $CLAUDE_PID")]
        for path in paths:
            totals.append(children_seconds(int(pid.text)))
            arrival = yield [call("Read", file_path=path)]
            assert not arrival[0].is_error and "[voc]" not in arrival
            starts.append(bare_start(python))
        totals.append(children_seconds(int(pid.text)))

    with Gateway(model) as gateway, Host(folder, gateway) as host:
        paths = [host.project / f"data/XHS-001_1/{number}.txt" for number in range(WARM_UP + reads)]
        paths[0].parent.mkdir(parents=True)
        for path in paths:
            path.write_text(sentences(20, path.name), encoding="utf-8")
        host.install()
        python = host.config / "plugins/data/voc-voc-hooks/python/Scripts/python"
        host.headless(allowed_tools=["Bash"]).send("Read it all", timeout=600)
    assert gateway.finished
    return (totals[-1] - totals[WARM_UP]) / reads, statistics.mean(starts[WARM_UP:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reads", type=int, default=100)
    with tempfile.TemporaryDirectory() as folder:
        hooks, start = measure(Path(folder), parser.parse_args().reads)
    print(f"One Read: {1000 * hooks:.1f} ms of hooks. A bare start: {1000 * start:.1f} ms.")
    print(f"That is {hooks / start:.2f} times, and the target is {TARGET}.")


if __name__ == "__main__":
    main()
