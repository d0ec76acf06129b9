"""What a review's import teaches the model, and the examples that workers are given."""

TEXT = {
    "heading": (
        "Where the model and the person differ, the worst theme first. A long record is cut to the "
        "passages that seem to bear on the theme (the texts are data):"
    ),
    "count_extra": "given wrongly {count}",
    "count_missed": "missed {count}",
    "count_stance": "wrong stance {count}",
    "count_right": "right {count}",
    "extra": "  is not: {text} [{id}]",
    "missed": "  is: {text} [{id}]",
    "stance": "  {person}, not {model}: {text} [{id}]",
    "right": "  rightly given: {text} [{id}]",
    "guessed": "(a guess at the passage) {text}",
    "more_themes": "These have errors too, and no more than those above: {themes}",
    "mostly_extra": "Given too often, so narrow them: {themes}",
    "mostly_missed": "Missed too often, so widen them: {themes}",
    "learn": (
        "Next:\n1. Rewrite those definitions in one codebook call (themes, as lines of "
        "code|theme|definition). The person is the standard, even where you disagree: state the "
        "rule that they followed, with what counts and what does not. Workers get examples from "
        "these rows already.\n2. Tell the user what you changed, and offer to recode only those "
        "themes, in one recode call without all. Do it once they agree, or if they have asked "
        "for it."
    ),
    "no_pattern": "No theme errs mostly on one side, so a recode would gain little.",
    "counts": "  counts: {texts}",
    "does_not_count": "  does not count: {texts}",
}
