"""Take what the user said into a story: prompts, replies, and the reasons for refusing a call."""

from __future__ import annotations

from voc_hooks.go_on import says_only_go_on
from voc_hooks.handoff import speech
from voc_hooks.handoff.fitting import BARE_REPLY, size_of
from voc_hooks.handoff.story import BEFORE_A_CALL, CUT_SHORT, MID_TURN, REPLY, UNDELIVERED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.story import Passage, Story

_SHORT_REPLY = 120  # Bytes.
_ENDING_CHARACTERS = 240  # A question stands within so many of an answer's end.
_SHORT_QUESTION = 40
_OPTIONS_CHARACTERS = 2_000  # What a bare "2" chooses from comes before it.


def take_prompt(story: Story, prompt: Passage) -> None:
    """Take the prompt that begins a turn. A bare "continue" is no request."""
    question = _question_before(story, prompt.text)
    if question:
        add_reply(story, prompt, question)
    elif not says_only_go_on(prompt.text):
        add_request(story, prompt)
    _begin_turn(story)


def take_mid_turn_prompt(story: Story, prompt: Passage) -> None:
    """Take a prompt that was typed while the model worked, and has now reached it."""
    unqueue(story, prompt.text)
    prompt.remark = MID_TURN
    add_request(story, prompt)


def enqueue(story: Story, prompt: Passage) -> None:
    """Keep what was typed in mid-turn, in case the host is killed before the model gets it."""
    words = prompt.text
    if words and not words.startswith("/") and not says_only_go_on(words):
        prompt.remark = UNDELIVERED
        story.queued.append(prompt)


def unqueue(story: Story, words: str) -> None:
    """Forget the queued prompt with these words, since it no longer waits."""
    if words and story.queued:
        from voc_hooks.redaction import redact

        spellings = (words, redact(words))  # A story that was stored meanwhile has been masked.
        story.queued = [each for each in story.queued if each.text not in spellings]


def add_reply(story: Story, reply: Passage, question: str) -> None:
    reply.remark = REPLY
    reply.question = question
    add_request(story, reply)


def add_request(story: Story, request: Passage) -> None:
    """Add a request. A session's first one is its goal, unless it carries a remark."""
    is_first = not story.requests or story.requests[-1].session != story.session
    request.is_goal = is_first and not request.remark
    story.requests.append(request)


def _begin_turn(story: Story) -> None:
    if story.answers and story.answers[-1].remark == BEFORE_A_CALL:
        story.answers[-1].remark = CUT_SHORT
    story.steps = []
    story.queued = []
    story.is_unanswered = True


def _question_before(story: Story, reply: str) -> str:
    """The end of the model's last answer, where this reply cannot be understood without it."""
    if not story.answers or story.is_unanswered or reply.endswith(("?", "？")):
        return ""
    last = story.answers[-1]
    ending = last.text[-_ENDING_CHARACTERS:]
    was_asked = "?" in ending or "？" in ending
    is_bare = size_of(reply) <= BARE_REPLY
    if last.session != story.session:  # The user may well have turned to something else.
        is_reply = story.carries_on and was_asked and is_bare
    elif was_asked:
        is_reply = size_of(reply) <= _SHORT_REPLY
    else:
        is_reply = is_bare and not says_only_go_on(reply)
    if not is_reply:
        return ""
    if is_bare and speech.picks_an_option(reply):
        return last.text[-_OPTIONS_CHARACTERS:]
    return _last_sentence(ending) if was_asked else ending


def _last_sentence(ending: str) -> str:
    """The question, and what follows it, without the explanation before it."""
    asked_at = max(ending.rfind("?"), ending.rfind("？"))
    start = max(ending.rfind(mark, 0, asked_at) for mark in ("\n", ". ", "。"))
    if asked_at - start < _SHORT_QUESTION:  # "Shall I?" needs the sentence before it.
        return ending
    return ending[start + 1 :].strip()
