"""How long `query` and `report` take on a task that is wholly coded. POSIX only.

.venv/bin/python benchmarks/query_scale.py [--records 100000] [--columns 300] [--keep FOLDER]
"""

import argparse
import csv
import os
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from exports import WORDS, sentence, write_export
from scale import HEADER, PREPARE, report

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.unit_labels import save_findings
from voc_hooks.analysis.counting import bring_labels
from voc_hooks.operations.caller import Caller
from voc_hooks.spans import spans
from voc_hooks.store.task_rows import COMPLETED, SavedFinding

THEMES = WORDS[3:23]
QUERIES = (
    "",
    f"--theme {THEMES[0]} --sort likes",
    "--by theme",
    f"--theme {THEMES[0]} --by month",
    "--stance negative --by ip_location --sort likes",
    f"--text {WORDS[4]}{WORDS[5]} --where ip_location=上海",
    "--text Anessa --by month",
    "--by ip_location --by theme",
    f"--theme {THEMES[0]} --by theme",
)


def code_everything(project: Path) -> None:
    """Label every unit in one transaction, since a command for each would take an hour."""
    random_ = random.Random(0)
    with Caller(str(project)) as caller:
        with caller.task() as task:
            for theme in THEMES:
                Themes(task).define(theme)
            for unit in task.store.units():
                texts = task.material.texts(unit.id)
                findings = invented_findings(unit.id, texts, random_)
                save_findings(task, unit, findings, COMPLETED, set(texts))
                unit.status = COMPLETED
                task.store.put(unit)
            task.store.set_status(unit.id, COMPLETED)
            task.changed("units")
        bring_labels(task)


def invented_findings(
    unit: str, texts: dict[int, str], random_: random.Random
) -> list[SavedFinding]:
    """Give a third of the refs two themes. The shortest texts are noise."""
    refs_by_label: dict[tuple[str, str], list[int]] = defaultdict(list)
    for ref, text in texts.items():
        if len(text) < 4:
            continue
        for _ in range(random_.choice((1, 1, 2))):
            theme = THEMES[int(random_.expovariate(0.2)) % len(THEMES)]
            stance = random_.choice(("positive", "negative"))
            refs_by_label[theme, stance].append(ref)
    findings = [
        SavedFinding(unit_id=unit, theme=theme, stance=stance, refs=spans(refs))
        for (theme, stance), refs in refs_by_label.items()
    ]
    return [*findings, SavedFinding(unit_id=unit, theme="noise", stance="neutral", is_rest=True)]


def write_survey(folder: Path, records: int, columns: int) -> None:
    """Write one wide table: an open answer, and many closed ones on a scale or in words."""
    random_ = random.Random(0)
    folder.mkdir(parents=True)
    questions = [f"Q{number}" for number in range(columns - 3)]
    with (folder / "survey.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["comment", "date", "ip_location", *questions])
        for _ in range(records):
            date = f"2025-{random_.randint(1, 12):02}-15"
            row = [sentence(random_), date, random_.choice(("上海", "北京", "广东"))]
            for number in range(len(questions)):
                row.append(random_.choice("12345" if number % 2 else WORDS[:5]))
            writer.writerow(row)


def make_task(project: Path, records: int, columns: int | None) -> None:
    if columns:
        write_survey(project / "data", records, columns)
    else:
        write_export(project / "data", notes=records // 100, comments=records)
    report("`prepare`", project, *PREPARE)
    # A child codes it, since each command's peak memory would else start from ours.
    if os.fork() == 0:
        code_everything(project)
        os._exit(0)
    _, status = os.wait()
    assert status == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--columns", type=int, help="Use one table that is so wide.")
    parser.add_argument("--keep", help="Make the task here, or use the one that is here.")
    parser.add_argument("--no-report", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        project = Path(options.keep or folder, "project")
        os.environ["VOC_DATA"] = folder
        print(HEADER)
        if not project.exists():
            make_task(project, options.records, options.columns)
        for flags in QUERIES:
            report(f"`query {flags}`", project, "query", *flags.split(), times=3)
        report("`search`", project, "search", WORDS[0], times=3)
        if not options.no_report:
            report("`report`", project, "report")


if __name__ == "__main__":
    main()
