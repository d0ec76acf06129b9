"""The main job finishes behind gateways that fail in their own ways: the real Claude Code, with
default permissions.
"""

import shutil
from collections import Counter

import pytest
from PIL import Image, ImageDraw, ImageFont

from tests.desk import HANDOFF, SHARED, chinese, needs_shared
from tests.host.test_auto import PROMPT, small_units, state, wait_until, wait_until_over
from tests.rig import REPO, Gateway, Host, Refusal, analyst, call
from tests.rig.analyst import tool
from voc_hooks.material.ingest import ocr

NONSENSE = "E1042 the teapot is displeased"
MEGABYTES_2 = 2 * 1024 * 1024


def six_units(project):
    shutil.copytree(SHARED / "samples/six-units/input/真实采集任务文档", project / "资料")


def report_of(host):
    assert not host.crashes(), host.crashes()
    return next(host.project.rglob("final/*.md")).read_text(encoding="utf-8")


def run(tmp_path, refuse, fill=six_units, *, background=False, **env):
    gateway = Gateway(
        analyst.driver("资料", background=background),
        analyst.worker(lambda: host.project),
        refuse=refuse,
    )
    with gateway, Host(tmp_path, gateway) as host:
        fill(host.project)
        session = host.headless(plugin_dir=REPO, model="glm-4.6", env=env)
        turns = [session.send(PROMPT, timeout=240)]
        while state(host)["auto"] and background:
            turns.append(session.next_turn())
        wait_until_over(host, gateway)
    print(f"{len({each.agent_id for each in gateway.refused})} contexts were refused")
    return host, gateway, " ".join(line for turn in turns for line in turn.shown)


@needs_shared
@pytest.mark.parametrize(
    ("refusal", "background"),
    [
        (Refusal("this model does not support image input"), False),
        (Refusal(NONSENSE), True),
        (
            Refusal("No endpoints found that support image input", 404),
            False,
        ),  # The host replaces these words.
    ],
    ids=["named", "nonsense", "404"],
)
def test_a_model_that_takes_no_images_finishes_from_the_words(tmp_path, refusal, background):
    host, _, shown = run(
        tmp_path, lambda request: refusal if request.images else None, background=background
    )
    assert len(state(host)["completed"]) == 6 and state(host)["concluded"]
    assert shown.count("不能看图") == 1
    unseen = [gap for gap in state(host)["reportGaps"] if gap.get("cause") == "no_images"]
    assert len(unseen) == report_of(host).count("的图片未查看") == 6


@pytest.mark.skipif(not ocr.is_installed(), reason="The ocr extra is not installed.")
def test_a_model_that_takes_no_images_gets_a_screenshots_words_by_ocr(tmp_path):
    def fill(project):
        small_units(project, 2)
        shot = Image.new("RGB", (800, 400), "white")
        ImageDraw.Draw(shot).text((40, 200), "Too salty", "black", ImageFont.load_default(40))
        shot.save(project / "资料/XHS-000_1/shot.png")

    host, gateway, _ = run(
        tmp_path, lambda request: Refusal(NONSENSE) if request.images else None, fill
    )
    assert gateway.refused and len(state(host)["completed"]) == 2
    assert any(
        "OCR|Too salty" in request.text for request in gateway.requests if request.status == 200
    )
    assert "shot.png" in report_of(host)


@needs_shared
def test_a_setting_keeps_pictures_from_a_gateway_that_drops_them(tmp_path):
    host, gateway, _ = run(tmp_path, lambda request: None, VOC_IMAGES="off")
    assert not any(request.images for request in gateway.requests)
    assert "的图片未查看" in report_of(host)


@needs_shared
@pytest.mark.parametrize(
    "refusal",
    [
        Refusal(f"total message size 5943865 exceeds limit {MEGABYTES_2}"),
        Refusal("Failed to buffer the request body: length limit exceeded", 413),
        Refusal(NONSENSE),
    ],
    ids=["named", "413", "nonsense"],
)
def test_every_picture_is_seen_behind_a_cap_of_two_megabytes(tmp_path, refusal):
    def with_photos(project):
        six_units(project)
        folder = next(path for path in sorted((project / "资料").rglob("正文.txt"))).parent
        for number in range(8):
            Image.effect_noise((900, 900), 40 + number).save(
                folder / f"photo-{number}.jpg", quality=90
            )

    host, gateway, _ = run(
        tmp_path, lambda request: refusal if request.bytes > MEGABYTES_2 else None, with_photos
    )
    assert gateway.refused
    assert len(state(host)["completed"]) == 6 and not state(host)["reportGaps"]
    assert "未查看" not in report_of(host)


