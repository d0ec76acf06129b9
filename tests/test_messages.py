import re
from importlib import import_module
from string import Formatter

import pytest

from tests.rig import REPO

PACKAGE = REPO / "voc_hooks"
TOPICS = sorted({path.stem for path in PACKAGE.glob("messages/*/[a-z]*.py")})


def catalogue(language, topic):
    texts = import_module(f"voc_hooks.messages.{language}.{topic}").TEXT
    return {
        name: {field for _, field, _, _ in Formatter().parse(text) if field}
        for name, text in texts.items()
    }


@pytest.mark.parametrize("topic", TOPICS)
def test_both_languages_say_the_same_things(topic):
    assert catalogue("zh", topic) == catalogue("en", topic)


def test_every_key_in_the_code_has_a_message():
    source = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    used = set(
        re.findall(
            rf'"({"|".join(TOPICS)})\.(?!(?:md|json|db|html|xlsx|css|toml)")([a-z_]+)"', source
        )
    )
    assert len(used) > 100
    assert [(topic, name) for topic, name in used if name not in catalogue("en", topic)] == []
