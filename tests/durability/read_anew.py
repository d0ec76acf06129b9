"""A coded study whose words are read better today than its release read them.

    PYTHONPATH=CHECKOUT python tests/durability/read_anew.py

That stores it as the release in CHECKOUT made it. Its records are invented.
"""

import runpy
from pathlib import Path

import openpyxl

PEOPLE = ("妈妈", "姐姐", "室友", "同事", "邻居", "表妹")


def write_material():
    Path("data").mkdir()
    lines = ["评论,点赞"]
    for person in PEOPLE:
        lines += [f"<p>{person}说太贵了 &amp; 不买</p>,1", f"{person}说很好用,2"]
        lines += [rf"{person}等快递\n一周,3", "<b>总是漏</b>,4", f"{person}买了 2 @$40 太贵,5"]
    Path("data/a.csv").write_text("\n".join(lines), encoding="utf-8")
    for name in ("coded", "uncoded"):
        book = openpyxl.Workbook()
        hidden = book.create_sheet("Old")
        hidden.sheet_state = "hidden"
        for sheet in (book.active, hidden):
            sheet.append(["评论"])
            for person in PEOPLE:
                sheet.append([f"{person}觉得不值 {name} {sheet.title}"])
        book.save(f"data/{name}.xlsx")


def main():
    import part_done

    from voc_hooks.task.project import FORMAT_VERSION

    fixtures = runpy.run_path(str(Path(__file__).with_name("make_fixture.py")))
    with fixtures["scratch_project"]() as project:
        write_material()
        part_done.command("prepare", "--root", "data", "--task", "Study")
        for unit in part_done.command("status")["pending"]:
            if "uncoded Old" not in part_done.command("read", "--unit", unit)["text"]:
                part_done.code(unit)
        fixtures["store"](project, f"read-anew-{FORMAT_VERSION}.zip", part_done.figures())


if __name__ == "__main__":
    main()
