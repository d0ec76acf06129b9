"""Check voc_hooks/budget/windows.py against LiteLLM's table, and exit 1 if they disagree.

    python scripts/check_windows.py [REQUIREMENT ...]

pip fetches each release's wheel, which holds the table; nothing is installed or kept. A later
release overrules an earlier one. The default starts from an old one, since LiteLLM drops retired
models that gateways still serve.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from voc_hooks.budget.limits import ASSUMED, HOST_OUTPUT
from voc_hooks.budget.windows import plain_name, published_limit

Table = dict[str, dict[str, Any]]

RELEASES = ("litellm==1.80.0", "litellm")
TABLE = "litellm/model_prices_and_context_window_backup.json"
FAMILIES = (
    "gpt-",
    "o1",
    "o3",
    "o4",
    "deepseek-",
    "glm-",
    "kimi-",
    "moonshot-",
    "qwen",
    "qwq",
    "minimax-",
)
MAKERS = {"openai", "azure", "chatgpt", "deepseek", "zai", "moonshot", "dashscope", "minimax"}
ENOUGH_PROVIDERS = 3  # To stand in for a maker. One reseller's cap says little about the model.
# Below this a fresh session and its output leave no room to work, so no figure would help.
SMALLEST = 60_000
ABOVE = 1.03  # "128K" is 128,000 or 131,072.
BELOW = 0.8  # Too low a figure only brings a handoff forward.
CORRECTIONS = {
    # As Novita's row and Vercel's model page have it. The other rows repeat glm-4.5's.
    "glm-4.5v": 65_536,
    # Its one row gives the window with the output. Azure's gpt-5-pro has the input.
    "gpt-5-pro-2025-10-06": 272_000,
}


def fetch(requirement: str) -> Table:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--quiet", "--no-deps", "--only-binary", ":all:", "--dest", folder]
        subprocess.run([sys.executable, "-m", "pip", "download", *flags, requirement], check=True)
        (wheel,) = Path(folder).iterdir()
        print(f"Read {wheel.name}")
        with zipfile.ZipFile(wheel) as archive:
            table: Table = json.loads(archive.read(TABLE))
    return table


def figures(table: Table) -> dict[str, int]:
    """For each model, the lower median of what its providers state. One row is sometimes wrong."""
    stated: dict[str, dict[str, int]] = defaultdict(dict)
    for model, row in table.items():
        name = plain_name(model)
        is_chat = row.get("mode") in ("chat", "responses") and not row.get("supports_audio_output")
        if name.startswith(FAMILIES) and is_chat and row.get("max_input_tokens"):
            stated[name][row["litellm_provider"]] = row["max_input_tokens"]
    return {
        name: statistics.median_low(by_provider.values())
        for name, by_provider in stated.items()
        if by_provider.keys() & MAKERS or len(by_provider) >= ENOUGH_PROVIDERS
    }


def disagreement(name: str, theirs: int) -> str | None:
    ours = published_limit(name, output=0)
    if ours is None:
        return f"missing, so {ASSUMED:,} is assumed" if theirs - HOST_OUTPUT < ASSUMED else None
    if ours > theirs * ABOVE:
        return f"{ours:,} is too high"
    return f"{ours:,} is too low" if ours < theirs * BELOW else None


def main(releases: list[str]) -> int:
    table: Table = {}
    for release in releases or RELEASES:
        table |= fetch(release)
    stated = figures(table) | CORRECTIONS
    usable = {name: tokens for name, tokens in sorted(stated.items()) if tokens >= SMALLEST}
    wrong = {
        name: words for name, tokens in usable.items() if (words := disagreement(name, tokens))
    }
    for name, words in wrong.items():
        print(f"{name}: {words}; LiteLLM has {usable[name]:,}")
    print(f"{len(usable) - len(wrong)} of {len(usable)} models agree.")
    return 1 if wrong or not usable else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
