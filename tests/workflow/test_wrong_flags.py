"""A wrong flag or value is explained in the task's language."""

import pytest

FAULTS = [
    (
        "context query --sort best",
        "'--sort' must be one of likes, date.",
        "'--sort' 只能是 likes, date 之一。",
    ),
    ("context query --page two", "'--page' must be a whole number.", "'--page' 应为整数。"),
    ("hook Stop --used -1", "from 0 to 1000000000.", "'--used' 应为 0 到 1000000000 之间的整数。"),
    ("context query --theme", "--theme needs a value.", "--theme 后面要跟一个值。"),
    ("context spam --yes=1", "--yes takes no value.", "--yes 后面不能带值。"),
    ("context checkpoint", "'--unit' is missing.", "缺少 '--unit'。"),
    ("context status --zzz", "There is no option --zzz.", "没有 --zzz 这个选项。"),
    ("context query --stanse x", "Did you mean --stance", "是不是 --stance"),
]


@pytest.mark.parametrize(("name", "is_chinese"), [("Reviews", False), ("用户评论", True)])
def test_each_fault_is_told_in_the_language_of_the_task(desk, name, is_chinese):
    desk.add_units(1)
    desk.ok("context", "prepare", "--root", "data", "--task", name)
    for command, english, chinese in FAULTS:
        reply = desk.run(*command.split())
        assert reply["error"]["code"] == "bad_usage"
        assert (chinese if is_chinese else english) in reply["assistantMessage"]
