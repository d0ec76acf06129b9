"""A coded sample of 200 records, from 200 people who wrote five each. Its records are invented.

    PYTHONPATH=CHECKOUT python tests/durability/sampled.py

That stores it as the release in CHECKOUT drew it.
"""

import csv
import runpy
from pathlib import Path

THEMES = {"dear": ("Price", "negative"), "slow": ("Shipping", "negative")}


def main():
    import part_done

    from voc_hooks.task.project import FORMAT_VERSION

    part_done.THEMES = THEMES
    fixtures = runpy.run_path(str(Path(__file__).with_name("make_fixture.py")))
    with fixtures["scratch_project"]() as project:
        rows = [["comment_id", "user_id", "content"]]
        for number in range(1_000):
            word = "dear" if number % 5 == 0 else "slow"
            rows.append([f"c{number}", f"u{number // 5}", f"Too {word} {number}"])
        Path("data").mkdir()
        with Path("data/comments.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        part_done.command("prepare", "--root", "data", "--task", "Study", "--sample", 200)
        for unit in part_done.command("status")["pending"]:
            part_done.code(unit)
        price = part_done.command("query", "--theme", "Price")
        expected = {"price": price["total"], "base": price["base"]}
        fixtures["store"](project, f"sampled-{FORMAT_VERSION}.zip", expected)


if __name__ == "__main__":
    main()
