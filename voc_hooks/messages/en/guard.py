"""Refusals: what was refused, why, and the one next step."""

TEXT = {
    "finished": (
        "{path} is closed: its unit, {unit}, is finished. Read its summary instead: {summary}"
    ),
    "later": (
        "{path} is closed: it belongs to {unit}, and you are working on {current}. Finish "
        "{current} first."
    ),
    "no_unit": "{path} is closed: it belongs to {unit}, and you hold no unit. Take one: {step}",
    "next_turn": (
        "{path} is closed: it belongs to {unit}, and this turn has done its unit. Tell the user "
        "what is done, and wait for them to say continue."
    ),
    "held": "{path} is closed: another session or agent is working on its unit, {unit}. {way_in}",
    "unlisted": "{path} is closed: it arrived after the task was prepared. {way_in}",
    "would_refuse": "Let through, since the mode is warn: {reason}",
    "repeated": (
        "{path} has been read twice in this context and has not changed. Use what you have read."
    ),
    "stopped": (
        "{path} was not read: the context is at the stop level, so no more raw files are read. "
    ),
    "over_batch": (
        "{path} (about {tokens:,} tokens) was not read: one step may read 100,000 tokens in all. "
    ),
    "over_budget": (
        "{path} (about {tokens:,} tokens) was not read: {room:,} tokens are left in the budget. "
    ),
    "over_limit": (
        "{path} (about {tokens:,} tokens) was not read: {room:,} more fit under the limit of "
        "{limit:,}. "
    ),
    "over_images": (
        "{path} was not read: a request holds at most 100 images, and that is nearly reached. "
    ),
    "over_bytes": (
        "{path} was not read: a request may hold at most {most:.2g} MB here, and that is nearly "
        "reached. "
    ),
    "ask_later": "Use what you have read, then ask for it again.",
    "lines_fit": "This part fits: offset={offset}, limit={limit}.",
    "pages_fit": 'This part fits: pages="{first}-{last}".',
    "long_lines": (
        "Its lines are too long to read in parts. Print its first {count:,} characters with a "
        "command."
    ),
    "long_lines_no_shell": "Its lines are too long to read in parts. Use your unit's pack instead.",
    "hand_back": "Hand back to the main session now.",
    "save_and_clear": (
        "Save what you have with {step}, then ask the user to type /clear and then continue."
    ),
    "clear": "Answer with what you have. To go on, the user can type /clear or /compact.",
    "mention": (
        "Your message was not sent, because of a file that it attaches with @. Take out the @ and "
        "send it again. {reason}"
    ),
    "quotes_closed": "The command ran, but its output quotes closed material ({source}). ",
    "withheld": (
        "It is withheld. Print only counts or the current unit's part, or read the summaries. "
        "{way_in}"
    ),
    "too_big": "This result is too big (about {tokens:,} tokens). ",
    "spilled": (
        "It is in {path} ({lines:,} lines): Read the part you need, with offset and limit. It "
        "begins:"
    ),
    "spilled_no_room": (
        "It is in {path} ({lines:,} lines), for after /clear: this context is full. It begins:"
    ),
    "shared": (
        "{path} is closed: it belongs to no single unit. Your unit's part of it is in its pack: "
        "{step}. {way_in}"
    ),
    "has_views": "{path} would be illegible or fail to open as it is. Read these instead: {views}",
    "page_too_big": (
        "{path} was not read: the context is full, and the handoff has been written. {way_on}"
    ),
    "skipped": "{path} is closed: its unit, {unit}, was skipped. {way_in}",
    "too_heavy": (
        "{path} was not read: by itself it is too large for a request of at most {most:.2g} MB. "
        "Read the lighter copy that its pack lists, or go on without it."
    ),
    "no_images": (
        "{path} was not read: this model takes no images. Go on from the words, and do not guess "
        "what pictures show."
    ),
    "no_pdfs": (
        "{path} was not read: this model takes no PDF as it is. Use its text instead, which a "
        "task's pack holds."
    ),
    "save_and_hand_back": (
        "Save what you have with {step}, and hand back. The next worker reads the rest."
    ),
    "either": "{tool}, or without that tool {command}",
    "do_without": "Go on without it.",
    "to_take": "If that one has stopped: {step}",
    "to_reopen": "If the user wants it done again: {step}",
    "to_prepare": "Take it in: {step}",
    "to_allow": "If the user wants all of it read: {step}",
    "failed_open": (
        "The guard could not do its check ({reason}), and let the work go on. While that lasts, "
        "closed files may be read and the context may overflow. Run `claude-voc doctor` to find "
        "the cause."
    ),
    "limit_may_be_tried": (
        "Only if the user says that the limit is now higher, or wants to try anyway, ask for the "
        "same read again: it will be let through. "
    ),
    "limit_may_be_dropped": (
        "If that limit has been raised, `claude-voc budget --forget` drops it. "
    ),
}