@needs_shared
@pytest.mark.parametrize("status", [502, 529])
@pytest.mark.parametrize("who", ["workers", "everyone"])
def test_an_outage_pauses_the_run_and_skips_nothing(tmp_path, who, status):
    is_over = False

    def outage(request):
        is_down = not is_over and len(state(host).get("completed", ())) >= 1
        return (
            Refusal("upstream is on fire", status)
            if is_down and (who == "everyone" or request.agent_id)
            else None
        )

    gateway = Gateway(analyst.driver("资料"), analyst.worker(lambda: host.project), refuse=outage)
    with gateway, Host(tmp_path, gateway) as host:
        six_units(host.project)
        session = host.headless(plugin_dir=REPO, env={"VOC_WORKER_TOKENS": "1000"})
        shown = session.send(PROMPT, timeout=240).shown
        assert not state(host)["skipped"] and len(state(host)["completed"]) < 6
        if who == "workers":
            assert "upstream is on fire" in state(host)[
                "outage"
            ] and "upstream is on fire" in " ".join(shown)
        is_over = True
        assert "upstream is on fire" in " ".join(session.send("继续", timeout=240).shown)
        wait_until_over(host, gateway)
    assert len(state(host)["completed"]) == 6 and not state(host)["outage"] and report_of(host)


@needs_shared
def test_a_short_outage_needs_no_second_sentence(tmp_path):
    hit = set()

    def outage(request):
        if request.images and len(hit) < 2:
            hit.add(request.agent_id)
        return Refusal("Bad Gateway", 502) if request.agent_id in hit else None

    host, gateway, _ = run(tmp_path, outage)
    assert gateway.refused and len(state(host)["completed"]) == 6 and state(host)["concluded"]


def test_a_unit_that_a_filter_refuses_is_reported_with_that_cause(tmp_path):
    def fill(project):
        small_units(project, 6)
        (project / "资料/XHS-002_1/a.txt").write_text("这一句过不了关", encoding="utf-8")

    refusal = Refusal("Input data may contain inappropriate content.")
    host, _, shown = run(
        tmp_path, lambda request: refusal if "过不了关" in request.text else None, fill
    )
    assert (len(state(host)["completed"]), state(host)["skipped"]) == (5, ["XHS-002_1"])
    assert "内容审核" in shown and "XHS-002_1" in shown
    # The analyst is told the gateway's words, and the client only that a part is missing.
    assert "inappropriate content" in shown
    assert "未能完成分析" in report_of(host) and "inappropriate content" not in report_of(host)


@pytest.mark.parametrize("save", ["a false quote", "malformed findings", "a draft"])
def test_a_worker_that_repeats_a_save_is_ended_and_its_draft_kept(tmp_path, save):
    arguments = {
        "a false quote": {
            "findings": [{"theme": "价格", "refs": [1], "quote": "没有人说过这句话"}]
        },
        "malformed findings": {"findings": "none"},
        "a draft": {"status": "in_progress"},
    }[save]

    def stubborn(prompt):
        yield [tool("next_unit", read=True)]
        for attempt in range(300):
            yield [
                tool("checkpoint", unitId="XHS-000_1", summary=f"大家嫌贵 {attempt}", **arguments)
            ]

    with Gateway(analyst.driver("资料"), stubborn) as gateway, Host(tmp_path, gateway) as host:
        small_units(host.project, 1)
        shown = host.headless(plugin_dir=REPO).send(PROMPT, timeout=240).shown
        wait_until(host, gateway, lambda state: state["skipped"])
    requests = Counter(request.agent_id for request in gateway.requests if request.kind == "agent")
    print(f"{save}: {list(requests.values())} requests")
    assert max(requests.values()) <= 6 and len(requests) <= 4
    assert "反复" in " ".join(shown)
    assert "大家嫌贵" in next(host.project.rglob("XHS-000_1.md")).read_text(encoding="utf-8")


@pytest.mark.parametrize("retries", [0, 1])
def test_behind_an_overflow_in_nonsense_words_a_task_then_keeps_under_it(tmp_path, retries):
    def reader(prompt):
        has_joined = False
        for number in range(40):
            if gateway.refused and not has_joined:
                yield [call("Bash", command="claude-voc context prepare --root 资料 --task Notes")]
                has_joined = True
            if (yield [call("Read", file_path=host.project / f"{number % 10}.py")])[0].is_error:
                break

    gateway = Gateway(reader, limit=70_000, wording=NONSENSE)
    with gateway, Host(tmp_path, gateway) as host:
        for number in range(10):
            (host.project / f"{number}.py").write_text(chinese(9_000, number), encoding="utf-8")
        small_units(host.project, 1)
        session = host.headless(
            plugin_dir=REPO, model="house-model", allowed_tools=["Bash"], env={"VOC_LANG": "en"}
        )
        first = session.send("Read them all")
        assert first.is_error
        for _ in range(retries):
            assert "/clear" in " ".join(session.send("continue").shown)
        session.send("/clear")
        assert "Read them all" in (host.project / HANDOFF).read_text(encoding="utf-8")
        assert not session.send("continue").is_error
    assert gateway.finished
    assert {request.session_id for request in gateway.refused} == {first.session_id}
