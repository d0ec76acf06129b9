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
        # A refusal denies a call, sends a prompt back, or keeps a turn from ending.
        self.refusal: str | None = None
        self.is_approved = False  # Skips the permission prompt. Only for our own tools.
        self.halt: str | None = None  # Ends the turn.
        self.replacement: object = None  # For the tool's result, in the tool's own shape.
        self.notification: str | None = None

    def render(self) -> Json | str:
        """What the host is to be given: an object, or for PreCompact plain text."""
        if self._event_name == "PreCompact":
            return "\n".join(self.for_model)
        output: Json = {}
        if self.refusal and self._event_name != "PreToolUse":
            output["decision"] = "block"
            output["reason"] = MARK + self.refusal
        specific = self._specific_output()
        if specific:
            output["hookSpecificOutput"] = {"hookEventName": self._event_name, **specific}
        if self.for_user:
            output["systemMessage"] = MARK + " ".join(self.for_user)
        if self.halt:
            output["continue"] = False
            output["stopReason"] = MARK + self.halt
        if self.notification:
            text = "".join(filter(str.isprintable, self.notification))
            output["terminalSequence"] = f"\x1b]9;{MARK}{text}\x07"
        return output

    def _specific_output(self) -> Json:
        specific: Json = {}
        if self.refusal and self._event_name == "PreToolUse":
            specific["permissionDecision"] = "deny"
            specific["permissionDecisionReason"] = MARK + self.refusal
        elif self.is_approved:
            specific["permissionDecision"] = "allow"
        if self.for_model:
            specific["additionalContext"] = MARK + "\n".join(self.for_model)
        if self.replacement is not None:
            specific["updatedToolOutput"] = self.replacement
        return specific
