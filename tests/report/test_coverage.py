"""What a unit's contexts really read."""

import pytest

from tests.desk import STATE, chinese


@pytest.fixture
def long(desk):
    """One unit of three pages and a picture."""
    desk.write("data/01/talk.txt", chinese(14_000))
    desk.image("data/01/shot.png")
    desk.prepare()
    return desk


def complete(session, *flags):
    return session.run(
        "context", "checkpoint", "--unit", "01", "--summary", "-", *flags, stdin="People talk."
    )


def test_a_session_is_sent_back_once_and_then_the_gap_is_reported(long):
    session = long.session()
    session.next()
    first = session.run("context", "read")["data"]
    rest = long.write("findings.json", '[{"theme": "noise", "refs": "rest"}]')

    reply = complete(session, "--findings", rest)
    unread = f"2-{first['pageCount']}"
    assert reply["error"]["code"] == "unread_material"
    assert f"pages {unread}, data/01/shot.png" in reply["assistantMessage"]
    assert long.json(STATE)["inProgress"] == ["01"]

    assert "error" not in complete(session, "--findings", rest)
    assert long.json(STATE)["reportGaps"] == [
        {"unitId": "01", "reason": "unread", "pages": unread, "images": ["data/01/shot.png"]}
    ]
    data = long.ok("context", "report")
    assert "Unread in “Part 01”: some of the text, shot.png" in long.text(data["reportPath"])
    assert data["totals"]["noise"] == len(first["records"])
    assert data["totals"]["uncoded"] == 350 - len(first["records"])


@pytest.mark.parametrize("by_pack", [True, False])
def test_reads_add_up_across_contexts(long, by_pack):
    first = long.session("first")
    first.next()
    first.read("data/01/shot.png")
    assert "error" not in complete(first, "--status", "in_progress")
    first.hook("SessionEnd", reason="clear")
    second = long.session("second")
    for page in range(second.run("context", "next")["data"]["pageCount"] * by_pack):
        second.run("context", "read", "--page", page + 1)
    if not by_pack:
        second.read("data/01/talk.txt")
    assert "error" not in complete(second)
    assert long.json(STATE)["reportGaps"] == []


def test_a_person_at_a_terminal_is_not_sent_back(long):
    long.finish("01")
    assert "350 records were coded outside Claude Code" in long.text(
        long.ok("context", "report")["reportPath"]
    )


def test_a_reopened_unit_is_sent_back_again(long):
    session = long.session()
    session.finish("01")
    long.ok("context", "reopen", "01")
    assert complete(session)["error"]["code"] == "unread_material"
