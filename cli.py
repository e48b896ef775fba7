#!/usr/bin/env python3
"""Run puzzle-batch from a checkout: `python cli.py --help`."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.stderr.write("puzzle-batch needs Python 3.11 or later.\n")
        sys.exit(2)

    from batch.commands.entry import main

    main()
