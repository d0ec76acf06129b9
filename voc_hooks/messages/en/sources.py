"""What the model is told of its words that have no source."""

TEXT = {
    "no_answer": "The conclusions have no answer yet that passed the checks.",
    "no_source": "“{words}” is not in the material: drop it.",
    "not_cited": "“{words}” must be a placeholder, such as {placeholder} (now {figure}).",
    "no_multiples": (
        "No placeholder gives a ratio such as “{words}”. Drop it, and cite the two figures."
    ),
    "how_to_filter": "One can cite any query: {example}.",
    "cite_as": "In conclusions, write {placeholder}.",
    "unknown_figure": "Code cannot fill in {figure}. It knows: {known}.",
    "no_share": "{figure} does not say whose share it is. Write {example}.",
    "no_such_value": "No record has {field}={value}. The nearest values are: {values}",
    "other_measure": "{figure} does not count {measure}.",
    "write": "Write {placeholder}.",
    "bad_filter": "A finding's filter takes no stance, `by` or voice.",
    "nobody_there": "No record of {theme} has {filters}.",
    "not_said": (
        "“{quote}” is not in the material. If the words are your own, drop the quotation marks."
    ),
    "not_in_theme": "“{quote}” is in no record of {theme}.",
    "not_in_segment": "“{quote}” is in no record of {theme} that this finding's filter keeps.",
    "other_stance": "“{quote}” is labelled {found}, and the finding is {stance}.",
    "no_such_stance": "No record of {theme} is {stance}. It has: {known}.",
    "nearest": "The nearest is: {text}",
    "too_long": "It is over {most:,} characters.",
    "too_many": "Only the first {most} are kept.",
    "missing": "It is missing.",
    "left_out": (
        "The report leaves out these sentences, since a number, a quote or a filter in them does "
        "not hold: {sentences}"
    ),
    "waiting": (
        "These conclusions cite a column that is held back. They are still saved, and return to "
        "the report once it is released: {sentences}"
    ),
    "left_out_of_summaries": (
        "The report leaves out {count:# sentence|# sentences} of the units' summaries, for a count "
        "or for words that are not in the material."
    ),
    "numbers_in_summary": (
        "Only code counts, and other numbers must be in the material. The report will leave out "
        "the sentences with: {numbers}"
    ),
    "mentioning": "mentioning {words}",
    "unnamed": "Unnamed",
}
