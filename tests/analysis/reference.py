"""The rules for which labels are in force, as plainly as they can be written.

Labels are sets of (theme, stance), under the names that they were given.
"""

from dataclasses import dataclass, field

AWAY = "taken away"  # In place of a stance.
NO_THEME = {"noise", "other"}


@dataclass
class Reference:
    model: dict = field(default_factory=dict)  # By record.
    person: dict = field(default_factory=dict)
    merged: dict = field(default_factory=dict)  # The theme that each was merged into.
    parts: dict = field(default_factory=dict)  # The themes that each was split into.

    def name(self, theme):
        return self.name(self.merged[theme]) if theme in self.merged else theme

    def family(self, theme, stop_at=()):
        """A theme, its parts, and theirs."""
        theme = self.name(theme)
        parts = [] if theme in stop_at else self.parts.get(theme, [])
        return {theme}.union(*(self.family(part, stop_at) for part in parts))

    def stances(self, labels):
        """One stance a theme, in today's names. Two are mixed, and any beats taking it away."""
        found = {}
        for theme, stance in labels:
            found.setdefault(self.name(theme), set()).add(stance)
        found = {theme: own - {AWAY} or own for theme, own in found.items()}
        return {theme: min(own) if len(own) == 1 else "mixed" for theme, own in found.items()}

    def in_force(self, record):
        """Each theme of a record, with its stance and its maker."""
        model = self.stances(self.model.get(record, ()))
        said = self.stances(self.person.get(record, ()))
        words = []  # A word on a theme that was split passes to the parts that the model chose.
        for theme, stance in said.items():
            known = {*model, *said.keys() - {theme}}
            heirs = self.family(theme, stop_at=known) & known or {theme}
            words += [(heir, stance) for heir in heirs if heir == theme or heir not in said]
        labels = {theme: (stance, "model") for theme, stance in model.items()}
        if said.get("noise", AWAY) != AWAY:
            labels = {}
        labels |= {theme: (stance, "person") for theme, stance in self.stances(words).items()}
        labels = {theme: label for theme, label in labels.items() if label[0] != AWAY}
        for kind in (labels.keys() - NO_THEME, labels.keys() & {"other"}, labels.keys()):
            if kind:
                return {theme: labels[theme] for theme in kind}
        return {"other": ("neutral", "person")} if model else {}

    def correct(self, record, given, removed):
        """A person's word replaces their earlier word on those themes, and leaves the others."""
        now, earlier = self.in_force(record).keys(), self.person.get(record, set())
        if given.keys() & NO_THEME:
            removed = removed | now
            earlier = {(theme, stance) for theme, stance in earlier if stance == AWAY}
        if not given and now <= removed:
            given = {"noise" if "other" in removed else "other": "neutral"}
        words = dict.fromkeys(removed, AWAY) | given
        outdated = words.keys() | (NO_THEME if given else set())
        kept = {(theme, stance) for theme, stance in earlier if self.name(theme) not in outdated}
        self.person[record] = kept | set(words.items())

    def merge(self, themes, into):
        """Taking one theme away from a record does not take away another that joins it later."""
        group = {*themes, into}
        for record, said in self.person.items():
            now = self.in_force(record)
            if any(by == "model" and theme in group for theme, (_, by) in now.items()):
                lapsed = {word for word in said if word[1] == AWAY and self.family(word[0]) & group}
                gone = set().union(*(self.family(theme) for theme, _ in lapsed)) - now.keys()
                self.person[record] = said - lapsed
                self.model[record] = {
                    label for label in self.model[record] if self.name(label[0]) not in gone
                }
        self.merged |= {theme: into for theme in themes if theme != into}

    def split(self, theme, parts, choices):
        """The model's choice for each record takes the place of its label of that theme."""
        self.parts[theme] = parts
        for record, choice in choices.items():
            before = self.model.get(record, set())
            kept = {label for label in before if self.name(label[0]) not in {theme, *NO_THEME}}
            no_theme = {label for label in before if label[0] in NO_THEME}
            self.model[record] = kept | choice or no_theme or {("other", "neutral")}


def in_force_with_subjects(by_model, by_person, names, of_row):
    """One record's labels in force, by (theme, subject), each with its stance and its maker.

    Labels are (theme, subject, stance). `names` has today's name of each that was merged.
    """

    def stances(labels, default):
        found = {}
        for theme, subject, stance in labels:
            about = (names.get(theme, theme), names.get(subject, subject) or default)
            found.setdefault(about, set()).add(stance)
        found = {about: own - {AWAY} or own for about, own in found.items()}
        return {about: min(own) if len(own) == 1 else "mixed" for about, own in found.items()}

    model = stances(by_model, of_row)
    said = stances(by_person, "")
    words = {about: stance for about, stance in said.items() if about[1]}
    for (theme, subject), stance in said.items():
        if subject:
            continue
        # A word with no subject passes to the subjects that the model names, and the person not.
        heirs = [about for about in model if about[0] == theme and about not in said]
        if (theme, "") in model or not heirs:
            heirs = [(theme, of_row)]
        elif len(heirs) > 1 and stance != AWAY:
            is_told = stance in {"mixed", *(model[about] for about in heirs)}
            heirs = [] if is_told else [(theme, of_row)]
        words = dict.fromkeys(heirs, stance) | words
    labels = {about: (stance, "model") for about, stance in model.items()}
    labels |= {about: (stance, "person") for about, stance in words.items()}
    labels = {about: label for about, label in labels.items() if label[0] != AWAY}
    if model and not labels:
        return {("other", of_row): ("neutral", "person")}
    # `other` holds for a subject of which nothing more is said, or for a record with nothing else.
    spoken_of = {subject for theme, subject in labels if theme != "other"} | {""}
    kept = {a: label for a, label in labels.items() if a[0] != "other" or a[1] not in spoken_of}
    return kept or labels
