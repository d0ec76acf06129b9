"""`python -m voc_hooks.cli`, which is how `launch` starts the command."""

from voc_hooks.cli.main import main

main()
