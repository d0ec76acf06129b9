"""The dry-run and the demo."""

TEXT = {
    "unknown_event": "voc has no hook named {event}. The hooks are: {events}",
    "bad_payload": "The payload is not a JSON object ({cause}), so nothing was run.",
    "needs_path": "Say what is read: add --path FILE, or --command TEXT for a shell command.",
    "deny": "Refused: {reason}",
    "pass": "Let through.",
    "tells_model": "The model would be told: {text}",
    "tells_user": "The user would be told: {text}",
    "would_write": "It would write: {files}",
    "unchanged": "This was a dry run, and nothing was changed.",
    "intro": (
        "No model and no key are used. The material is invented and the model's part is scripted; "
        "each answer below comes from the real commands and hooks."
    ),
    "step_prepare": "A folder of reviews of four brands becomes a task",
    "step_quote": "Claude invents a quote in its first summary",
    "step_unit": "It corrects the quote",
    "step_refusal": "Claude tries to read the whole raw table at once",
    "step_level": "In the second unit, the context passes the handoff level",
    "step_handoff": "Code has just written a handoff, which begins",
    "step_session": "After /clear, the new session is told",
    "step_wave": "Spring is coded, and the summer's reviews arrive as a second wave",
    "step_drivers": "Both are coded, and you ask what costs the most stars",
    "step_report": "Claude concludes, and code fills in the figures",
    "step_export": "You export the coded data",
    "open": "Open what the client receives:",
    "open_slides": "Slides: {path}",
    "open_word": "Word: {path}",
    "open_html": "Web page: {path}",
    "open_export": "Coded data: {path}",
}
