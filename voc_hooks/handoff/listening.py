"""Take the rows of a transcript into a story."""

from __future__ import annotations

from voc_hooks.budget import transcript
from voc_hooks.budget.cost import EDITING_TOOLS
from voc_hooks.handoff import speech
from voc_hooks.handoff.fitting import BARE_REPLY, size_of
from voc_hooks.handoff.story import Passage
from voc_hooks.task.project import HANDOFFS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.handoff.story import Bookmark, Story

_SHELLS = ("Bash", "PowerShell")
_AGENTS = ("Agent", "Task")
_TODO_TOOLS = ("TodoWrite", "TaskCreate", "TaskUpdate")
_DIALOGS = ("AskUserQuestion", "ExitPlanMode")
_FOLLOWED = (*_SHELLS, *_AGENTS, *EDITING_TOOLS, *_TODO_TOOLS, *_DIALOGS)
# The arguments that are needed once a call's result has come. A file's new text is not.
_KEPT_ARGUMENTS = (
    *("command", "description", "file_path", "notebook_path", "plan", "run_in_background"),
    *("todos", "subject", "taskId", "status"),
)
_SHORT_REPLY = 120  # Bytes.
_ENDING_CHARACTERS = 240  # A question stands within so many of an answer's end.
_SHORT_QUESTION = 40
_OPTIONS_CHARACTERS = 2_000  # What a bare "2" chooses from comes before it.
_OUTPUT_CHARACTERS = 1_500
_STEP_CHARACTERS = 200
_KEPT_STEPS = 4


