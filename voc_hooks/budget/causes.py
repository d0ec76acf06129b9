"""Why a context could not go on. The state file gives these names for a skipped unit."""

OVERFLOW = "overflow"  # The request held too many tokens,
BYTES = "too_many_bytes"  # too many bytes,
NO_IMAGES = "no_images"  # or a picture, for a model that takes none,
NO_PDFS = "no_pdfs"  # or a PDF.
FILTER = "content_filter"
OUTAGE = "outage"  # The service or the account failed, whatever the request held.
EMPTY = "refused_when_empty"  # It had read nothing, so a fresh context would fare no better.
UNKNOWN = "unknown_error"
REPEATED = "repeated_call"  # We ended it, for making the same call again and again,
SPENT = "over_budget"  # or for going on past its budget.

CURED_BY_CLEARING = (OVERFLOW, BYTES, NO_IMAGES, NO_PDFS)
