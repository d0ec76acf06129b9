"""The scripted model: one generator for each conversation.

A script is called with its first prompt. It yields a text (which ends the turn), a list of
calls, a `Step` or a `Refusal`, and is sent the `Arrival` that the host answers with. What it
returns is its last text.
"""

import re
import threading
import uuid
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

REMINDER = re.compile(r"\s*<system-reminder>.*?</system-reminder>\s*", re.DOTALL)


def call(tool: str, /, **arguments: object) -> Json:
    plain = {
        name: str(value) if isinstance(value, Path) else value for name, value in arguments.items()
    }
    return {"type": "tool_use", "name": tool, "input": plain}


@dataclass(frozen=True)
class Step:
    """A text or a list of calls, with the input tokens to report in place of the gateway's own
    figure.
    """

    content: str | list[Json]
    usage: int | None = None


@dataclass(frozen=True)
class Refusal:
    """An error from the API in place of an answer."""

    message: str
    status: int = 400


@dataclass(frozen=True)
class Result:
    """One tool result.

    `context` holds the reminders that the host folded into it, and `text` the rest.
    """

    text: str
    is_error: bool = False
    images: int = 0
    context: str = ""


@dataclass(frozen=True)
class Arrival:
    """All that reached the model since it last spoke.

    It unpacks to its results, and `in` searches all of it.
    """

    results: list[Result]
    # Whatever is not a result: the prompt, Stop feedback, hooks' context, the host's reminders.
    text: str

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __bool__(self) -> bool:
        return bool(self.results or self.text)

    def __getitem__(self, index: int) -> Result:
        return self.results[index]

    def __contains__(self, text: str) -> bool:
        return text in self.text or any(text in result.text for result in self.results)


Story = Generator[str | list[Json] | Step | Refusal, Arrival, str | None]
Script = Callable[[Arrival], Story]

LOST = Result("The host never sent this result.", is_error=True)


class Conversation:
    """Runs one script, a step for each request.

    When the script is over, it says "done" to everything.
    """

    def __init__(self, script: Script | None) -> None:
        self.finished = script is None
        self._script = script
        self._story: Story | None = None
        self._awaited: dict[str, Result] = {}
        self._lock = threading.Lock()

    def overhear(self, messages: list[Json]) -> None:
        """Note the results of our calls.

        A request that was refused or compacted may be the only one with them.
        """
        for message in messages:
            for block in blocks_of(message["content"]):
                if self._awaited.get(block.get("tool_use_id", "")) is LOST:
                    self._awaited[block["tool_use_id"]] = _result(block)

    def answer(self, messages: list[Json]) -> Step | Refusal:
        with self._lock:
            results = list(self._awaited.values())
            news = [result.context for result in results] + _new_texts(messages)
            step = self._advance(Arrival(results, "\n".join(filter(None, news))))
            if isinstance(step, Refusal):
                return step
            blocks = [
                {**block, "id": f"toolu_{uuid.uuid4().hex}"}
                if block["type"] == "tool_use"
                else block
                for block in blocks_of(step.content)
            ]
            self._awaited = {block["id"]: LOST for block in blocks if "id" in block}
            return Step(blocks, step.usage)

    def _advance(self, arrival: Arrival) -> Step | Refusal:
        if self._script is None:
            return Step("done")
        try:
            if self._story is None:
                self._story = self._script(arrival)
                step = next(self._story)
            else:
                step = self._story.send(arrival)
        except StopIteration as end:
            self.finished = True
            step = end.value or "done"
        return step if isinstance(step, Step | Refusal) else Step(step)


def blocks_of(content: str | list[Json]) -> list[Json]:
    """The API lets a plain string stand for one text block."""
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _new_texts(messages: list[Json]) -> list[str]:
    start = max(
        (index + 1 for index, message in enumerate(messages) if message["role"] == "assistant"),
        default=0,
    )
    return [
        block["text"]
        for message in messages[start:]
        for block in blocks_of(message["content"])
        if "text" in block
    ]


def _result(block: Json) -> Result:
    parts = blocks_of(block.get("content", ""))
    text = "\n".join(part["text"] for part in parts if "text" in part)
    return Result(
        text=REMINDER.sub("", text),
        is_error=block.get("is_error", False),
        images=sum(part["type"] == "image" for part in parts),
        context="\n".join(reminder.strip() for reminder in REMINDER.findall(text)),
    )
