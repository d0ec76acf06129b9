import pytest

from scripts.check_windows import disagreement, figures
from voc_hooks.budget.windows import published_limit


@pytest.mark.parametrize(
    ("model", "limit"),
    [
        ("gpt-5", 272_000),
        ("openai/gpt-5.1-codex-max", 272_000),
        ("gpt-5-2025-08-07", 272_000),
        ("gpt-5-chat", 111_616),
        ("gpt-5-chat-latest", 111_616),
        ("azure/gpt-5.1-chat", 111_616),
        ("gpt-5.2-chat-latest", 111_616),
        ("gpt-5.3-chat-latest", 111_616),
        ("gpt-5.3-codex-spark", 96_000),
        ("gpt-4o-mini", 96_000),
        ("gpt-oss-120b", 99_072),
        ("glm-4.5-air", 96_000),
        ("z-ai/GLM-4.5V:free", 33_536),
        ("accounts/fireworks/models/glm-4p5v", 33_536),
        ("glm-4-7-251222", 168_000),
        ("kimi-k2-0711-preview", 99_072),
        ("kimi-k2-0905-preview", 230_144),
        ("kimi-k2-6", 230_144),
        ("deepseek-reasoner", 99_072),
        ("MiniMax-M2.5", 164_608),
        ("qwen-plus", 129_024),
        ("qwen-plus-latest", None),
        ("gpt-5.4", None),
        ("glm-5-2", None),
        ("claude-opus-4-7", None),
        ("", None),
    ],
)
def test_the_input_that_fits_beside_the_hosts_output(model, limit):
    assert published_limit(model, 32_000) == limit


def test_the_output_takes_at_most_half_of_a_window():
    assert published_limit("glm-4.5v", 128_000) == 32_768


def test_the_check_takes_the_median_of_providers_and_ignores_a_lone_reseller():
    rows = [
        ("zai", "glm-9.1", 100),
        ("a", "GLM-9p1", 900),
        ("b", "glm-9-1", 200),
        ("a", "glm-9-cheap", 50),
    ]
    table = {
        f"{provider}/{name}": {
            "litellm_provider": provider,
            "mode": "chat",
            "max_input_tokens": tokens,
        }
        for provider, name, tokens in rows
    }
    assert figures(table) == {"glm-9.1": 200}


@pytest.mark.parametrize(
    ("name", "theirs", "fault"),
    [
        ("gpt-5", 128_000, "too high"),
        ("gpt-5", 1_000_000, "too low"),
        ("glm-9", 131_072, "missing"),
    ],
)
def test_the_check_finds_each_kind_of_wrong_figure(name, theirs, fault):
    assert fault in disagreement(name, theirs)
    assert disagreement(name, 272_000) is None
