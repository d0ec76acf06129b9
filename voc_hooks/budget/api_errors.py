"""What an API error says by its status and its words. `lessons` weighs it by what was sent."""

from voc_hooks.budget import causes

# The host's own names for errors, which StopFailure gives in place of a status.
_STATUS_OF_KIND = {
    "invalid_request": 400,
    "billing_error": 402,
    "authentication_failed": 403,
    "model_not_found": 404,
    "rate_limit": 429,
    "server_error": 500,
    "overloaded": 529,
}
_NEVER_THE_REQUEST = (401, 402, 408, 429, 529)
_CAUSE_OF_STATUS = {413: causes.BYTES, 451: causes.FILTER}
_STATUS_WITHIN = 40  # Characters, from the start of a line.
_KEPT_CHARACTERS = 1_000


class ApiError:
    def __init__(self, text: str, status: int = 0, kind: str = "") -> None:
        self.text = text
        self.status = status or _status_in(text) or _STATUS_OF_KIND.get(kind, 0)
        self.named_cause = self._named_cause()
        self.cause = self.named_cause or self._cause_by_default()

    @property
    def words(self) -> str:
        """The error itself, without the host's advice."""
        first_line = self.text.strip().partition("\n")[0]
        error = first_line.partition("This is a server-side issue")[0]
        return error[:_KEPT_CHARACTERS]

    def _named_cause(self) -> str | None:
        if self.status in _NEVER_THE_REQUEST:
            return causes.OUTAGE
        from voc_hooks.budget.error_wording import cause_in

        return cause_in(self.text) or _CAUSE_OF_STATUS.get(self.status)

    def _cause_by_default(self) -> str:
        """A client error may be about the request. A 403 is about the account."""
        if 400 <= self.status < 500 and self.status != 403:
            return causes.UNKNOWN
        return causes.OUTAGE


def _status_in(text: str) -> int:
    """The HTTP status that stands near the start of a line, or 0."""
    for line in text.split("\n"):
        for word in line[:_STATUS_WITHIN].split():
            digits = word.strip("():,")
            if len(digits) == 3 and digits.isdecimal() and digits[0] in "45":
                return int(digits)
    return 0
