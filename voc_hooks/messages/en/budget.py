"""`budget`, `tokens` and `statusline`."""

TEXT = {
    "use": "The context holds {used:,} tokens: {percent}% of its budget, {level}.",
    "level_ok": "below every level",
    "level_notice": "past the notice level",
    "level_handoff": "past the handoff level",
    "level_stop": "past the stop level",
    "limit": "The budget is {budget:,} tokens. The limit is {limit:,}: {source}.",
    "no_session": "No session has been seen in this project yet.",
    "estimated": "This is an estimate, since the gateway reports no real usage.",
    "part_fixedPrompt": "fixed prompt",
    "part_conversation": "conversation",
    "part_text": "text files",
    "part_images": "images and PDFs",
    "part_otherTools": "other tools",
    "largest": "The largest items:",
    "forgotten": "What was learned about this gateway has been dropped.",
    "nothing_learned": "No limit had been learned.",
    "bar_notice": "filling up",
    "bar_handoff": "saved: /clear",
    "bar_stop": "full: /clear",
    "exact": (
        "Text is counted with tiktoken's o200k_base: exact for GPT-4o, GPT-4.1, GPT-5 and the "
        "o-series, and for no Claude, Qwen or DeepSeek model. Images and PDFs are estimates."
    ),
    "not_exact": " It is not exact for {model}.",
    "for_model": "Estimated for {model}.",
    "any_model": (
        "Estimated for the costliest tokenizer. Name a known model with --model for a closer "
        "figure."
    ),
    "no_vocabulary": (
        "tiktoken could not download its vocabulary ({cause}). Leave out --exact, or point "
        "TIKTOKEN_CACHE_DIR at a copy of it."
    ),
    "use_in_attachments": "The context holds {used:,} tokens, but is at {size}, {level}.",
    "bytes": "A request may hold at most {most:.2g} MB, as learned from this gateway's errors.",
    "no_images": "This model is taken to see no images, so none is read.",
    "source_guessed": "a guess, which `claude-voc budget --forget` drops",
}
