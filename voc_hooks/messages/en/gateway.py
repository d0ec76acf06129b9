"""What a gateway was found to refuse, and what the user can do about it."""

TEXT = {
    "no_images_stated": (
        "{model} takes no images here. Work goes on from the words, with OCR if it is installed, "
        "and a report lists the pictures as unseen."
    ),
    "no_images_guessed": (
        "{model} seems to take no images here, since requests that hold one are refused. A task "
        "goes on from the words, with OCR if it is installed, and its report lists the pictures as "
        "unseen. If that is wrong, run `claude-voc budget --forget`."
    ),
    "no_pdfs_guessed": (
        "{model} seems to take no PDF here, since requests that hold one are refused, so a task "
        "uses only their text. If that is wrong, run `claude-voc budget --forget`."
    ),
    "hidden_overflows": (
        "The gateway seems to refuse requests above about {limit:,} tokens, which Claude Code "
        "hides by compacting each time. To end that, run `claude-voc doctor --fix` and restart: it "
        "gives Claude Code the limit as CLAUDE_CODE_MAX_CONTEXT_TOKENS. If the guess is wrong, run "
        "`claude-voc budget --forget` instead."
    ),
    "refused_when_empty": (
        "The last request was refused though nothing had been read, so /clear will not help, and "
        "no limit was learned. If the error speaks of max_tokens, lower "
        "CLAUDE_CODE_MAX_OUTPUT_TOKENS. If it speaks of length, a new conversation (about "
        "{fixed:,} tokens) is already too long: turn off MCP servers and plugins, or use a larger "
        "model."
    ),
    "after_overflow": (
        "The last request was over the model's limit and progress is saved, so type /clear and "
        "then continue."
    ),
    "after_too_many_bytes": (
        "The last request had more bytes than the gateway takes (about {most:.2g} MB). Progress is "
        "saved: type /clear and then continue."
    ),
    "after_no_images": (
        "This conversation holds a picture, so each of its requests is refused. Progress is saved: "
        "type /clear and then continue."
    ),
    "after_no_pdfs": (
        "This conversation holds a PDF, so each of its requests is refused. Progress is saved: "
        "type /clear and then continue."
    ),
    "after_content_filter": (
        "The gateway's content filter refused the last request. Progress is saved: if it refuses "
        "again, type /clear, and ask to skip that material."
    ),
    "after_unknown_error": (
        "The gateway refused the last request, perhaps for what it held. Progress is saved: if it "
        "fails again, type /clear and then continue."
    ),
    "cause_overflow": "over the model's limit",
    "cause_too_many_bytes": "too many bytes for the gateway",
    "cause_no_images": "the model takes no images",
    "cause_no_pdfs": "the model takes no PDF",
    "cause_content_filter": "refused by the gateway's content filter",
    "cause_unknown_error": "refused by the gateway",
    "cause_repeated_call": "the model repeated a call to no effect; any draft is kept",
    "cause_over_budget": "the model went past its budget; any draft is kept",
    "cause_unsaved": "the model saved nothing",
    "limit_guessed": (
        "From a refused request, {model} is guessed to take about {limit:,} tokens here. So the "
        "handoff comes earlier and a task takes smaller steps, but no other read is refused. If "
        "the error had another cause, run `claude-voc budget --forget`."
    ),
    "bytes_guessed": (
        "From a refused request, {model} is guessed to take about {most:.2g} MB in a request here, "
        "so a task reads fewer pictures at a time. If the error had another cause, run "
        "`claude-voc budget --forget`."
    ),
    "too_large_for_model": (
        "This conversation holds {used:,} tokens, and {model} is taken to hold {limit:,}. If the "
        "request fails, switch back with /model, or type /clear and then continue."
    ),
    "usage_doubled": (
        "The gateway reports about twice the tokens that are sent to {model}, so its figures are "
        "halved. Claude Code still believes them, and may compact early. If that is wrong, run "
        "`claude-voc budget --forget`."
    ),
    "usage_absurd": (
        "The gateway reported {reported:,} tokens for a request to {model}, which cannot be true. "
        "Our own estimate is used instead. Claude Code believes the gateway, and may compact or "
        "stop early: tell whoever runs the gateway."
    ),
    "usage_flat": (
        "This conversation has grown to about {counted:,} tokens, but the gateway still reports "
        "{reported:,}. The server may be silently dropping the older part, so that {model} forgets "
        "it. Our own estimate is used instead: type /clear when the handoff is saved, or raise the "
        "server's context length. To drop this guess, run `claude-voc budget --forget`."
    ),
}
