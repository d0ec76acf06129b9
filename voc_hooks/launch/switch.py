"""Make the Python that runs this script the plugin's own: `PYTHON switch.py DATA_FOLDER`.

It is the way out when the libraries have no wheels for the Python that the plugin found first.
"""

import sys
from pathlib import Path


def main(folder: str) -> None:
    sys.path.append(str(Path(__file__).resolve().parents[2]))
    from voc_hooks.launch import interpreter, platforms
    from voc_hooks.messages import default_language, say

    language = default_language()
    platform = platforms.current()
    if platform.gap():
        sys.exit(say(language, "launch.switch_refused", platform=platform))
    try:
        interpreter.ensure(Path(folder), replace=True)
    except (OSError, ValueError) as error:
        sys.exit(say(language, "launch.switch_failed", reason=error))
    print(say(language, "launch.switched", platform=platform))


if __name__ == "__main__":
    main(*sys.argv[1:])
