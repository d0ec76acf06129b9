"""What some tables or conversations give, in words: the arithmetic, and records to look at."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from voc_hooks.material import kinds
from voc_hooks.material.line_breaks import parted
from voc_hooks.material.masking import masked
from voc_hooks.material.reading.profile.examples import may_be_names, text_or_shape
from voc_hooks.material.reading.profile.layouts import RowCounts
from voc_hooks.material.reading.profile.plain_text import in_quotes, one_line
from voc_hooks.store.profiles import Example, Place, PlaceRecords, Repeated
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import percent

_VOICED = (kinds.RECORD, kinds.PARAGRAPH)
_MOST_REPEATED = 4
_WORDS_BEYOND_ASCII = 3
_OPENING = 3  # Characters, by which one kind of reply is told from another.
_LABEL = re.compile(r"[【\[][^】\]]{2,12}[】\]]|[^\d\W][\w ]{0,15}[:：](?!//)")


class RecordLines:
    """It asks the store once, however often the lines are worded."""

    def __init__(self, task: ActiveTask, places: list[Place], rows: RowCounts | None) -> None:
        """`rows` is None for conversations."""
        self._task = task
        self._places = places
        self._rows = rows
        self._store = PlaceRecords(task.material, places)
        self._totals = self._store.totals()
        self._read = self._store.kinds_read()
        self._placed = self._store.kinds_placed()
        self._examples = self._examples_of(_VOICED)

    @property
    def has_words(self) -> bool:
        return bool(self._placed)

    @property
    def has_unplaced(self) -> bool:
        return self._not_counted()["unplaced"] > 0

    def counts(self) -> Iterator[str]:
        """The arithmetic from rows to records, and what the records have."""
        totals = self._totals
        parts = [self._say("records", count=totals.records)]
        if totals.records:
            parts += [self._people(), self._say("units", count=self._store.unit_count())]
        if self._rows is not None:
            parts[0] = self._say("from_rows", rows=self._rows.read, records=parts[0])
        if self._rows and totals.records > self._rows.read > 0:
            parts.append(self._say("a_row", count=totals.records / self._rows.read))
        not_counted = self._not_counted()
        details = [self._dates(), self._ratings(), self._likes()]
        if totals.records and self._rows and self._rows.has_replies_beside:
            # They have no rows of their own, so they are no part of the arithmetic.
            replies = not_counted.pop("replies")
            if replies:
                details.append(self._say("replies_beside", count=replies))
        for name, count in not_counted.items():
            if count > 0:
                parts.append(self._say(name, count=count))
        yield self._joined(parts)
        if totals.records:
            yield self._joined(details)

    def records(self, length: int) -> Iterator[str]:
        """The first, a middle and the last record, as they will be counted."""
        examples = self._examples
        if not examples:
            return
        people: dict[int, int] = {}
        for place in sorted({0, len(examples) // 2, len(examples) - 1}):
            example = examples[place]
            if example.person:
                people.setdefault(example.person, len(people) + 1)
            yield self._record(example, people.get(example.person or 0), length)

    def words_beyond_ascii(self) -> list[str]:
        """A few words of the records by which a wrong encoding would show."""
        words: dict[str, None] = {}
        for example in self._examples:
            if example.text.isascii() or example.text in self._among_names:
                continue
            for word in masked(example.text).split():
                if not word.isascii():
                    words[in_quotes(word, 12)] = None
            if len(words) >= _WORDS_BEYOND_ASCII:
                break
        return list(words)[:_WORDS_BEYOND_ASCII]

    def patterns(self, length: int) -> Iterator[str]:
        """What would show that some texts are no customer's, or that some replies are."""
        if self._repeated:
            texts = [self._repeat(each, length // 2) for each in self._repeated]
            yield self._say("repeated", texts="; ".join(texts))
        found = [_LABEL.match(example.text) for example in self._examples]
        labels = Counter(label[0] for label in found if label)
        told = [
            f"{self._quote(label, length)} {percent(count, len(found))}"
            for label, count in labels.most_common(3)
            if count > max(1, len(found) / 100)
        ]
        if told:
            yield self._say("labelled", labels=", ".join(told))
        if self._replies:
            yield self._say("replies_read", texts="; ".join(self._kinds_of_reply(length)))

    @cached_property
    def _repeated(self) -> list[Repeated]:
        return self._store.most_repeated(self._examples)[:_MOST_REPEATED]

    @cached_property
    def _replies(self) -> list[Example]:
        return self._examples_of((kinds.REPLY,))

    @cached_property
    def _among_names(self) -> set[str]:
        """The texts under each question whose answers could as well be names."""
        by_question = defaultdict(list)
        for example in self._examples:
            by_question[example.question].append(example.text)
        groups = [*by_question.values(), [reply.text for reply in self._replies]]
        return {text for texts in groups if may_be_names(texts) for text in texts}

    def _examples_of(self, wanted: tuple[str, ...]) -> list[Example]:
        if not any(self._placed[kind] for kind in wanted):
            return []
        return self._store.examples(self._store.spread(wanted))

    def _not_counted(self) -> dict[str, int]:
        """What the rows gave besides customers' records, by the message that tells it."""
        rows = self._rows or RowCounts(0, 0, 0)
        read = self._read
        placed = self._placed
        by_author = placed[kinds.AUTHORS_COMMENT]
        missing = sum(read[kind] for kind in _VOICED) - self._totals.records - by_author
        repeats = min(missing, self._listed("repeats"))
        # A row that was dropped stays as one with no words.
        wordless = read[kinds.EMPTY] - rows.dropped
        # The accounts have a row with no words that comes again among the repeats.
        wordless_repeats = min(wordless, self._listed("wordless_repeats"))
        # A row that gives several records is one repeat, as it is in the accounts.
        repeated_rows = self._listed("repeated_rows") or repeats + wordless_repeats
        return {
            "repeats": min(repeated_rows, repeats + wordless_repeats),
            "dropped": rows.dropped,
            "wordless": wordless - wordless_repeats,
            "stand_ins": rows.stand_ins,
            "figures": read[kinds.FACT],
            "unplaced": missing - repeats,
            "replies": placed[kinds.REPLY],
            "by_author": by_author,
            "notes": placed[kinds.NOTE],
        }

    def _listed(self, name: str) -> int:
        tables = {(place.path, place.sheet) for place in self._places}
        listed = json.loads(self._task.store.listing(name))
        return sum(each["count"] for each in listed if (each["path"], each["sheet"]) in tables)

    def _people(self) -> str:
        totals = self._totals
        if not totals.people:
            return self._say("no_people")
        told = self._say("people", count=totals.people)
        if totals.with_person < totals.records:
            told += self._say("nameless", count=totals.records - totals.with_person)
        return told

    def _dates(self) -> str:
        totals = self._totals
        if not totals.dated:
            return self._say("no_dates")
        return self._say("dated", count=totals.dated, first=totals.first_day, last=totals.last_day)

    def _ratings(self) -> str:
        totals = self._totals
        if not totals.rated:
            return self._say("no_ratings")
        return self._say("rated", count=totals.rated, low=totals.lowest, high=totals.highest)

    def _likes(self) -> str:
        if self._totals.likes is None:
            return self._say("no_likes")
        return self._say("likes", count=int(self._totals.likes))

    def _record(self, example: Example, person: int | None, length: int) -> str:
        parts = []
        if example.question:
            parts.append(self._say("question", question=self._quote(example.question, 24)))
        if person:
            parts.append(self._say("person", number=person))
        if example.date:
            parts.append(example.date)
        if example.rating is not None:
            parts.append(self._say("rating", rating=one_line(masked(str(example.rating)), 12)))
        if example.likes is not None:
            parts.append(self._say("likes", count=example.likes))
        parts.append(self._say("unit", unit=one_line(example.unit, 26)))
        return f"> {self._text(example.text, length)} {self._joined(parts)}"

    def _repeat(self, repeated: Repeated, length: int) -> str:
        told = f"{self._text(repeated.text, length)}×{repeated.records}"
        if repeated.people:
            told += f" ({self._say('people', count=repeated.people)})"
        return told

    def _kinds_of_reply(self, length: int) -> Iterator[str]:
        """A reply of the commonest opening, of the next, and of the rarest."""
        by_opening: dict[str, list[str]] = {}
        for reply in self._replies:
            by_opening.setdefault(reply.text[:_OPENING], []).append(reply.text)
        groups = sorted(by_opening.values(), key=len, reverse=True)
        for group in groups[:2] + groups[2:][-1:]:
            yield f"{self._text(group[0], length)} {percent(len(group), len(self._replies))}"

    def _text(self, text: str, length: int) -> str:
        shown = text_or_shape(text, is_among_names=text in self._among_names)
        if shown != text:
            return self._say("shaped", shapes=in_quotes(shown, length))
        return self._quote(text, length)

    def _quote(self, text: str, length: int) -> str:
        return in_quotes(parted(masked(text[: 5 * length])), length)

    def _joined(self, parts: list[str]) -> str:
        return self._task.say("accounts.comma").join(parts)

    def _say(self, message: str, /, **values: object) -> str:
        return self._task.say(f"profile.{message}", **values)
