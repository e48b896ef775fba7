"""The files that show a failure: its config, its maze, its output, and a script that repeats it."""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from batch.files.writing import discard, save
from batch.jobs.maze.program.program import Program, config_bytes
from batch.jobs.maze.program.project import CONFIG_FILE
from batch.jobs.maze.program.run import ENVIRONMENT, Run
from batch.records.grade_row import KEPT_CONFIG, KEPT_MAZE

KEPT_OUTPUT, KEPT_SCRIPT = "output.txt", "repeat.sh"
OTHER = "other_"  # before the names of the run that this one was compared with
LINES_KEPT = 200


def keep(folder: Path, program: Program, runs: Sequence[Run]) -> None:
    texts: dict[str, str | None] = {KEPT_SCRIPT: _script(folder, program, runs[0])}
    for prefix, run in zip(("", OTHER), runs, strict=False):
        texts[prefix + KEPT_CONFIG] = run.config
        texts[prefix + KEPT_MAZE] = run.text
        texts[prefix + KEPT_OUTPUT] = "".join(f"{line}\n" for line in run.lines[-LINES_KEPT:])
    for name, text in texts.items():
        if text is not None:
            save(folder / name, [config_bytes(text)])


def remove_kept(folder: Path) -> None:
    """Remove an earlier run's files, and nothing that someone has put beside them."""
    names = KEPT_CONFIG, KEPT_MAZE, KEPT_OUTPUT
    for name in KEPT_SCRIPT, *names, *(OTHER + name for name in names):
        discard(folder / name)
    for empty in folder, folder.parent:
        with suppress(OSError):
            empty.rmdir()


def _script(folder: Path, program: Program, run: Run) -> str:
    assert program.project is not None
    project, kept = (shlex.quote(path.as_posix()) for path in (program.project.folder, folder))
    drivers = [f"{name}={value}" for name, value in ENVIRONMENT.items() if name.startswith("SDL")]
    lines = [
        "#!/bin/sh",
        "# Repeats this run in a new copy of the project.",
        "set -e",
        "copy=$(mktemp -d)",
        'cd "$copy"',
        'echo "Working in $PWD"',
        f"cp -RL {project}/. .",
        "chmod -R u+w .",
        f"rm -f {CONFIG_FILE} {shlex.quote(program.output_file)}",
        *([] if run.config is None else [f"cp {kept}/{KEPT_CONFIG} {CONFIG_FILE}"]),
        " ".join([*drivers, shlex.join(program.words_in(folder))]),
    ]
    return "\n".join(lines) + "\n"
