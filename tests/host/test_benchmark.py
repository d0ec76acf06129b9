"""The benchmark's measure, and its targets, which are counts of tokens and not times."""

import subprocess
import sys

import pytest

from benchmarks.job.costs import input_cost
from tests.rig import REPO, Request
from tests.rig.counting import Piece


def request(agent, *texts, status=200):
    return Request("agent", agent, "session", 0, [Piece(text, 100) for text in texts], status)


def test_only_a_repeated_beginning_is_sent_again():
    requests = [
        request("a", "tools", "one"),
        request("a", "tools", "one", "two"),
        request("b", "tools", "two"),
    ]
    requests.append(request("b", "refused", status=400))
    assert input_cost(requests) == pytest.approx(200 + 120 + 110)
    assert input_cost(requests, shared=False) == pytest.approx(200 + 120 + 200)


def test_a_study_is_finished_with_a_worker_for_each_load():
    command = [sys.executable, "-m", "benchmarks.job", "--study", "--rough", "--profile"]
    output = subprocess.check_output(command, cwd=REPO, encoding="utf-8", timeout=900)
    assert "| A study | yes | 0 | 0 | 8 |" in output
    assert ": 23 requests in the main session" in output
    assert " by 4 workers." in output  # One drafts, two code the first wave, and one the second.


def test_auto_mode_finishes_within_its_targets():
    command = [sys.executable, "-m", "benchmarks.job", "--ways", "auto", "--rough"]
    row = subprocess.check_output(command, cwd=REPO, encoding="utf-8", timeout=900).splitlines()[-1]
    _, finished, refused, compactions, typed, peak, cost, _, _, bill = (
        cell.strip(" ×") for cell in row.strip("|").split("|")
    )
    assert (finished, refused, compactions, typed) == ("yes", "0", "0", "1")
    assert int(peak.replace(",", "")) < 60_000 and float(cost) < 4 and float(bill) < 4.5
