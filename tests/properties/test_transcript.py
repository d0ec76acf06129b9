"""The meter, on transcripts that are whole, growing, torn, replaced or no transcripts at all."""

import json
import time
import uuid
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.desk import chinese
from voc_hooks.budget.metering import Metering
from voc_hooks.budget.transcript import time_of
from voc_hooks.handoff.keeping import Handoff
from voc_hooks.settings import Settings
from voc_hooks.store.meters import MeterStore
from voc_hooks.store.sessions import Session

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)

TEXTS = st.sampled_from(["", "ok", "第一行\n第二行\u2028}", chinese(2_000), chinese(30_000)])
STEPS = st.lists(
    st.tuples(
        st.sampled_from(["prompt", "answer", "call", "call", "agent", "error", "compaction"]), TEXTS
    ),
    max_size=10,
)
USAGES = st.sampled_from(["true", "zero", "constant"])
SHARES = st.floats(0, 1)

ODD = st.sampled_from(
    [None, True, -1, 5_000, 10**30, 1.5, "", "x", "\ud83d", "\0", [], [[]], {}, {"text": {}}]
)


def odd_or(**fields):
    return ODD | st.fixed_dictionaries({}, optional=fields)


def one_of(*values):
    return st.sampled_from(values)


BLOCKS = odd_or(
    type=one_of("text", "tool_use", "tool_result", "image"),
    **dict.fromkeys(("text", "id", "tool_use_id", "name", "source", "is_error", "content"), ODD),
    input=odd_or(file_path=ODD, command=ODD),
)
ODD_ROWS = st.fixed_dictionaries(
    {
        "type": one_of("user", "assistant", "attachment", "system"),
        "message": odd_or(
            id=ODD,
            model=ODD | one_of("<synthetic>"),
            usage=odd_or(input_tokens=ODD, output_tokens=ODD, iterations=ODD),
            content=ODD | st.lists(BLOCKS, max_size=2),
        ),
    },
    optional={
        "subtype": one_of("compact_boundary"),
        "compactMetadata": odd_or(postTokens=ODD),
        "timestamp": ODD | one_of("0001-01-01T00:00:00", "9999-12-31T23:59:59Z"),
        "attachment": odd_or(type=ODD | one_of("file")),
        **dict.fromkeys(("rendered", "errorDetails", "isApiErrorMessage", "requestId"), ODD),
    },
)
ANY_LINES = st.lists(st.binary() | ODD_ROWS.map(lambda row: json.dumps(row).encode()), max_size=6)


def transcript_of(steps, usage, session="a"):
    """A session as the host records it: a row for each block of a message."""
    rows, size = [], 20_000
    for number, (step, text) in enumerate(steps):
        size += 100 + len(text)
        tokens = {
            "input_tokens": {"true": size, "zero": 0, "constant": 25_000}[usage],
            "output_tokens": 50,
        }
        message = {
            "id": f"{session}{number}",
            "model": "some-model",
            "stop_reason": "end_turn",
            "usage": tokens,
        }
        if step == "prompt":
            rows.append({"type": "user", "message": {"content": text}})
        elif step == "compaction":
            rows.append(
                {
                    "type": "system",
                    "subtype": "compact_boundary",
                    "compactMetadata": {"postTokens": 3_000},
                }
            )
        elif step == "error":
            rows.append(
                {
                    "type": "assistant",
                    "message": {"model": "<synthetic>", "content": "API Error: 529"},
                }
            )
        else:
            rows.append(
                {
                    "type": "assistant",
                    "isSidechain": step == "agent",
                    "message": message | {"content": "好"},
                }
            )
        if step == "call":
            call = {
                "type": "tool_use",
                "id": f"call-{session}{number}",
                "name": "Read",
                "input": {"file_path": "a"},
            }
            result = {"type": "tool_result", "tool_use_id": call["id"], "content": text}
            rows.append({"type": "assistant", "message": message | {"content": [call]}})
            rows.append({"type": "user", "message": {"content": [result]}})
    start = time.time() - 60
    stamped = (
        row
        | {
            "timestamp": datetime.fromtimestamp(start + place, UTC).isoformat(),
            "uuid": uuid.uuid4().hex,
        }
        for place, row in enumerate(rows)
    )
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in stamped).encode()


@pytest.fixture
def meter(desk):
    """What a new context holds after seeing these transcripts in turn. None is a missing one.

    With no usage to go by, the fixed prompt is left out: a context that saw its start knows better.
    """
    store, path = MeterStore(), desk.root / "transcript.jsonl"

    def tokens(*versions):
        context = uuid.uuid4().hex
        for version in versions:
            path.unlink(missing_ok=True)
            if version is not None:
                path.write_bytes(version)
            with Metering(
                store, context, Settings(str(desk.project)), transcript=str(path)
            ) as metering:
                use = metering.meter.use()
        return use.tokens - (0 if metering.gauge.size.anchor else use.fixed)

    yield tokens
    store.close()


@seeded
@given(lines=ANY_LINES)
def test_any_bytes_give_a_figure_and_the_next_usage_corrects_it(desk, meter, lines):
    junk = b"\n".join(lines)
    assert meter(junk) >= 0
    transcript = str(desk.root / "transcript.jsonl")
    handoff = Handoff(
        Session(id=uuid.uuid4().hex, project=str(desk.project), transcript=transcript)
    )
    handoff.write()
    assert transcript in desk.text(handoff.path)
    sound = transcript_of([("answer", "")] * 2, "true")
    assert meter(junk, junk + b"\n" + sound) == meter(sound) == 20_250


@seeded
@given(steps=STEPS, usage=USAGES, cuts=st.lists(SHARES, max_size=6))
def test_reading_in_any_increments_equals_reading_whole(meter, steps, usage, cuts):
    whole = transcript_of(steps, usage)
    assert meter(*(whole[: round(cut * len(whole))] for cut in sorted(cuts)), whole) == meter(whole)


@seeded
@given(steps=STEPS, usage=USAGES, cut=SHARES)
def test_a_torn_row_counts_for_nothing(meter, steps, usage, cut):
    whole = transcript_of(steps, usage)
    row = transcript_of([("answer", chinese(2_000))], "true", "b").rstrip()
    assert meter(whole + row[: round(cut * (len(row) - 1))]) == meter(whole)


@seeded
@given(steps=STEPS, usage=USAGES)
def test_a_transcript_that_goes_missing_keeps_its_figure(meter, steps, usage):
    whole = transcript_of(steps, usage)
    assert meter(whole, None) == meter(whole, None, whole) == meter(whole)


@seeded
@given(steps=STEPS, others=STEPS, usage=USAGES, cut=SHARES)
def test_a_truncated_or_replaced_transcript_is_read_afresh(meter, steps, others, usage, cut):
    whole = transcript_of(steps, usage)
    for successor in (whole[: round(cut * len(whole))], transcript_of(others, usage, "b")):
        assert meter(whole, successor) == meter(successor)


@seeded
@given(moment=st.datetimes(timezones=st.just(UTC)), zone=st.sampled_from(["Z", "+00:00"]))
def test_a_rows_time_is_what_datetime_makes_of_it(moment, zone):
    stamp = moment.isoformat().replace("+00:00", zone)
    assert time_of({"timestamp": stamp}) == pytest.approx(moment.timestamp(), rel=0, abs=1e-4)


@pytest.mark.parametrize("stamp", [None, 5, "", "Z", "2026-13-01T00:00:00Z", "2026-01-01T00:00:00"])
def test_a_row_with_no_date_in_utc_has_no_time(stamp):
    assert time_of({"timestamp": stamp}) == 0
