"""The query tool is marked read-only, and yet its export writes a file."""

import re

from tests.host.test_auto import small_units
from tests.rig import REPO, Gateway, Host, analyst
from tests.rig.analyst import tool


def test_plan_mode_lets_a_query_through_and_no_export_unasked(tmp_path):
    results = {}

    def main(prompt):
        analyst.answer_of((yield [tool("prepare", rootDir="资料", taskName="样本")])[0])
        (results["export"],) = yield [tool("query", export="allowed.csv")]
        yield "Prepared."
        (results["planned query"],) = yield [tool("query")]
        (results["planned export"],) = yield [tool("query", export="planned.csv")]
        yield "Planned."

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        small_units(host.project, 2)
        host.headless(plugin_dir=REPO).send("开始")
        host.headless(plugin_dir=REPO, permission_mode="plan").send("导出")
    assert (host.project / "allowed.csv").exists()
    assert not results["planned query"].is_error
    # With nobody to ask, the host refuses what it would otherwise put to the user.
    assert results["planned export"].is_error
    assert re.search("permission|plan mode", results["planned export"].text)
    assert not (host.project / "planned.csv").exists()
