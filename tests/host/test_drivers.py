"""“What costs us the most stars?” in the real Claude Code, with default permissions."""

from tests.analysis.test_drivers import code, expected, reviews
from tests.durability import study
from tests.rig import Gateway, Host
from tests.rig.analyst import tool


def test_what_costs_the_most_stars_takes_one_call(desk, tmp_path):
    answers = []

    def script(prompt):
        answers.extend((yield [tool("query", drivers=True)]))

    rows = list(reviews())
    with Gateway(script) as gateway, Host(tmp_path / "host", gateway) as host:
        study.go_to(desk, host.project)
        code(desk, ("review", "rating"), rows)
        desk.ok("context", "report", "--conclusions", "-", stdin='{"answer": "The battery."}')
        host.install()
        session = host.headless()
        session.wait_for_servers()
        session.send("What costs us the most stars?")
    (answer,) = answers
    assert gateway.finished and not answer.is_error
    first = next(line for line in answer.text.splitlines() if line.startswith("- "))
    assert first.startswith(f"- Battery.negative: {expected(rows)['Battery']:+.2f} ")
    assert f"({sum('battery' in text for text, _ in rows)} responses)" in first
    assert "{THEME.STANCE.effect}" in answer.text
