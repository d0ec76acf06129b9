"""What each theme and stance is worth in a rating or another outcome."""

TEXT = {
    "no_outcome": (
        "The records have no rating in numbers, so name the outcome (--outcome FIELD). These "
        "fields hold numbers, or yes and no: {candidates}. Ratings in words can be given numbers "
        "with columns (--map COLUMN:WORD=NUMBER)."
    ),
    "bad_outcome": (
        "“{field}” is no field of numbers, or of yes and no. These are: {candidates}. Words can be "
        "given numbers with columns (--map COLUMN:WORD=NUMBER)."
    ),
    "bad_filter": (
        "Drivers compare whole responses with and without each theme, so they do not take "
        "“{field}”. Filter by a column, a date, a file or a subject instead."
    ),
    "no_such_value": "No record has “{value}” in {field}. The nearest values are: {values}",
    "no_effect": "{figure} names no single effect. These can be cited: {known}",
    "cannot_cite": "{figure} has no value, so leave it out. {why}",
    "base": (
        "The mean of {outcome} is {mean}, in {responses:# response|# responses} from "
        "{people:# person|# people}."
    ),
    "base_of_yes": (
        "For {outcome}, {mean} are a yes, of {responses:# response|# responses} from "
        "{people:# person|# people}. Effects are in percentage points."
    ),
    "heading": (
        "Effect with the other themes held equal (95% interval) × how often = impact on the mean. "
        "What lowers it most is first:"
    ),
    "line": (
        "- {name}: {effect} ({low} to {high}) × {share} ({responses:# response|# responses}) = "
        "{impact}"
    ),
    "unclear": ", may be chance",
    "more": "{count:# smaller one is|# smaller ones are} not shown. Give a theme to see its own.",
    "smaller": "{count:# smaller one is|# smaller ones are} not shown.",
    "cite_as": "In conclusions, cite one as {placeholder}, or with impact in place of effect.",
    "cited": "{effect} (95% interval {low} to {high})",
    "cited_of": "{effect} (for {whose}; 95% interval {low} to {high})",
    "cited_impact_of": "{impact} (for {whose})",
    "whose": "These figures cover only responses that rate {whose}.",
    "of_several": "{names}, taken together",
    "of_these_and_unknown": "{names} or an unknown brand, taken together",
    "own_too_few": "There is too little data for {names} alone.",
    "other_ratings": "Filter by subject=NAME for one brand, or by subject=all to pool them.",
    "points": " percentage points",
    "association": (
        "These are associations, and do not prove that a change to the product would move the "
        "figure by as much."
    ),
    "sample": "Only a sample was coded, and these figures are of the coded responses.",
    "short_of_people": (
        "There is too little data to say what drives {outcome}: "
        "{responses:# coded response has|# coded responses have} it, from "
        "{people:# person|# people}."
    ),
    "short_of_terms": (
        "There is too little data to say what drives {outcome}: in "
        "{responses:# response|# responses}, no theme and stance is both raised by {least} people "
        "and left out by as many."
    ),
    "short_of_variation": (
        "There is too little data to say what drives {outcome}: it hardly varies in "
        "{responses:# response|# responses}."
    ),
    "short_of_scales": (
        "Some files give {outcome} out of five and others on a longer scale, so their effects can "
        "only be measured one file at a time."
    ),
    "would_do": " About {needed:,} such responses would give a first estimate.",
    "against_average": (
        "Every response has as many themes as the next, so each effect is measured from the "
        "average response."
    ),
    "baselines": "Responses are compared within each of the {count:,} products or sources.",
    "rated": (
        "A response is taken to rate the brand in its row, or else the only one that it speaks of, "
        "or else the one that its source is mostly about."
    ),
    "other_subjects": (
        "What is said of other brands than the rated one is held equal, and is in no theme's "
        "effect."
    ),
    "together": "Themes joined by + always occur together, so they have one effect between them.",
    "inseparable": (
        "These cannot be told apart from other themes, or from the product itself: {terms}."
    ),
    "rare": "Allowed for, but too rare to measure separately: {terms}.",
    "left_out_no_outcome": (
        "{count:# response lacks a value, and is|# responses lack a value, and are} left out."
    ),
    "left_out_uncoded": (
        "{count:# response is not wholly coded, and is|# responses are not wholly coded, and are} "
        "left out."
    ),
    "left_out_noise": (
        "{count:# response is only noise, and is|# responses are only noise, and are} left out."
    ),
    "left_out_bursts": (
        "{count:# record is|# records are} from bursts of near-identical texts, and left out."
    ),
    "digest": (
        "Drivers of {outcome} (effect with other themes held equal, impact on the mean). They are "
        "associations. Cite as {{Theme.negative.effect}} or .impact. Each prints with its sign, "
        "so write “an effect of …”:"
    ),
    "title": "What drives {outcome}",
    "short_title": "Drivers",
    "the_rating": "the rating",
    "a_column": "“{name}”",
    "term": "{theme} ({stance})",
    "exhibit": "How often against how much",
    "column_term": "Theme and stance",
    "column_share": "How often",
    "column_effect": "Effect on a response",
    "column_impact": "Impact on the mean",
    "lowers": (
        "{name} weigh most on the average. They are in {share} of responses, which score {effect} "
        "lower than similar ones. Spread over all responses, that is {impact}."
    ),
    "raises": (
        "{name} add most to the average. They are in {share} of responses, which score {effect} "
        "higher than similar ones. Spread over all responses, that is {impact}."
    ),
    "none_clear": "No theme has a statistically significant effect.",
    "method": (
        "An effect is the difference between responses with a theme and without it, with the other "
        "themes held equal by regression. The impact is that effect, times the share of responses "
        "with the theme. One person's answers in one survey are one response."
    ),
    "rating_points": " points",
}
