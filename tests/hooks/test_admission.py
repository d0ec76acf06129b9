from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.desk import HANDOFF, chinese


@pytest.fixture
def joined(task):
    session = task.session()
    session.answer(20_000)
    session.next()
    return session


def try_reading(session, path, **arguments):
    return session.before("Read", file_path=str(path), **arguments).refusal


def test_parallel_reads_count_each_other(task, joined):
    paths = [task.write(f"other/{seed}.txt", chinese(16_000, seed)) for seed in range(24)]
    with ThreadPoolExecutor(8) as pool:
        refusals = list(pool.map(lambda path: try_reading(joined, path), paths))
    assert 4 <= refusals.count(None) <= 8
    assert joined.budget()["usedTokens"] < 167_000


def test_the_part_that_a_refusal_offers_does_fit(task, joined):
    path = task.write("big.txt", chinese(200_000))
    refusal = try_reading(joined, path, allow_large=True)
    offered = int(refusal.rpartition("limit=")[2].rstrip("."))
    assert offered > 1_000
    assert not try_reading(joined, path, allow_large=True, limit=offered)


def test_a_failed_read_gives_its_room_back(task, joined):
    path = task.write("big.txt", chinese(60_000))
    joined.before("Read", call_id="a", file_path=str(path))
    joined.hook("PostToolUseFailure", tool_name="Read", tool_use_id="a", error="Too large.")
    assert joined.budget()["usedTokens"] < 21_000


def test_images_are_counted(task, joined):
    for number in range(101):
        task.image(f"other/{number}.png", (20, 20))
    refusals = [try_reading(joined, f"other/{number}.png") for number in range(101)]
    assert refusals.count(None) == 100
    assert "100 images" in refusals[-1]


def test_request_bytes_are_counted(task, joined):
    for number in range(9):
        task.image(f"other/{number}.png", (20, 20))
        with open(f"other/{number}.png", "ab") as file:
            file.write(bytes(3_000_000))
    assert "32 MB" in [try_reading(joined, f"other/{number}.png") for number in range(9)][-1]


def test_a_pdf_is_offered_by_its_pages(task, joined):
    path = task.write("long.pdf", b"%PDF-1.4\n1 0 obj << /Type /Pages /Count 90 /Kids [] >> endobj")
    assert 'pages="1-' in try_reading(joined, path)
    assert not try_reading(joined, path, pages="1-5")


def test_the_third_identical_read_is_refused_until_the_file_changes_or_the_context_does(
    task, joined
):
    name = "data/XHS-001_1/note.txt"
    assert [bool(joined.read(name).refusal) for _ in range(3)] == [False, False, True]
    assert not joined.read(name, limit=2).refusal
    joined.hook("SessionStart", source="compact")
    assert [bool(joined.read(name).refusal) for _ in range(3)] == [False, False, True]
    task.write(name, "changed")
    assert not joined.read(name).refusal


def test_a_full_parent_does_not_block_a_fresh_agent_and_pays_for_its_answer(task, joined):
    joined.answer(155_000)
    path = task.write("big.txt", chinese(20_000))
    assert try_reading(joined, path)
    assert not try_reading(task.session(agent="a1"), path)
    before = joined.budget()["usedTokens"]
    joined.use(
        "Agent", {"status": "completed", "content": [{"type": "text", "text": chinese(1_000)}]}
    )
    assert 900 < joined.budget()["usedTokens"] - before < 2_000


def test_compaction_keeps_the_breakpoint_and_stops_after_three_without_progress(task, joined):
    task.ok("context", "note", "constraint", "Only 2026")
    joined.read("data/XHS-001_1/note.txt")
    for round_ in range(3):
        assert not joined.read("data/XHS-001_1/note.txt").refusal
        instructions = joined.hook("PreCompact", trigger="auto").output
        assert "Only 2026" in instructions and "XHS-001_1" in instructions
        assert ("/clear" in joined.hook("SessionStart", source="compact").user) == (round_ == 2)
    halted = joined.read("data/XHS-001_1/note.txt")
    assert halted.refusal and halted.output["continue"] is False
    assert "XHS-001_1" in task.text(HANDOFF)
