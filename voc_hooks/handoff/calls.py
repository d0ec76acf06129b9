"""Take what came of the model's calls into a story: edits, failures, findings and plans."""

from __future__ import annotations

from voc_hooks.budget import transcript
from voc_hooks.handoff import requests, speech, todos
from voc_hooks.handoff.story import MID_TURN, TURNED_DOWN
from voc_hooks.tool_names import AGENT_TOOLS, EDITING_TOOLS, SHELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.handoff.story import Bookmark, Passage, Story

_DIALOGS = ("AskUserQuestion", "ExitPlanMode")
_FOLLOWED = (*SHELLS, *AGENT_TOOLS, *EDITING_TOOLS, *todos.TODO_TOOLS, *_DIALOGS)
# The arguments that are needed once a call's result has come. A file's new text is not.
_KEPT_ARGUMENTS = (
    *("command", "description", "file_path", "notebook_path", "plan", "run_in_background"),
    *("todos", "subject", "taskId", "status"),
)
_OUTPUT_CHARACTERS = 1_500
_SUBJECT_CHARACTERS = 200


class CallFollower:
    """Keeps each call that may matter in a transcript's bookmark, until its result comes."""

    def __init__(self, story: Story, bookmark: Bookmark) -> None:
        self._story = story
        self._bookmark = bookmark

    def expect_result(self, row: Json, call_id: str, tool: str, arguments: Json) -> None:
        if tool in _FOLLOWED or tool.startswith("mcp__"):
            call = {name: arguments[name] for name in _KEPT_ARGUMENTS if name in arguments}
            call["tool"] = tool
            call["at"] = transcript.time_of(row)
            self._bookmark.calls[call_id] = call

    def take_effect_on_files(self, row: Json, block: Json) -> Json:
        """Note what a call may have done to files, as a subagent's does too. Returns the call."""
        call = self._bookmark.calls.pop(str(block.get("tool_use_id")), {})
        tool = str(call.get("tool"))
        if tool in SHELLS or tool.startswith("mcp__"):
            self._note_shell_time(row, call)
        elif tool in EDITING_TOOLS and not block.get("is_error"):
            self._note_edit(call)
        return call

    def take_result(self, row: Json, block: Json) -> None:
        """Take the result of one of the session's own calls."""
        call = self.take_effect_on_files(row, block)
        tool = str(call.get("tool"))
        text = transcript.text_of(block.get("content"))
        details = row.get("toolUseResult")
        if not isinstance(details, dict):
            details = {}
        if block.get("is_error"):
            self._take_error(call, text)
        elif details.get("backgroundTaskId") or details.get("status") == "async_launched":
            # A notification will tell how it ended.
            self._bookmark.calls[str(block.get("tool_use_id"))] = call
        elif tool in SHELLS:
            self._note_run(call, text, has_failed=False)
        elif tool in AGENT_TOOLS:
            finding = transcript.text_of(details.get("content")) or text
            self._add_finding(finding, str(call.get("description", "")))
        elif tool in todos.TODO_TOOLS:
            todos.take_call(self._story, call, details, self._passage(text))
        elif tool == "ExitPlanMode":
            plan = str(details.get("plan") or call.get("plan") or text)
            self._story.plans = [self._passage(plan)]
        elif tool == "AskUserQuestion":
            self._take_choices(details, text)

    def take_notification(self, row: Json, text: str) -> None:
        """Take the host's news that a subagent or a command has ended in the background."""
        call = self._bookmark.calls.pop(speech.inside(text, "tool-use-id"), {})
        summary = speech.inside(text, "summary")
        result = speech.inside(text, "result")
        status = speech.inside(text, "status")
        if call.get("tool") in SHELLS:
            self._note_shell_time(row, call)
            if status in ("completed", "failed"):
                self._note_run(call, summary, has_failed=status == "failed")
        elif result:
            self._add_finding(result, str(call.get("description") or summary))

    def _take_error(self, call: Json, text: str) -> None:
        """Take the user's reason for a refusal, or the failure of a command that really ran."""
        feedback = speech.feedback_in(text)
        if feedback:
            step = f"{call.get('tool', '')} {subject_of(call)}".strip()
            requests.add_request(self._story, self._passage(feedback, step, TURNED_DOWN))
        elif call.get("tool") in SHELLS and not speech.is_refusal(text):
            self._note_run(call, text, has_failed=True)

    def _take_choices(self, details: Json, text: str) -> None:
        """Take the user's answers to AskUserQuestion, with their questions if those are known."""
        answers = details.get("answers")
        if not isinstance(answers, dict):
            requests.add_request(self._story, self._passage(text, remark=MID_TURN))
            return
        for question, answer in answers.items():
            requests.add_reply(self._story, self._passage(str(answer)), question)

    def _add_finding(self, text: str, about: str) -> None:
        if text.strip():
            self._story.findings.append(self._passage(text, about))

    def _note_edit(self, call: Json) -> None:
        """Note the edited file. Each earlier failure may have been mended by the edit."""
        story = self._story
        path = str(call.get("file_path") or call.get("notebook_path") or "")
        if path:
            story.note_change(path)
        for failure in story.failures:
            failure.is_stale = True

    def _note_shell_time(self, row: Json, call: Json) -> None:
        """Keep when a call began and ended, to find the files that changed meanwhile."""
        if call["at"]:
            self._story.shell_times.append([call["at"], transcript.time_of(row)])

    def _note_run(self, call: Json, output: str, *, has_failed: bool) -> None:
        """Update the failing commands after this one has run."""
        story = self._story
        if not has_failed and not story.failures:
            return
        from voc_hooks.handoff.commands import after_run

        run = self._passage(output[-_OUTPUT_CHARACTERS:], str(call.get("command", "")))
        story.failures = after_run(story.failures, run, has_failed=has_failed)

    def _passage(self, text: str, about: str = "", remark: str = "") -> Passage:
        passage = self._story.passage(text, self._bookmark)
        passage.about = about
        passage.remark = remark
        return passage


def subject_of(arguments: Json) -> str:
    """What a call is about, in a line."""
    for name in ("command", "file_path", "notebook_path", "description", "pattern"):
        if arguments.get(name):
            return " ".join(str(arguments[name])[:_SUBJECT_CHARACTERS].split())
    return ""
