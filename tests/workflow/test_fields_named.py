"""What `status`, `prepare`, a refusal and the page say of a task's fields and material."""

from tests.analysis.coding import code_all
from tests.desk import chinese

HEADER = ("content", "评分", "region", "Kunde")


def prepared(desk, **options):
    names = ("Greta Holm", "Jonas Berg")
    rows = [(chinese(40, n)[:14], 1 + n % 5, "南北"[n % 2], names[n % 2]) for n in range(30)]
    desk.table("data/reviews.csv", HEADER, *rows)
    desk.prepare(**options)


def test_status_lists_the_fields_that_a_model_may_query(desk):
    prepared(desk)
    message = desk.run("context", "status")["assistantMessage"]
    [line] = [line for line in message.splitlines() if "Query by" in line]
    assert line == "- Query by: rating, 评分, region"


def test_an_unknown_field_is_answered_with_the_held_back_columns_too(desk):
    prepared(desk)
    reply = desk.session().run("context", "query", "--by", "customer")
    assert "held back until `columns` confirms them: Kunde." in reply["assistantMessage"]


def test_prepare_says_when_nothing_is_new(desk):
    def says_so():
        reply = desk.run("context", "prepare", "--root", "data", "--task", "Reviews")
        return "Nothing in the folder is new" in reply["assistantMessage"]

    prepared(desk, name="Reviews")
    assert says_so()
    desk.table("data/more.csv", HEADER, ("新来的评论，太贵了", 2, "南", "Greta Holm"))
    assert not says_so()


def test_the_page_offers_the_rating_once(desk):
    prepared(desk, name="评论分析")
    code_all(desk, {"价格": "的"})
    page = desk.text(desk.ok("context", "report")["htmlPath"])
    assert page.count('data-name="评分"') == 1
