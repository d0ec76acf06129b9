"""No worker is started for nothing, and a model is told nothing twice."""

import pytest

from tests.desk import SUMMARY, chinese
from tests.hooks.test_workers import Worker
from tests.report import waves
from voc_hooks.context import WORKER

PRICE = "P|Price|What it costs\n1P-,rest other"


def caller(desk):
    """The main session, which calls the tools as a worker does."""
    return Worker(desk, None)


def start(desk, name, agent_type=WORKER):
    worker = Worker(desk, name)
    return worker, worker.session.hook("SubagentStart", agent_type=agent_type).model


def code_first_unit(desk):
    main = caller(desk)
    unit = main.call("next_unit", read=True).data["unitId"]
    assert not main.call("checkpoint", unitId=unit, summary=SUMMARY, labels=PRICE).error_code
    return main


@pytest.mark.parametrize(("units", "workers"), [(3, 1), (12, 1), (13, 2), (25, 3), (60, 4)])
def test_a_worker_is_started_for_each_load_and_each_finds_work(desk, units, workers):
    desk.add_units(units)
    desk.prepare()
    main = caller(desk)
    main.call("codebook", themes="P|Price|What it costs", closed=True)
    told = main.call("control", action="auto").message
    assert f"start {workers} {WORKER}" in told
    taken = [Worker(desk, f"w{number}").take() for number in range(workers)]
    assert all(unit for load in taken for unit in load)
    assert sum(map(len, taken)) == min(units, 48)


def test_workers_that_may_hold_little_take_a_unit_each(desk):
    desk.set(VOC_WORKER_TOKENS="1000")
    desk.add_units(3)
    desk.prepare()
    main = caller(desk)
    main.call("codebook", themes="P|Price|What it costs", closed=True)
    assert f"start 3 {WORKER}" in main.call("control", action="auto").message


def test_the_draft_goes_alone_and_is_not_counted_as_a_unit(desk):
    for number in range(6):
        desk.write(f"data/XHS-{number:03}_1/a.txt", chinese(4_000, number))
    desk.prepare()
    main = caller(desk)
    told = main.call("control", action="auto").message
    assert "6 units are left" in told and f"start 1 {WORKER}" in told and "4" not in told
    status = main.call("status")
    assert status.data["nextUnitId"] == "codebook-1"
    assert status.data["progress"] == {"completed": 0, "total": 6}
    assert "Take none yourself" in status.message and "next_unit" not in status.message
    assert status.next_actions == []


def test_a_worker_has_the_codebook_from_its_start_and_then_hears_only_of_changes(task):
    main = code_first_unit(task)
    worker, briefing = start(task, "a")
    assert "P|Price|What it costs" in briefing
    main.call("codebook", themes="S|Smell|How it smells")
    told = worker.call("next_unit", read=True).message
    assert "S|Smell" in told and "P|Price" not in told


def test_a_worker_whose_start_no_hook_saw_gets_the_codebook_with_its_unit(task):
    code_first_unit(task)
    assert "P|Price" in Worker(task, "a").call("next_unit", read=True).message


def test_other_agents_are_told_nothing_at_their_start(task):
    code_first_unit(task)
    assert start(task, "a", agent_type="Explore")[1] == ""


@pytest.fixture
def digested(desk):
    """A main session in auto mode that has asked for the report, and has its digest."""
    desk.add_units(1)
    desk.prepare()
    main = caller(desk)
    main.call("control", action="auto")
    worker = Worker(desk, "a")
    worker.call("checkpoint", unitId=worker.take()[0], summary=SUMMARY, labels=PRICE)
    digest = main.call("report")
    assert "- Price" in digest.message
    return main


def test_stop_asks_for_the_conclusions_when_only_they_are_missing(digested):
    assert "lacks only its conclusions" in digested.session.hook("Stop").refusal


def test_a_merge_repeats_the_digest_only_for_a_context_that_lacks_it(desk, digested):
    merged = digested.call("report", merge={"Price": "Cost"})
    assert "findings" not in merged.message and merged.data["themes"][0]["theme"] == "Cost"
    other = caller(desk)
    other.session = desk.session("two")
    assert "- Value" in other.call("report", merge={"Cost": "Value"}).message


def test_a_query_says_how_to_cite_it_only_while_conclusions_are_wanted(digested):
    assert "{Price.share}" in digested.call("query", theme="Price").message
    digested.call("report", conclusions={"answer": "The price."})
    assert "{Price.share}" not in digested.call("query", theme="Price").message


def test_prepare_goes_on_into_auto_mode_if_nothing_is_to_be_checked(desk):
    desk.add_units(2)
    reply = caller(desk).call("prepare", rootDir="data", taskName="Reviews", auto=True)
    assert reply.data["auto"] and f"start 1 {WORKER}" in reply.message


def test_prepare_waits_for_a_check_of_its_tables_and_says_each_sentence_once(desk):
    rows = [f"Too dear for what it is {number},1380000000{number}" for number in range(9)]
    desk.write("data/a.csv", "\n".join(["content,phone", *rows]))
    main = caller(desk)
    reply = main.call("prepare", rootDir="data", taskName="Reviews", auto=True)
    assert reply.next_actions == ["voc_context_columns"] and not main.call("status").data["auto"]
    (warning,) = [each for each in desk.prepare()["warnings"] if "phone" in each][-1:]
    assert warning in reply.message and warning not in reply.data["warnings"]


def test_a_new_wave_and_the_kept_report_are_not_told_twice(desk):
    waves.first_wave(desk)
    waves.deliver(desk, "june.csv", waves.reviews(6))
    main = caller(desk)
    assert "a wave of its own" in main.call("prepare", rootDir="data", taskName="Reviews").message
    waves.code(desk)
    reply = main.call("report")
    assert "a wave of its own" not in reply.message and "wave=2" in reply.message
    assert "see keptPaths" in reply.message and "final/" not in reply.message
    assert len(reply.data["keptPaths"]) == 5


@pytest.mark.parametrize(("units", "is_asked"), [(3, True), (25, True), (60, False)])
def test_the_digest_is_asked_for_with_the_last_round_of_workers(desk, units, is_asked):
    desk.add_units(units)
    desk.prepare()
    main = caller(desk)
    main.call("codebook", themes="P|Price|What it costs", closed=True)
    assert ("ifDone" in main.call("control", action="auto").message) == is_asked


def test_no_report_is_written_if_that_round_has_left_units(desk):
    desk.add_units(2)
    desk.prepare()
    main = code_first_unit(desk)
    early = main.call("report", ifDone=True)
    assert early.data == {"finished": False} and "1 of 2" in early.message
    assert not [name for name in desk.files() if "/final/" in str(name)]
    worker = Worker(desk, "w")
    (unit,) = worker.take()
    worker.call("checkpoint", unitId=unit, summary=SUMMARY, labels="1P-,rest other")
    assert "- Price" in main.call("report", ifDone=True).message


def test_a_worker_gets_its_whole_load_before_its_transcript_shows_any_usage(desk):
    for number in range(3):
        desk.write(f"data/XHS-00{number}_1/a.txt", chinese(1_200, number))
    desk.prepare()
    worker = Worker(desk, "w")
    worker.session.transcript.write_bytes(b"")
    assert len(worker.take()) == 3
