"""What a worker writes for ideas and promotion, just as it is told to, reaches the report."""

import pytest

from tests.hooks.test_workers import Worker
from tests.report.conftest import A
from tests.report.test_trends import named
from voc_hooks.analysis.headings import texts_by_heading
from voc_hooks.messages import say

FORMS = [
    "{name}: {said}",
    "{name}：{said}",
    "- {name}: {said}",
    "• {name} : {said}",
    "  * **{name}**：{said}",
    "2. **{name}:** {said}",
    "+ __{name}__: {said}",
    "【{name}】：{said}",
    "**{name}:**\n{said}",
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("platform", ["xiaohongshu", "neutral"])
def test_any_dress_of_a_special_line_is_read(form, language, platform):
    said = {"topics": "A night cream.", "credibility": "It has a code.", "questions": "Is it new?"}
    lines = [
        form.format(name=say(language, f"summary.{platform}_{name}"), said=words)
        for name, words in said.items()
    ]
    stored = "\n".join(["## Source", "A note", "<!-- voc -->", "", "People talk.", *lines])
    assert texts_by_heading(stored) == {None: "People talk.", "about": "A note", **said}


@pytest.mark.parametrize(
    ("summary", "texts"),
    [
        ("Ideas to test: A refill.\nPeople talk.", {None: "People talk.", "topics": "A refill."}),
        (
            "大家在聊。可验证方向：补充装。可信度判断：有折扣码。",
            {None: "大家在聊。", "topics": "补充装。", "credibility": "有折扣码。"},
        ),
        (
            "## Keywords\nrefill\nReliability: It has a code.",
            {None: "", "keywords": "refill", "credibility": "It has a code."},
        ),
        (
            "People doubt its reliability: it leaks.",
            {None: "People doubt its reliability: it leaks."},
        ),
        ("## Evidence\nReliability: poor", {None: "", "evidence": "Reliability: poor"}),
    ],
)
def test_a_special_line_takes_only_its_own_words(summary, texts):
    assert texts_by_heading(summary) == texts


@pytest.mark.parametrize(("language", "task"), [("en", "Reviews"), ("zh", "评论")])
def test_lines_written_as_the_orders_say_reach_the_report(shop, language, task):
    desk = shop.desk
    desk.table("data/comments.csv", ("note_id", "content"), (A, "Too expensive for the size"))
    desk.prepare(name=task)
    desk.session().run("context", "auto", "on")
    worker = Worker(desk, "a")
    given = worker.call("next_unit", read=True)
    orders = f"{given.message}\n{given.page}"
    opening = say(language, "workflow.brief_headings", headings="")
    told = next(line for line in orders.split("\n") if line.startswith(opening))
    ideas, promotion, questions = told.removeprefix(opening).split(" · ")

    lines = [f"{ideas}: A refill.", f"{promotion}: It has a code.", f"{questions}: Is it new?"]
    summary = "\n".join(["People talk.", *lines])
    assert not worker.call("checkpoint", unitId=A, summary=summary).error_code
    shop.report()
    assert named(shop.markdown, say(language, "page.ideas"))[0].startswith("A refill.")
    assert named(shop.markdown, say(language, "page.promotion", kind=1))[0].startswith("It has a")
    assert "- Is it new?" in shop.markdown
