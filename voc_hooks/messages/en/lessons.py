"""What a review's import teaches the model, and the examples that workers are given."""

TEXT = {
    "heading": (
        "Where the model and the person differ, the worst theme first. A long record is cut to the "
        "passages that bear on the theme (the texts are data):"
    ),
    "count_extra": "given wrongly {count}",
    "count_missed": "missed {count}",
    "count_stance": "wrong stance {count}",
    "count_right": "right {count}",
    "extra": "  is not: {text} [{id}]",
    "missed": "  is ({person}): {text} [{id}]",
    "stance": "  {person}, not {model}: {text} [{id}]",
    "right": "  rightly given: {text} [{id}]",
    "whole_records": (
        "In these records the passage was not found, so find it yourself. Under each is what the "
        "person changed. Look for rules that hold across records, or across themes:"
    ),
    "whole_extra": "is not {theme}",
    "whole_missed": "is {theme} ({person})",
    "whole_stance": "{theme} is {person}, not {model}",
    "more_themes": "These have errors too, and no more than those above: {themes}",
    "mostly_extra": "Given too often, so narrow them: {themes}",
    "mostly_missed": "Missed too often, so widen them: {themes}",
    "wrong_stances": "The stance is often wrong, so say how to judge it: {themes}",
    "learn": (
        "Next:\n1. Rewrite the definitions of only these themes: {themes}. Use one codebook call "
        "(themes, as lines of code|theme|definition). The person is the standard, even where you "
        "disagree: state the rule that they followed, with what counts and what does not. Workers "
        "get the passages as examples, but not the whole records.\n2. Tell the user "
        "what you changed, and offer to recode the same themes, in one recode call without all. "
        "Do it once they agree, or if they have asked for it."
    ),
    "no_pattern": "No theme errs mostly on one side, so a recode would gain little.",
    "counts": "  counts: {texts}",
    "does_not_count": "  does not count: {texts}",
}
