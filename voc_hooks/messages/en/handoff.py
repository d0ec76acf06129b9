"""handoff.md, and what a session is told as it starts."""

TEXT = {
    "title": "# Handoff for a new session",
    "task": "Current task",
    "completed": "Completed",
    "closed": "Do not read again",
    "read": "The new session reads only",
    "next": "Next step",
    "prompt": "Prompt to paste into Claude Code",
    "nothing": "Nothing yet.",
    "units_completed": "{count:# unit|# units}, with their summaries in {summaries}: {units}",
    "units_stale": "{count:# unit|# units} whose material changed after their summary: {units}",
    "closed_rest": "Any raw file outside the current unit.",
    "closed_none": "No file is closed, but the summaries already hold what was found.",
    "read_state": "{handoff}, {state}, and as needed the summaries in {summaries}",
    "read_unit": "The material of {unit}, which is listed when the unit is taken",
    "briefing_next": (
        "Start no work on it unless the user asks. When they say continue: {step} More is in "
        "{handoff}."
    ),
    "welcome": "{headline} Say continue to go on.",
    "keep": (
        "Keep the goal, constraints, decisions and breakpoint below, and any findings that are not "
        "saved yet. Leave out the text of raw files."
    ),
    "restored": "{headline} Its progress was restored after the compaction.",
}
