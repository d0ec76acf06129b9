"""Units of the shared samples, read from their packs in the real Claude Code."""

import json
import re
import shutil

import pytest

from tests.desk import SHARED, STATE, needs_shared
from tests.host.test_six_units import save, voc
from tests.rig import REPO, Gateway, Host, call


@needs_shared
@pytest.mark.parametrize(
    ("sample", "unit", "shared", "pictures"),
    [
        ("mediacrawler-jsonl", "3af8d6b500000000637af3e3", "*contents*.jsonl", 0),
        ("six-units", "XHS-002_2", "采集总表.xlsx", 7),
    ],
)
def test_a_unit_is_summarised_from_its_pack(tmp_path, sample, unit, shared, pictures):
    def main(prompt):
        yield from voc("prepare --root 资料 --task 样本")
        pages = json.loads((yield from voc(f"next --unit {unit} --json")).text)["data"]["pageCount"]
        path = next(host.project.rglob(shared))
        by_read, by_shell = yield [
            call("Read", file_path=path),
            call("Bash", command=f"cat '{path}'"),
        ]
        assert by_read.is_error and "已关闭" in by_shell.text
        results = yield [
            call("Bash", command=f"claude-voc context read --page {page + 1}")
            for page in range(pages)
        ]
        assert [result.text.partition("\n")[0] for result in results] == [
            f"{unit} 第{page + 1}/{pages}页" for page in range(pages)
        ]
        assert "[voc]" not in results
        if tiles := re.findall(r"\.claude/\S+\.jpg", results[0].text):
            shown = yield [call("Read", file_path=host.project / tile) for tile in tiles]
            assert all(result.images for result in shown)
        assert len(tiles) == pictures
        yield from save(unit)

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        shutil.copytree(SHARED / "samples" / sample / "input", host.project / "资料")
        host.headless(plugin_dir=REPO, allowed_tools=["Bash"]).send("开始")

    assert gateway.finished
    assert json.loads((host.project / STATE).read_bytes())["completed"] == [unit]
