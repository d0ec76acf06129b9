"""What a hook has to say, in the shape that the host takes for its event."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json

MARK = "[voc] "  # So that the user and the model know who is speaking.


class Answer:
    """With nothing set it renders as nothing, and the call goes ahead untouched."""

    def __init__(self, event_name: str) -> None:
        self._event_name = event_name
        self.for_model: list[str] = []
        self.for_user: list[str] = []
        self.refusal: str | None = (
            None  # Denies a call, sends a prompt back, or keeps a turn from ending.
        )
        self.is_approved = False  # Skips the permission prompt. Only for our own tools.
        self.halt: str | None = None  # Ends the turn.
        self.replacement: object = None  # For the tool's result, in the tool's own shape.
        self.notification: str | None = None

    def render(self) -> Json | str:
        if self._event_name == "PreCompact":
            return "\n".join(self.for_model)
        output: Json = {}
        specific: Json = {}
        if self.refusal and self._event_name == "PreToolUse":
            specific = {
                "permissionDecision": "deny",
                "permissionDecisionReason": MARK + self.refusal,
            }
        elif self.refusal:
            output = {"decision": "block", "reason": MARK + self.refusal}
        elif self.is_approved:
            specific = {"permissionDecision": "allow"}
        if self.for_model:
            specific["additionalContext"] = MARK + "\n".join(self.for_model)
        if self.replacement is not None:
            specific["updatedToolOutput"] = self.replacement
        if specific:
            output["hookSpecificOutput"] = {"hookEventName": self._event_name, **specific}
        if self.for_user:
            output["systemMessage"] = MARK + " ".join(self.for_user)
        if self.halt:
            output |= {"continue": False, "stopReason": MARK + self.halt}
        if self.notification:
            text = "".join(filter(str.isprintable, self.notification))
            output["terminalSequence"] = f"\x1b]9;{MARK}{text}\x07"
        return output
