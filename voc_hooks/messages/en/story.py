"""The handoff of one session, and what is said when it comes back."""

TEXT = {
    # What comes before and after the page.
    "file_opening": (
        "# Handoff for a new session\n\nWritten by code from the session's transcript at {at}. "
        "Credentials are masked. Go on from “Where it stands”, and keep to all that the user said."
    ),
    "after_clear": (
        "The user cleared the last session, and this is its handoff. If their next message goes on "
        "with this work, keep to all that they said below. If it is about something else, ignore "
        "the handoff."
    ),
    "after_continue": (
        "This is the handoff of the last session, which the user seems to want to go on with. If "
        "so, keep to all that they said below."
    ),
    "after_compaction": (
        "The conversation was compacted. This handoff was written by code from the transcript. "
        "Where it differs from the summary on what the user said, it is right."
    ),
    "all_in_file": (
        "This handoff is also in {handoff}, at greater length, with the transcript's path."
    ),
    "more_in_file": (
        "Parts were cut to save room. Before you go on with this work, read them in {handoff}."
    ),
    "transcript": (
        "For anything that was cut, search the transcript, which is too long to read whole: "
        "{transcript}"
    ),
    "earlier_handoff": (
        "Earlier sessions' transcripts are beside it. The handoff before this one is {earlier}."
    ),
    # Headings.
    "requests": "What the user said, oldest first (where two differ, the later holds)",
    "state": "Where it stands",
    "last_answer": "Claude's last words",
    "todos": "Open todos",
    "plan": "The plan that the user approved (parts may be done)",
    "failures": "Commands whose last run failed",
    "reruns": "Commands that failed once, and were run again",
    "findings": "What subagents found (not the user's words)",
    "earlier_answers": "Claude's earlier answers, oldest first",
    "background": "What the user said in earlier sessions, perhaps about other work",
    # Lines in a section.
    "left_out": "({count} more are left out.)",
    "new_session": "(A new session began here.)",
    "cut": "(Cut at […]. It is whole on line {line} of {session}.jsonl.)",
    "reply": "Claude had just said: “{question}” The user replied:",
    "mid_turn": "Typed while Claude was working:",
    "undelivered": "Typed while Claude was working, and not yet seen by it:",
    "turned_down": "The user turned down a call ({about}), and said:",
    "before_a_call": "Said in the middle of a turn, before further calls:",
    "cut_short": "Said in the middle of a turn that was cut short:",
    "command": "Command: {about}",
    "edited_since": "Files were edited after this run, so run it again before you trust it.",
    "status_hidden": "This run hid its exit status, so only its output tells whether it passed.",
    "subagent": "Subagent: {about}",
    "pending": "to do",
    "in_progress": "in progress",
    "inherited": "left open by an earlier session; check whether it has been done since",
    "unanswered": (
        "The last turn was not finished, so check what was done before you repeat a step."
    ),
    "steps": "Its last calls, of which the very last may not have run: {steps}",
    "branch": "Branch: {branch}",
    "changed": "Files changed, latest first: {files}",
    "deleted": "{file} (deleted)",
    # One line each.
    "restored": "The handoff is restored, with your instructions: {handoff}",
    "restored_after_clear": (
        "The handoff is restored (“{topic}”). Say continue to go on, or /clear again to drop it. "
        "It is in {handoff}."
    ),
    "pointer_user": (
        "The last session here (“{topic}”) left a handoff. Say continue to go on with it: {handoff}"
    ),
    "pointer_model": (
        "The last session here left a handoff in {handoff}. Read it first if the user asks to "
        "continue or refers to that work, and otherwise ignore it."
    ),
    "pointer_in_task": (
        "The user gave further instructions in the last session. Before you go on, read {handoff}."
    ),
    "written": (
        "The handoff is saved in {handoff}. After /clear it is restored, and in a new session "
        "“continue” takes it up."
    ),
    "resume": "Read {handoff}, and go on from where that session stopped.",
    "wind_up": (
        "This context is nearly full, and will be cleared when your turn ends. Finish the step "
        "that you are on, then end your turn by saying what is done and what comes next. You will "
        "be asked to go on from a handoff."
    ),
    "rolling_over": (
        "This conversation is full. It will now be cleared, and go on from its handoff."
    ),
    "go_on": (
        "The session was cleared because it was full. Go on from the handoff. This message is "
        "automatic and answers no question: if the work is done, or waits for the user, repeat "
        "that in a few lines and stop."
    ),
}
