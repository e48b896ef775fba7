"""Where `cli.py` and the `puzzle-batch` script start.

Every worker process imports this module again, so the real imports wait inside `main`.
"""

import sys


def main() -> None:
    from batch.commands.app import build_app

    build_app(sys.argv[1:])()
