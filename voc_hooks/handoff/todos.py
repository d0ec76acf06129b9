"""Follow the model's list of todos. A story keeps those that are not done."""

from __future__ import annotations

from voc_hooks.budget.transcript import blocks_of
from voc_hooks.handoff.story import IN_PROGRESS, PENDING, Passage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.handoff.story import Story

TODO_TOOLS = ("TodoWrite", "TaskCreate", "TaskUpdate")

_OPEN = (PENDING, IN_PROGRESS)


def take_call(story: Story, call: Json, details: Json, result: Passage) -> None:
    """Apply a call of one of the todo tools, whose result has come."""
    if call["tool"] == "TodoWrite":
        story.todos = []
        for todo in blocks_of(call.get("todos")):
            words = str(todo.get("content", ""))
            _add(story, words, result.line, number="", status=str(todo.get("status")))
    elif call["tool"] == "TaskCreate":
        number = _number_in(details, result.text)
        _add(story, _words_of(call), result.line, number=number, status=PENDING)
    else:
        _update(story, call)


def _add(story: Story, words: str, line: int, *, number: str, status: str) -> None:
    """Add a todo in place of any with its subject, since a new session may list one anew."""
    todo = Passage(words.strip(), story.session, line)
    todo.about = number
    todo.remark = status
    story.todos = [other for other in story.todos if _subject(other) != _subject(todo)]
    if status in _OPEN:
        story.todos.append(todo)


def _update(story: Story, call: Json) -> None:
    """Apply a TaskUpdate to the todo that it names, and drop the todos that are closed."""
    for todo in story.todos:
        # Each session numbers its todos from one again.
        if todo.session != story.session or todo.about != str(call.get("taskId")):
            continue
        if call.get("status"):
            todo.remark = str(call["status"])
        if call.get("subject"):
            todo.text = _words_of(call)
            todo.is_masked = False
    story.todos = [todo for todo in story.todos if todo.remark in _OPEN]


def _number_in(details: Json, result: str) -> str:
    """A new todo's number, from the result's details or else from its "Task #3 created"."""
    created = details.get("task")
    if isinstance(created, dict):
        return str(created.get("id"))
    return result.partition("#")[2].partition(" ")[0]


def _words_of(call: Json) -> str:
    return f"{call.get('subject', '')}\n{call.get('description', '')}".strip()


def _subject(todo: Passage) -> str:
    return todo.text.partition("\n")[0]
