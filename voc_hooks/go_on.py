"""Tell whether a prompt says to go on with earlier work."""

# A prompt that has nothing but these and the fillers says only to go on.
_GO_ON = (
    *("继续", "繼續", "接着", "下一个"),
    *("/voc:continue", "continue", "go on", "keep going", "next"),
)
_CHINESE_FILLERS = (*"请好的吧啊做", "处理", "分析", "任务", "单元", "样本", "全部")
_ENGLISH_FILLERS = ("please", "ok", "okay", "yes", "with", "the", "task", "unit", "one", "all")
_SHORT_PROMPT = 40

# One of these near the start takes up an earlier session's work.
_TAKE_UP = (
    *("继续", "繼續", "接着"),
    *("continue", "go on", "keep going", "carry on", "pick up", "resume"),
)
_OPENING = 24


def begins_with_go_on(prompt: str) -> bool:
    """Whether it opens like "continue with the migration". A wrong yes costs only tokens."""
    opening = prompt[:_OPENING].lower()
    return any(phrase in opening for phrase in _TAKE_UP)


def says_only_go_on(prompt: str) -> bool:
    """Whether it says nothing else. This restarts auto mode, so "next.js fails" must not count."""
    if len(prompt) >= _SHORT_PROMPT:
        return False
    rest = prompt.lower()
    if not any(phrase in rest for phrase in _GO_ON):
        return False
    for phrase in (*_GO_ON, *_CHINESE_FILLERS):
        rest = rest.replace(phrase, " ")
    words = "".join(character if character.isalnum() else " " for character in rest).split()
    return all(word in _ENGLISH_FILLERS for word in words)
