"""What is said of a model's words that have no source: to the model, and in their place in the report."""

TEXT = {
    "figure_left_out": "[figure left out]",
    "no_answer": "The conclusions have no answer yet that passed the checks.",
    "no_source": (
        "“{words}” is neither counted by code nor in the material: drop it, or use a placeholder."
    ),
    "unknown_figure": "Code cannot fill in {figure}. It knows: {known}.",
    "other_measure": "{figure} does not count {measure}.",
    "not_said": (
        "“{quote}” is not in the material. If the words are your own, drop the quotation marks."
    ),
    "not_in_theme": "“{quote}” is in no record of {theme}.",
    "other_stance": "“{quote}” is labelled {found}, and the finding is {stance}.",
    "no_such_stance": "No record of {theme} is {stance}. It has: {known}.",
    "nearest": "The nearest is: {text}",
    "too_long": "It is over {most:,} characters.",
    "too_many": "Only the first {most} are kept.",
    "missing": "It is missing.",
}
