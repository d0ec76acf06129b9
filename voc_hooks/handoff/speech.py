"""Tell the user's own words from what the host records in the user's name."""

from __future__ import annotations

OWN_MARK = "[voc]"  # Begins the prompt that we submit after clearing a session.

# The host's records of things that are no request. A prompt may begin with any other tag.
_HOST_RECORDS = (
    "<local-command-",
    "<bash-input>",
    "<bash-stdout>",
    "<bash-stderr>",
    "<task-notification>",
    "[Request interrupted",
    OWN_MARK,
)
_ADDED_TAGS = ("system-reminder", "ide_opened_file", "ide_selection")
_FEEDBACK = "the user said:\n"  # In the result of a call that the user turned down with a reason.
_REFUSALS = (OWN_MARK, "the user doesn't want", "permission", "approv", "hook", "<tool_use_error>")

_ORDINALS = (
    *("first", "second", "third", "last", "former", "latter", "both"),
    *("第", "方案", "前者", "后者"),
)


def typed_words(text: str) -> str:
    """What the user typed or pasted, or nothing where the text is the host's."""
    words = text.strip()
    for tag in _ADDED_TAGS:
        while words.startswith(f"<{tag}>"):
            words = words.partition(f"</{tag}>")[2].strip()
    if words.startswith(_HOST_RECORDS):
        return ""
    if words.startswith(("<command-name>", "<command-message>")):
        return f"{inside(words, 'command-name')} {inside(words, 'command-args')}".strip()
    return words


def is_command_of_the_host(text: str) -> bool:
    """Whether it is such as /model. A command that is a prompt has its message before its name."""
    return text.startswith("<command-name>")


def instruction_to_the_host(text: str) -> str:
    """A command such as `/compact keep the spec`. One that sets a value, `/model opus`, is none."""
    if not is_command_of_the_host(text):
        return ""
    arguments = inside(text, "command-args")
    is_a_value = arguments.isascii() and " " not in arguments
    return "" if is_a_value else typed_words(text)


def feedback_in(result: str) -> str:
    """What the user typed when they turned a call down."""
    if not result.startswith("The user doesn't want"):
        return ""
    return result.partition(_FEEDBACK)[2].strip()


def is_refusal(result: str) -> bool:
    """Whether a command's error is that it was never run. The host gives others an exit code."""
    if result.startswith("Exit code"):
        return False
    start = result[:200].lower()
    return any(words in start for words in _REFUSALS)


def inside(text: str, tag: str) -> str:
    """The text from the first opening tag to the last closing one."""
    return text.partition(f"<{tag}>")[2].rpartition(f"</{tag}>")[0].strip()


def picks_an_option(reply: str) -> bool:
    """Whether a reply chooses among options, as "2", "B", "the second one" and "第二个" do."""
    lowered = reply.lower()
    letters = "".join(
        character if character.isascii() and character.isalnum() else " " for character in lowered
    )
    if any(len(word) == 1 for word in letters.split()):
        return True
    return any(ordinal in lowered for ordinal in _ORDINALS)
