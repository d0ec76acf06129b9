"""What is said as a context fills up, and at the end of a turn."""

TEXT = {
    "size": "{percent}% of its budget ({used:,} of {budget:,} tokens)",
    "estimated_size": "an estimated {percent}% of its budget ({used:,} of {budget:,} tokens)",
    "notice_model": (
        "The context is at {size}. Finish the current unit before you read anything else."
    ),
    "notice_user": "This conversation is at {size}. There is nothing to do yet.",
    "handoff_model": "The context is at {size}. A checkpoint and the handoff have been written. ",
    "handoff_user": "This conversation is at {size}, and progress has been saved. ",
    "stop_model": (
        "The context is at {size}: no more raw files can be read. The handoff has been written. "
    ),
    "stop_user": (
        "This conversation is at {size}, so reading has stopped. Progress has been saved. "
    ),
    "save": (
        "Save what you have now, with the status in_progress unless the unit is finished: {step}. "
    ),
    "then_clear": "Then end your turn, and ask the user to type /clear and then continue.",
    "then_hand_back": "Then hand back to the main session in one line.",
    "how_to_go_on": (
        "When Claude has answered, type /clear and then continue. The handoff is in {handoff}."
    ),
    "session_saved": (
        "This conversation is at {size}. A handoff is saved in {handoff}; after /clear it is "
        "restored."
    ),
    "no_room": (
        "Even a new conversation has no room to work, so clearing will not help: the system "
        "prompt, tools and CLAUDE.md take about {fixed:,} tokens of a budget of {budget:,} (the "
        "limit is {limit:,}: {source}). Turn off MCP servers and plugins that are not needed, "
        "correct the limit, or use a larger model."
    ),
    "source_setting": "set by you",
    "source_learned": "learned from an overflow",
    "source_published": "the model's published window",
    "source_host": "reported by Claude Code",
    "source_assumed": "assumed",
    "halt": (
        "The turn was ended just short of the context limit. Progress is saved: type /clear and "
        "then continue."
    ),
    "summary_wanted": (
        "You have read {unit} and not saved it. Save its summary, with the status in_progress "
        "unless the unit is finished: {step}"
    ),
    "many_units": (
        "This conversation has done {count:# unit|# units}, and progress is saved. Type /clear and "
        "then continue."
    ),
    "no_progress": (
        "{count} turns in a row made no progress. The handoff is saved: type /clear and then "
        "continue."
    ),
    "thrashing": (
        "Three compactions have passed with no progress. The handoff is saved: type /clear and "
        "then continue."
    ),
    "thrashing_model": (
        "Three compactions have passed with no progress, so no more raw files can be read. "
        "Save what you have, and ask the user to type /clear and then continue."
    ),
    "suggest_model": (
        "{folder} holds more than one context can read. If the job is to go through it, prepare it "
        "first: {step}"
    ),
    "suggest_user": (
        "{folder} is too big for one conversation. Say “prepare this folder” to have it read in "
        "parts, with progress saved."
    ),
    "size_in_images": "{percent}% of the pictures that a request may hold ({used} of {most})",
    "size_in_bytes": (
        "{percent}% of the bytes that a request may hold ({used:.1f} of {most:.2g} MB)"
    ),
    "thrashing_agent": (
        "Three compactions have passed with no progress, so no more raw files can be read. Save "
        "what you have, and hand back."
    ),
    "ended_repeated_call": (
        "The turn was ended, since the same call ({tool}) was made again and again to no effect. "
        "Progress and any draft are kept: say continue to try again."
    ),
    "ended_over_budget": (
        "The turn was ended, since the context is past its budget. Progress and any draft are "
        "kept: type /clear and then continue."
    ),
}
