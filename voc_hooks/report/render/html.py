"""The report as one page that works offline, with its style, its script and its records."""

import base64
import hashlib

from markupsafe import Markup

from voc_hooks.report.model.report import Report
from voc_hooks.report.render.listing import listing
from voc_hooks.report.render.templating import fill, shipped
from voc_hooks.report.render.view import TemplateView

# Each part uses only those before it.
_SCRIPT_PARTS = ("records", "search", "choosing", "drawing", "printing", "steering", "starting")


def html(report: Report, own: bytes | None = None) -> bytes:
    view = TemplateView(report)
    values = view.values()
    if own:
        values["evidence"] = view.evidence()
    script = "\n".join(shipped(f"listing/{part}.js") for part in _SCRIPT_PARTS)
    values["listing"] = listing(report, view.filters)
    values["style"] = Markup(shipped("report.css") + shipped("listing.css"))
    values["listingScript"] = Markup(script)
    # Users' copies of the template name the hash in both ways.
    values["listingScriptHash"] = _policy_hash(script)
    values["scriptHash"] = _policy_hash(script)
    return fill("report.html", values, own)


def _policy_hash(script: str) -> str:
    """Name a script as the page's security policy does. No other script may run."""
    digest = hashlib.sha256(script.encode()).digest()
    return f"sha256-{base64.b64encode(digest).decode()}"