class Listener:
    """For one transcript. Of a subagent's, only what it did to files is taken."""

    def __init__(self, story: Story, bookmark: Bookmark, *, is_agent: bool) -> None:
        self._story = story
        self._bookmark = bookmark
        self._is_agent = is_agent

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

    def _passage(self, text: str, about: str = "", remark: str = "") -> Passage:
        passage = Passage(text.strip(), self._story.session, self._bookmark.line)
        passage.about = about
        passage.remark = remark
        return passage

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
        if tool in _FOLLOWED or tool.startswith("mcp__"):
            call = {name: arguments[name] for name in _KEPT_ARGUMENTS if name in arguments}
            call["tool"] = tool
            call["at"] = transcript.time_of(row)
            self._bookmark.calls[str(block.get("id"))] = call
        if self._is_own(row):
            self._note_step(tool, arguments)

    def _note_step(self, tool: str, arguments: Json) -> None:
        story = self._story
        subject = _subject_of(arguments)
        if story.answers and not story.is_unanswered:
            story.answers[-1].remark = "before_a_call"
        story.steps.append(self._passage(f"{tool} {subject}"))
        del story.steps[:-_KEPT_STEPS]
        story.is_unanswered = True
        story.has_worked = True
        if HANDOFFS in subject.replace("\\", "/"):  # It reads the handoff that it was pointed to.
            story.carries_on = True

    # What the user and the host said.

    def _take_input(self, row: Json) -> None:
        content = transcript.message_of(row).get("content")
        blocks = transcript.blocks_of(content)
        for block in blocks:
            if block.get("type") == "tool_result":
                self._take_result(row, block)
        if self._is_own(row) and not row.get("isMeta") and not row.get("isCompactSummary"):
            self._take_prompt(row, blocks)

    def _take_attachment(self, row: Json) -> None:
        """What arrives while the model works is attached to its next request."""
        attachment = row.get("attachment")
        if not isinstance(attachment, dict) or attachment.get("type") != "queued_command":
            return
        if self._is_own(row) and not attachment.get("isMeta"):
            blocks = transcript.blocks_of(attachment.get("prompt"))
            self._take_prompt(row, blocks, remark="mid_turn")

    def _take_queue(self, row: Json) -> None:
        """If the host is killed during a long command, only the queue has what was typed."""
        words = speech.typed_words(transcript.text_of(row.get("content")))
        if row.get("operation") != "enqueue":
            self._unqueue(words)
        elif words and not words.startswith("/") and not speech.says_only_go_on(words):
            self._story.queued.append(self._passage(words, remark="undelivered"))

    def _unqueue(self, words: str) -> None:
        story = self._story
        if words and story.queued:
            from voc_hooks.redaction import redact

            story.queued = [
                each for each in story.queued if each.text not in (words, redact(words))
            ]

    def _take_prompt(self, row: Json, blocks: list[Json], remark: str = "") -> None:
        parts = []
        for block in blocks:
            text = str(block.get("text", ""))
            if text.lstrip().startswith("<task-notification>"):
                self._take_notification(row, text)
            elif not speech.is_command_of_the_host(text):
                parts.append(speech.typed_words(text))
        words = "\n".join(filter(None, parts))
        if not words or words.startswith("/voc:handoff"):
            return
        if remark:
            self._unqueue(words)
            self._add_request(self._passage(words, remark=remark))
            return
        question = self._question_before(words)
        if question:
            self._add_reply(words, question)
        elif not speech.says_only_go_on(words):
            self._add_request(self._passage(words))
        self._begin_turn()

    def _begin_turn(self) -> None:
        story = self._story
        if story.answers and story.answers[-1].remark == "before_a_call":
            story.answers[-1].remark = "cut_short"
        story.steps = []
        story.queued = []
        story.is_unanswered = True

    def _question_before(self, reply: str) -> str:
        """The end of the model's last answer, where this reply cannot be understood without it."""
        story = self._story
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
            is_reply = is_bare and not speech.says_only_go_on(reply)
        if not is_reply:
            return ""
        if is_bare and speech.picks_an_option(reply):
            return last.text[-_OPTIONS_CHARACTERS:]
        return _last_sentence(ending) if was_asked else ending

    def _add_reply(self, words: str, question: str) -> None:
        reply = self._passage(words, remark="reply")
        reply.question = question
        self._add_request(reply)

    def _add_request(self, request: Passage) -> None:
        story = self._story
        is_first = not story.requests or story.requests[-1].session != story.session
        request.is_goal = is_first and not request.remark
        story.requests.append(request)

    def _take_notification(self, row: Json, text: str) -> None:
        """A subagent or a command has ended in the background."""
        call = self._bookmark.calls.pop(speech.inside(text, "tool-use-id"), {})
        summary = speech.inside(text, "summary")
        result = speech.inside(text, "result")
        status = speech.inside(text, "status")
        if call.get("tool") in _SHELLS:
            self._note_shell_time(row, call)
            if status in ("completed", "failed"):
                self._note_run(call, summary, has_failed=status == "failed")
        elif result:
            self._add_finding(result, str(call.get("description") or summary))

    # What came of a call.

    def _take_result(self, row: Json, block: Json) -> None:
        call_id = str(block.get("tool_use_id"))
        call = self._bookmark.calls.pop(call_id, {})
        tool = str(call.get("tool"))
        text = transcript.text_of(block.get("content"))
        details = row.get("toolUseResult")
        if not isinstance(details, dict):
            details = {}
        if tool in _SHELLS or tool.startswith("mcp__"):
            self._note_shell_time(row, call)
        if tool in EDITING_TOOLS and not block.get("is_error"):
            self._note_edit(call)
        if not self._is_own(row):
            return
        if block.get("is_error"):
            self._take_error(call, text)
        elif details.get("backgroundTaskId") or details.get("status") == "async_launched":
            self._bookmark.calls[call_id] = call  # A notification will tell how it ended.
        elif tool in _SHELLS:
            self._note_run(call, text, has_failed=False)
        elif tool in _AGENTS:
            finding = transcript.text_of(details.get("content")) or text
            self._add_finding(finding, str(call.get("description", "")))
        elif tool in _TODO_TOOLS:
            self._note_todos(call, details, text)
        elif tool == "ExitPlanMode":
            plan = str(details.get("plan") or call.get("plan") or text)
            self._story.plans = [self._passage(plan)]
        elif tool == "AskUserQuestion":
            self._take_choices(details, text)

    def _take_error(self, call: Json, text: str) -> None:
        """Only a command that ran has failed. One that was refused says nothing about the code."""
        feedback = speech.feedback_in(text)
        if feedback:
            step = f"{call.get('tool', '')} {_subject_of(call)}".strip()
            self._add_request(self._passage(feedback, step, "turned_down"))
        elif call.get("tool") in _SHELLS and not speech.is_refusal(text):
            self._note_run(call, text, has_failed=True)

    def _take_choices(self, details: Json, text: str) -> None:
        answers = details.get("answers")
        if not isinstance(answers, dict):
            self._add_request(self._passage(text, remark="mid_turn"))
            return
        for question, answer in answers.items():
            self._add_reply(str(answer), question)

    def _add_finding(self, text: str, about: str) -> None:
        if text.strip():
            self._story.findings.append(self._passage(text, about))

    def _note_edit(self, call: Json) -> None:
        story = self._story
        path = str(call.get("file_path") or call.get("notebook_path") or "")
        if path:
            story.note_change(path)
        for failure in story.failures:
            failure.is_stale = True

    def _note_shell_time(self, row: Json, call: Json) -> None:
        if call["at"]:
            self._story.shell_times.append([call["at"], transcript.time_of(row)])

    def _note_run(self, call: Json, output: str, *, has_failed: bool) -> None:
        story = self._story
        if not has_failed and not story.failures:
            return
        from voc_hooks.handoff.commands import after_run

        run = self._passage(output[-_OUTPUT_CHARACTERS:], str(call.get("command", "")))
        story.failures = after_run(story.failures, run, has_failed=has_failed)

    def _note_todos(self, call: Json, details: Json, text: str) -> None:
        story = self._story
        if call["tool"] == "TodoWrite":
            story.todos = []
            for todo in transcript.blocks_of(call.get("todos")):
                self._add_todo(str(todo.get("content", "")), "", str(todo.get("status")))
        elif call["tool"] == "TaskCreate":
            number = text.partition("#")[2].partition(" ")[0]
            task = details.get("task")
            if isinstance(task, dict):
                number = str(task.get("id"))
            words = f"{call.get('subject', '')}\n{call.get('description', '')}"
            self._add_todo(words, number, "pending")
        else:
            self._update_todo(call)

    def _add_todo(self, words: str, number: str, status: str) -> None:
        """A new session numbers its todos from one again, and may list an earlier one anew."""
        story = self._story
        todo = self._passage(words, number, status)
        subject = todo.text.partition("\n")[0]
        story.todos = [each for each in story.todos if each.text.partition("\n")[0] != subject]
        if status in ("pending", "in_progress"):
            story.todos.append(todo)

    def _update_todo(self, call: Json) -> None:
        story = self._story
        for todo in story.todos:
            if todo.session == story.session and todo.about == str(call.get("taskId")):
                todo.remark = str(call.get("status") or todo.remark)
                if call.get("subject"):
                    todo.text = f"{call['subject']}\n{call.get('description', '')}".strip()
                    todo.is_masked = False
        story.todos = [todo for todo in story.todos if todo.remark in ("pending", "in_progress")]


def _last_sentence(ending: str) -> str:
    """The question, and what follows it, without the explanation before it."""
    asked_at = max(ending.rfind("?"), ending.rfind("？"))
    start = max(ending.rfind(mark, 0, asked_at) for mark in ("\n", ". ", "。"))
    if asked_at - start < _SHORT_QUESTION:  # "Shall I?" needs the sentence before it.
        return ending
    return ending[start + 1 :].strip()


def _subject_of(arguments: Json) -> str:
    """What a call is about, in a line."""
    for name in ("command", "file_path", "notebook_path", "description", "pattern"):
        if arguments.get(name):
            return " ".join(str(arguments[name])[:_STEP_CHARACTERS].split())
    return ""
