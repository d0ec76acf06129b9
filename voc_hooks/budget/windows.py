"""The published windows of models that the host does not know.

A name also stands for its variants, such as `gpt-5-mini`, unless a longer name says otherwise.
scripts/check_windows.py checks the figures.
"""

_MAX_INPUT = {
    272_000: "gpt-5 gpt-5.1 gpt-5.2 gpt-5.3",
    129_024: "qwen-plus qwen-turbo",
    111_616: "gpt-5-chat gpt-5.1-chat gpt-5.2-chat gpt-5.3-chat",
    98_304: "deepseek-r1 qwq-plus",
}
# These hold the output too.
_WINDOWS = {
    262_144: (
        "kimi-k2-0905 kimi-k2-instruct-0905 kimi-k2-thinking kimi-k2-turbo kimi-k2.5 kimi-k2.6 "
        "kimi-k2.7 qwen3-30b-a3b-instruct qwen3-30b-a3b-thinking qwen3-235b-a22b-instruct "
        "qwen3-235b-a22b-thinking"
    ),
    258_048: "qwen3-max",
    200_000: "glm-4.6 glm-4.7 glm-5 glm-5v glm-5.1 minimax-m2 o1 o3 o4-mini",
    196_608: "minimax-m2.1 minimax-m2.5 minimax-m2.7",
    163_840: "deepseek-r1-0528 deepseek-v3-0324 deepseek-v3.2",
    160_000: "qwen3-coder-30b",
    131_072: (
        "deepseek-chat deepseek-r1-distill deepseek-reasoner deepseek-v3.1 glm-4.6v gpt-oss "
        "kimi-k2 kimi-latest-128k kimi-thinking moonshot-v1-128k moonshot-v1-auto qwen3-30b-a3b "
        "qwen3-235b-a22b qwen3-vl-32b qwen3-vl-235b"
    ),
    128_000: (
        "deepseek-v3 glm-4-32b glm-4.5 gpt-4-0125 gpt-4-1106 gpt-4-turbo gpt-4-vision gpt-4.5 "
        "gpt-4o gpt-5.3-codex-spark gpt-5.3-instant gpt-chat o1-mini o1-preview"
    ),
    65_536: "deepseek-coder glm-4.5v",
}
# Variants that hold about a million. Gateways often allow less, so they are given no figure.
_LARGER = (
    "minimax-m2.1-lightning minimax-m2.5-lightning qwen-plus-2025-07-28 "
    "qwen-plus-2025-09-11 qwen-plus-latest qwen-turbo-2024-11-01 qwen-turbo-2025-04-28 "
    "qwen-turbo-latest"
)


def published_limit(model: str, output: int) -> int | None:
    """The most input that leaves room for `output`. `gpt-5.4` is no variant of `gpt-5`."""
    name = plain_name(model)
    while name and name not in _LARGER.split():
        most_input = _find(name, _MAX_INPUT)
        if most_input:
            return most_input
        window = _find(name, _WINDOWS)
        if window:
            return window - min(output, window // 2)
        name = name.rpartition("-")[0]
    return None


def _find(name: str, table: dict[int, str]) -> int | None:
    for tokens, names in table.items():
        if name in names.split():
            return tokens
    return None


def plain_name(model: str) -> str:
    """The name in `vendor/name:tag`, with `glm-5p2` and `glm-5-2` both spelt `glm-5.2`."""
    name = model.lower().rpartition("/")[2].partition(":")[0]
    words: list[str] = []
    for word in name.split("-"):
        major, _, minor = word.rpartition("p")
        if major[-1:].isdecimal() and minor[:1].isdecimal():
            words.append(f"{major}.{minor}")
        elif words and _is_minor_version(word, after=words[-1]):
            words[-1] += f".{word}"
        else:
            words.append(word)
    return "-".join(words)


def _is_minor_version(word: str, *, after: str) -> bool:
    is_one_digit = len(word) == 1 and word.isdecimal()
    return is_one_digit and after[-1:].isdecimal() and "." not in after
