"""The user asks the real Claude Code what changed since last month, with default permissions."""

import re

import pytest

from tests.analysis.coding import set_codebook
from tests.durability import study
from tests.report.waves import CODEBOOK, code, conclude, deliver, reviews
from tests.rig import Gateway, Host
from tests.rig.analyst import tool

MONTHS = [reviews(5), reviews(6, size=100, dear=21, stinks=11)]


@pytest.mark.parametrize("field", ["wave", "month"])
def test_what_changed_since_last_month(desk, tmp_path, field):
    answers = []

    def script(prompt):
        (answer,) = yield [tool("query", by=["theme", field])]
        answers.append(answer)

    with Gateway(script) as gateway, Host(tmp_path / "host", gateway) as host:
        study.go_to(desk, host.project)
        deliveries = MONTHS if field == "wave" else [MONTHS[0] + MONTHS[1]]
        for number, rows in enumerate(deliveries):
            deliver(desk, f"export-{number}.csv", rows)
            desk.prepare()
            set_codebook(desk, CODEBOOK)
            code(desk)
            conclude(desk)
        host.install()
        session = host.headless()
        session.wait_for_servers()
        session.send("What changed since last month?")

    [answer] = answers
    assert gateway.finished and not answer.is_error
    lines = answer.text.splitlines()
    for rows in MONTHS:
        dear = sum("dear" in row[2] for row in rows)
        share = f"{round(100 * dear / len(rows))}%"
        assert any("Price" in line and re.search(rf"\b{share}", line) for line in lines), (
            answer.text
        )
    assert "▲" in answer.text and "12%" not in answer.text
