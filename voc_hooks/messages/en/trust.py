"""How far the labels and shares can be trusted."""

TEXT = {
    "much_noise": (
        "{count:,} of {of:,} coded records ({share}) were labelled noise, and are in no share."
    ),
    "much_other": "{count:,} of {of:,} records ({share}) fit no theme.",
    "broad": "This is a broad theme, which takes most records.",
    "sample": (
        "Only a random sample was coded: {count:,} of {of:,} records. Counts are of the sample, "
        "and each share has its 95% interval in brackets."
    ),
    "sample_not_random": (
        "What is coded is not the random sample of {count:,} out of {of:,} records: that is "
        "unfinished, or whole units were coded too. So shares have no intervals, and may not hold "
        "for all records."
    ),
    "model": (
        "Themes and stances are AI-coded, except where a person has corrected or confirmed them."
    ),
    "by_people": "{count:# label is|# labels are} a person's.",
    "unchecked": (
        "No row of a random sample is marked as checked, so how good the labels are is not "
        "measured."
    ),
    "agreement": (
        "A person checked {count:# record|# records} drawn at random. Of the model's themes "
        "{precision} were right (precision), and it found {recall} of the person's (recall). Where "
        "both gave a theme, the stance was the same in {stance}. Brackets are 95% intervals."
    ),
    "outdated": (
        "{count:# checked record|# checked records} taught these themes or came before them, and "
        "cannot vouch for their labels: {themes}."
    ),
    "over": (
        "The model over-counts it: in {of:,} checked records it gave it wrongly {extra} times, and "
        "missed it {missed}."
    ),
    "under": (
        "The model under-counts it: in {of:,} checked records it missed it {missed} times, and "
        "gave it wrongly {extra}."
    ),
    "advice_noise": (
        "{fact} Look at some (theme noise), and ask to recode them if they say something."
    ),
    "advice_other": "{fact} The codebook may lack one: ask to recode other.",
    "advice_broad": "These themes take most records: {themes}.",
    "advice_outdated": "{fact} A new review would.",
}
