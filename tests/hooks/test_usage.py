"""Reported usage is checked against our own estimate."""

import uuid

import pytest

from tests.desk import chinese

FIXED = 17_000
STEP = 10_000  # Tokens in each file that is read.
STEPS = 8
TRUTH = FIXED + STEPS * STEP


def work(desk, usage_of, name="one"):
    """Read files while usage is `usage_of(step, true size)`. Returns what is known and told."""
    session = desk.session(name)
    session.prompt("Read them")
    for step in range(STEPS + 1):
        usage = usage_of(step, FIXED + step * STEP)
        if isinstance(usage, int):
            usage = {"input_tokens": usage}
        session.append(type="assistant", message={"id": uuid.uuid4().hex, "usage": usage})
        if step < STEPS:
            result = {
                "type": "tool_result",
                "tool_use_id": str(step),
                "content": chinese(9_850, step),
            }
            session.append(type="user", message={"content": [result]})
            session.budget()
    told = session.hook("Stop").user
    return session.budget(), told


def with_cache_counted_twice(step, size):
    return {"input_tokens": size, "cache_read_input_tokens": size - STEP if step else 0}


def with_honest_cache(step, size):
    return {
        "input_tokens": STEP if step else size,
        "cache_read_input_tokens": size - STEP if step else 0,
    }


@pytest.mark.parametrize(
    ("usage_of", "news"),
    [
        (lambda step, size: size, ""),
        (with_honest_cache, ""),
        (with_cache_counted_twice, ""),
        (lambda step, size: 2 * size, "twice"),
        (lambda step, size: 68_000_000 + size, "cannot be true"),
        (lambda step, size: 10**30, ""),
        (lambda step, size: 5 * size, "cannot be true"),
        (lambda step, size: min(size, 32_768), "dropping the older part"),
        (lambda step, size: min(size, 32_768 - 50 * step), "dropping the older part"),
    ],
    ids=[
        "true",
        "cached",
        "cache twice",
        "doubled",
        "absurd",
        "vast",
        "fivefold",
        "cut",
        "cut unevenly",
    ],
)
def test_the_right_figure_is_used_and_a_fault_is_told_once(desk, usage_of, news):
    figures, told = work(desk, usage_of)
    assert figures["usedTokens"] == pytest.approx(TRUTH, rel=0.05)
    assert news in told
    assert ("gateway" in told) == bool(news)
    assert "gateway" not in work(desk, usage_of, "two")[1]


@pytest.mark.parametrize(
    "change", [40_000, -30_000], ids=["tools were loaded", "results were cleared"]
)
def test_one_odd_step_is_believed(desk, change):
    figures, told = work(desk, lambda step, size: size + change * (step > 4))
    assert figures["usedTokens"] == TRUTH + change
    assert "gateway" not in told


def test_doubling_ends_when_the_gateway_is_mended(desk):
    work(desk, lambda step, size: 2 * size)
    assert work(desk, lambda step, size: size, "two")[0]["usedTokens"] == TRUTH


def test_a_server_that_cuts_teaches_a_guess_and_one_that_leaves_out_the_cache_does_not(desk):
    figures = work(desk, lambda step, size: STEP + step if step else size)[0]
    assert figures["limitSource"] == "assumed"
    assert figures["usedTokens"] == pytest.approx(TRUTH, rel=0.05)
    figures = work(desk, lambda step, size: min(size, 65_536), "two")[0]
    assert (figures["limitTokens"], figures["limitIsGuess"]) == (65_536, True)


def test_the_hosts_own_refusal_of_an_absurd_figure_teaches_no_limit(desk):
    session = desk.session()
    session.answer(60_000)
    session.shell("ls")
    session.answer(68_000_000)
    session.fail("Prompt is too long")
    session.prompt()
    assert session.budget()["limitSource"] == "assumed"
