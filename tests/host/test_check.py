"""The model checks a reading in the real Claude Code, and no worker sees what it has corrected."""

import json

from tests.desk import STATE
from tests.rig import Gateway, Host, analyst

STAND_IN = "买家很懒，什么也没留下"


def test_a_correction_and_auto_mode_go_in_one_step_and_workers_get_the_corrected_records(tmp_path):
    corrections = {"drop": [f"评论内容={STAND_IN}"]}
    gateway = Gateway(
        analyst.driver("资料", corrections=corrections), analyst.worker(lambda: host.project)
    )
    with gateway, Host(tmp_path, gateway) as host:
        texts = [f"水壶烧水很快，就是盖子有点松，已经用了{number}天" for number in range(20)] + [
            STAND_IN
        ] * 10
        rows = [f"user{number},{text}" for number, text in enumerate(texts)]
        (host.project / "资料").mkdir()
        table = "\n".join(["用户名,评论内容", *rows])
        (host.project / "资料/评论.csv").write_text(table, encoding="utf-8")
        host.install()
        host.headless().send("把资料文件夹全部分析完", timeout=240)

    def sent(kind):
        requests = [request for request in gateway.requests if request.kind == kind]
        return "\n".join(piece.text for request in requests for piece in request.pieces)

    assert f"“{STAND_IN}”×10 (10 人)" in sent("main")
    assert "30 行 → 20 条用户记录" in sent("main")
    assert texts[0][:10] in sent("agent")
    assert STAND_IN not in sent("agent")
    assert json.loads((host.project / STATE).read_bytes())["concluded"]
