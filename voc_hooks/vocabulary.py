"""The other spellings that people and models give to stances and to the reserved themes."""

_STANCES = {
    "positive": ("正面", "积极", "好评", "正向", "pos", "+", "＋"),
    "negative": ("负面", "消极", "差评", "负向", "neg", "-", "－", "−", "–"),
    "neutral": ("中性", "中立", "=", "＝"),
    "question": ("提问", "疑问", "询问", "?", "？"),
    "request": ("诉求", "请求", "建议", "需求", "suggestion", "!", "！"),
    "mixed": ("褒贬不一", "混合", "both", "~"),
}
STANCE_WORDS = [word for stance, spellings in _STANCES.items() for word in (stance, *spellings)]
_RESERVED = {"noise": ("噪音", "噪声"), "other": ("其他", "其它")}
RESERVED_WORDS = [word for name, spellings in _RESERVED.items() for word in (name, *spellings)]


def stance_name(given: str) -> str:
    """The stance that a word stands for, or the word itself in lower case."""
    word = given.strip().lower()
    for stance, spellings in _STANCES.items():
        if word in spellings:
            return stance
    return word


def reserved_name(given: str) -> str | None:
    """The reserved theme that a word stands for, if any."""
    for name, spellings in _RESERVED.items():
        if given.lower() in (name, *spellings):
            return name
    return None
