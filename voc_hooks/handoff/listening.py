"""Sort the rows of a transcript into the model's words, the user's words, and calls."""

from __future__ import annotations

from voc_hooks.budget import transcript
from voc_hooks.handoff import requests, speech
from voc_hooks.handoff.calls import CallFollower, subject_of
from voc_hooks.handoff.story import BEFORE_A_CALL
from voc_hooks.task.project import HANDOFFS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.handoff.story import Bookmark, Passage, Story

_KEPT_STEPS = 4


class Listener:
    """For one transcript. Of a subagent's, only what it did to files is taken."""

    def __init__(self, story: Story, bookmark: Bookmark, *, is_agent: bool) -> None:
        self._story = story
        self._bookmark = bookmark
        self._is_agent = is_agent
        self._calls = CallFollower(story, bookmark)

    def take(self, row: Json) -> None:
        kind = row.get("type")
        if "cwd" in row and self._is_own(row):
            self._story.folder = str(row["cwd"])
        if kind == "assistant":
            self._take_answer(row)
        elif kind == "user":
            self._take_input(row)
        elif kind == "attachment":
            self._take_attachment(row)
        elif kind == "queue-operation":
            self._take_queue(row)

    def _is_own(self, row: Json) -> bool:
        return not self._is_agent and not row.get("isSidechain")

    def _passage(self, text: str) -> Passage:
        return self._story.passage(text, self._bookmark)

    # What the model said and asked for.

    def _take_answer(self, row: Json) -> None:
        message = transcript.message_of(row)
        if message.get("model") == transcript.SYNTHETIC or row.get("isApiErrorMessage"):
            return
        for block in transcript.blocks_of(message.get("content")):
            if block.get("type") == "tool_use":
                self._take_call(row, block)
            elif block.get("type") == "text" and self._is_own(row):
                self._take_words(str(block.get("text", "")))

    def _take_words(self, text: str) -> None:
        if text.strip():
            self._story.note_answer(self._passage(text))

    def _take_call(self, row: Json, block: Json) -> None:
        tool = str(block.get("name"))
        arguments = block.get("input")
        if not isinstance(arguments, dict):
            arguments = {}
        self._calls.expect_result(row, str(block.get("id")), tool, arguments)
        if self._is_own(row):
            self._note_step(tool, arguments)

    def _note_step(self, tool: str, arguments: Json) -> None:
        """Note one of the session's own calls, which shows that its turn is not over."""
        story = self._story
        subject = subject_of(arguments)
        if story.answers and not story.is_unanswered:
            story.answers[-1].remark = BEFORE_A_CALL
        story.steps.append(self._passage(f"{tool} {subject}"))
        del story.steps[:-_KEPT_STEPS]
        story.is_unanswered = True
        story.has_worked = True
        if HANDOFFS in subject.replace("\\", "/"):  # It reads the handoff that it was pointed to.
            story.carries_on = True

    # What the user and the host said.

    def _take_input(self, row: Json) -> None:
        """Take a row in the user's name: results of calls, notifications, or a typed prompt."""
        blocks = transcript.blocks_of(transcript.message_of(row).get("content"))
        results = [block for block in blocks if block.get("type") == "tool_result"]
        if not self._is_own(row):
            for result in results:
                self._calls.take_effect_on_files(row, result)
            return
        for result in results:
            self._calls.take_result(row, result)
        if row.get("isMeta") or row.get("isCompactSummary"):
            return
        self._take_notifications(row, blocks)
        words = _typed_words(blocks)
        if words:
            requests.take_prompt(self._story, self._passage(words))
        instruction = speech.instruction_to_the_host(transcript.text_of(blocks))
        if instruction:  # It begins no turn, since the model is not asked.
            requests.add_request(self._story, self._passage(instruction))

    def _take_attachment(self, row: Json) -> None:
        """Take what arrived while the model worked, which is attached to its next request."""
        attachment = row.get("attachment")
        if not isinstance(attachment, dict) or attachment.get("type") != "queued_command":
            return
        if not self._is_own(row) or attachment.get("isMeta"):
            return
        blocks = transcript.blocks_of(attachment.get("prompt"))
        self._take_notifications(row, blocks)
        words = _typed_words(blocks)
        if words:
            requests.take_mid_turn_prompt(self._story, self._passage(words))

    def _take_queue(self, row: Json) -> None:
        words = speech.typed_words(transcript.text_of(row.get("content")))
        if row.get("operation") == "enqueue":
            requests.enqueue(self._story, self._passage(words))
        else:
            requests.unqueue(self._story, words)

    def _take_notifications(self, row: Json, blocks: list[Json]) -> None:
        for block in blocks:
            text = str(block.get("text", ""))
            if text.lstrip().startswith("<task-notification>"):
                self._calls.take_notification(row, text)


def _typed_words(blocks: list[Json]) -> str:
    """What the user typed in a message, unless it only asks for the handoff."""
    texts = [str(block.get("text", "")) for block in blocks]
    parts = [speech.typed_words(text) for text in texts if not speech.is_command_of_the_host(text)]
    words = "\n".join(filter(None, parts))
    return "" if words.startswith("/voc:handoff") else words
