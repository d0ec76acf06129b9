"""The rig itself: if it miscounted or swallowed a failure, the other host tests would prove
nothing.
"""

import pytest
from PIL import Image

from tests.rig import Gateway, Host, call


def test_a_script_sees_its_results_and_carries_on_after_an_overflow(tmp_path):
    def main(prompt):
        assert "看看" in prompt
        text, picture, missing = yield [
            call("Read", file_path=host.project / name) for name in ("a.txt", "b.png", "c")
        ]
        assert "你好" in text.text
        assert picture.images == 1
        assert missing.is_error
        prompt = yield "Read them."
        assert "继续" in prompt
        assert "看看" not in prompt
        return "Carried on."

    with (
        Gateway(main, limit=60_000, wording="超过 {limit}") as gateway,
        Host(tmp_path, gateway) as host,
    ):
        (host.project / "a.txt").write_text("你好", encoding="utf-8")
        Image.new("RGB", (560, 540)).save(host.project / "b.png")
        session = host.headless()
        assert session.send("看看").text == "Read them."
        assert "超过 60000" in session.send("长" * 60_000).text
        session.send("/clear")
        assert session.send("继续").text == "Carried on."

    assert [piece.tokens for piece in gateway.refused[0].pieces if piece.is_image] == [400]
    assert gateway.requests[0].session_id != gateway.requests[-1].session_id


def test_an_assertion_in_a_script_fails_the_test(tmp_path):
    def main(prompt):
        assert "goodbye" in prompt, "from the script"
        yield "Never said."

    with (
        pytest.raises(AssertionError, match="from the script"),
        Gateway(main) as gateway,
        Host(tmp_path, gateway) as host,
    ):
        host.headless().send("hello")
