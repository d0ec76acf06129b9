"""Auto mode."""

TEXT = {
    "on": "Auto mode is on.",
    "off": "Auto mode is off. Each turn does one unit again.",
    "on_at_terminal": (
        "Auto mode is on. Say continue in Claude Code, and it will do all the remaining units."
    ),
    "bad_switch": "Auto mode can be on or off, not {value}.",
    "hand_out": (
        "{left:# unit is|# units are} left. Read none yourself: start {count} {worker} "
        "{count:agent|agents} in one step, in the foreground, with the prompt “go”. Repeat until "
        "one says that none is left, with as many as the last answer asks for. Replace one that "
        "fails with a new one, and never resume it."
    ),
    "by_yourself": (
        " If workers cannot run, do the units yourself with voc_context_next_unit (or `claude-voc "
        "context next`)."
    ),
    "full": (
        "This context is full, so start no more agents. End your turn: the run goes on in a fresh "
        "context."
    ),
    "full_user": "This conversation is at {size}. It will be cleared, and the run will go on.",
    "resume": "Continue the task.",
    "rolling_over": (
        "Progress is saved, and the run goes on in a fresh conversation. If nothing happens, type "
        "/clear and then continue."
    ),
    "clear_by_hand": (
        "This conversation is full, and progress is saved. Type /clear and then continue."
    ),
    "interrupted": "Auto mode is suspended, since you interrupted it. Say continue to go on.",
    "finished": (
        "The run is over: {done} of {total:# unit is|# units are} completed. The report is in "
        "{final}."
    ),
    "no_progress": (
        "Auto mode has ended, since it was making no progress: {done} of "
        "{total:# unit is|# units are} completed. Say continue to try one unit, or ask Claude to "
        "run claude-voc doctor."
    ),
    "set_aside": (
        "{unit} failed three times, and is set aside ({why}). To try it again, ask to reopen it."
    ),
    "progress": "{done} of {total:# unit is|# units are} completed.",
    "hand_back": "Take no more units. Hand back now: {left} are left.",
    "long_unit": (
        "{path} was not read: your context is long enough. Save with the status in_progress, and "
        "hand back."
    ),
    "write_report": (
        "No unit is left. Call voc_context_report (or `claude-voc context report`), and do as it "
        "says."
    ),
    "still_held": "Saved. Still to save: {unit}",
    "handed_back": "Units saved: {count}. Left: {left}. ",
    "unconcluded": (
        "The run is over: {done} of {total:# unit is|# units are} completed. Type /voc:report to "
        "write the conclusions."
    ),
    "outage": (
        "The run is paused, since requests to the model are failing ({words}). No unit was skipped "
        "for it. Say continue once that has passed or is put right."
    ),
    "after_outage": "Going on from where the model's service failed ({words}).",
    "wait": (
        "The run is paused, since requests to the model are failing. Start no more agents, and "
        "read no unit yourself. Ask the user to say continue once that has passed or is put right, "
        "and end your turn."
    ),
    "none_left": (
        "No unit is left. Hand back, and say so: the main session calls voc_context_report."
    ),
    "after_saving": "Save any other unit that you hold, then hand back.",
    "write_conclusions": (
        "The report lacks only its conclusions. Write them from the digest that you have, and pass "
        "them to voc_context_report as conclusions (or `claude-voc context report --conclusions "
        "FILE`)."
    ),
    "next_round": "Start {count} {worker}.",
    "report_too": (
        " After them, in the same step, call voc_context_report with ifDone true: it waits for "
        "them, and gives what the conclusions are written from."
    ),
    "not_done": "No report was written, since units are left. Go on as the workers' answers say.",
    "only_hand_back": "Now hand back.",
}
