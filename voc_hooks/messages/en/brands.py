"""The report's section on subjects, and what the model is told of conclusions about one."""

TEXT = {
    "title": "Brands and products",
    "nav": "Brands",
    "subject": "Brand or product",
    "lead": "{count:,} of the {of:,} people speak of a particular brand or product.",
    "lead_records": "{count:,} of the {of:,} records speak of a particular brand or product.",
    "voice": "Share of voice",
    "voice_base": "Base: {who} that mention any brand or product. Multiple mentions possible.",
    "net": "Net sentiment",
    "of_own_base": "{share} of the {base:,} who mention {subject}",
    "by_wave": "Net sentiment by wave",
    "by_wave_base": (
        "Praise less blame, from −100 to +100, among the n {who} that speak of each in that wave. "
        "Fewer than {least} give no figure. A change here is not tested, and may be chance."
    ),
    "net_base": "% positive minus % negative. Base: {who} that mention each, if {least} or more.",
    "verdicts": "Strengths and weaknesses",
    "strengths": "Does well on",
    "weaknesses": "Falls short on",
    "verdicts_base": (
        "A theme is named where at least {least} {who} speak of it for that brand or product, and "
        "one side clearly outweighs the other."
    ),
    "by_theme": "Net sentiment by theme",
    "by_theme_base": (
        "% positive minus % negative. Base: {who} that raise the theme for each, if {least} or "
        "more."
    ),
    "all_together": "These figures are for all brands and products together.",
    "digest": (
        "Subjects (people, share of voice, net sentiment: theme +praise -blame, * if clear). A "
        'finding about one needs "subject". There, {{shareOfSubject}} is of that subject\'s own '
        "people, as a table's shares are, and {{share}} is of everybody. Cite also "
        "{{Theme.negative.shareOfSubject; subject=NAME}}, "
        "{{all.shareOfVoice; subject=NAME}} or {{Theme.netSentiment; subject=NAME}}:"
    ),
    "digest_corrected": "A review corrected the figures with a range, and each net of a theme.",
    "digest_net": "{theme} net {net}",
    "digest_own": "{name} (the client's)",
    "needs_subject": (
        'The claim names {subject}, and would be sized for all subjects. Add "subject": '
        '"{subject}", or "subject": "*" if you mean them all.'
    ),
    "figure_needs_subject": (
        "{figure} counts all subjects, in a clause about {subject}. Write {example}, or subject=* "
        "if you mean them all."
    ),
    "out_of_all": "{share} (out of all {base:,})",
    "whose": "{figure} needs a subject. Write {example}.",
}
