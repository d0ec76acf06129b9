"""The time and memory that the three files take for a large coded task, and how fast the page then is. POSIX only.

.venv/bin/python benchmarks/page_scale.py [--records 100000] [--keep FOLDER]
"""

import argparse
import json
import os
import statistics
import tempfile
import time
from pathlib import Path

from exports import WORDS, write_export
from report_scale import finish_all_but_one
from scale import PREPARE, run

from tests.report.browsers import PROGRAMS, launch, programs_of

CONCLUSIONS = {
    "answer": "用户最在意价格。",
    "terms": {word: [word + WORDS[0], "SPF"] for word in WORDS[4:14]},
}
FILTERS = [
    ("theme", "1"),
    ("stance", "negative"),
    ("words", "价"),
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


def make(project: Path, records: int) -> None:
    """Twenty themes, of which a record has one or two, and a full summary for each note."""
    write_export(project / "data", notes=records // 100, comments=records)
    run(project, *PREPARE)
    if os.fork() == 0:  # A command's peak memory would else start from ours.
        finish_all_but_one(project, WORDS[3:23], most_labels=2)
        os._exit(0)
    os.wait()
    (project / "conclusions.json").write_text(json.dumps(CONCLUSIONS))
    run(
        project, "query"
    )  # The labels are brought to the records once, as a task's saves do it bit by bit.


def time_files(project: Path) -> None:
    seconds, cpu, megabytes = run(project, "report", "--conclusions", "conclusions.json")
    print(
        f"The three files: {seconds:.1f} s, {cpu:.1f} s of CPU, {megabytes:.0f} MB, at load {os.getloadavg()[0]:.1f}"
    )


def time_page(name: str, page: Path) -> None:
    with launch(name) as browser:
        browser.driver.get("about:blank")
        start = time.perf_counter()
        browser.driver.get(page.as_uri())
        shown, opening = browser.find("[name=shown]").text, time.perf_counter() - start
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
        os.environ["VOC_DATA"] = folder
        if not (project := Path(options.keep or folder, "project")).exists():
            make(project, options.records)
        time_files(project)
        files = {path.suffix: path for path in project.glob("outputs/voc-context/final/*")}
        print(
            ", ".join(
                f"{suffix} {path.stat().st_size / 1e6:.1f} MB" for suffix, path in files.items()
            )
        )
        for name in filter(programs_of, PROGRAMS):
            time_page(name, files[".html"])


if __name__ == "__main__":
    main()
