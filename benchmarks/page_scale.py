"""How fast the page of a large coded task is, and what its files cost to make. POSIX only.

.venv/bin/python benchmarks/page_scale.py [--records 100000] [--keep FOLDER]
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

from exports import write_export
from report_scale import REPO, make_coded_task, run_report

from tests.report.browsers import PROGRAMS, launch, programs_of

FILTERS = [
    ("theme", "1"),
    ("stance", "negative"),
    ("words", "价"),
    ("words", "价 不|ＳＰＦ"),
    ("sort", "newest"),
    ("from", "2025-03"),
    ("f1", "0"),
]

# Until the frame after the change has been drawn.
TIMED = """
const [name, value, done] = arguments;
const field = document.getElementsByName(name)[0], start = performance.now();
field.value = value;
field.dispatchEvent(new Event("input", { bubbles: true }));
requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
"""


def time_files(project: Path) -> None:
    cost = run_report(REPO, project)
    print(f"The report's files: {cost.seconds:.1f} s, {cost.cpu_seconds:.1f} s of CPU,", end=" ")
    print(f"{cost.megabytes:.0f} MB, at load {os.getloadavg()[0]:.1f}")


def time_page(name: str, page: Path) -> None:
    with launch(name) as browser:
        browser.driver.get("about:blank")
        start = time.perf_counter()
        browser.driver.get(page.as_uri())
        shown = browser.find("[name=shown]").text
        opening = time.perf_counter() - start
        browser.run("document.getElementById('evidence').scrollIntoView()")
        changes = [(field, each) for field, value in FILTERS for each in (value, "")]
        times = [browser.driver.execute_async_script(TIMED, *change) for change in changes]
    filtering = f"{statistics.median(times):.2f} s, at most {max(times):.2f} s"
    print(f"{name}: opens in {opening:.1f} s with {shown}; filters in {filtering}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--keep", help="Make the task here, or use the one that is here.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        project = Path(options.keep or folder, "project").resolve()
        if not project.exists():
            write_export(project / "data", notes=options.records // 100, comments=options.records)
            make_coded_task(REPO, project)
        time_files(project)
        files = {path.suffix: path for path in project.glob("outputs/voc-context/final/*")}
        for suffix, path in files.items():
            print(f"{suffix}: {path.stat().st_size / 1e6:.1f} MB")
        for name in filter(programs_of, PROGRAMS):
            time_page(name, files[".html"])


if __name__ == "__main__":
    main()
