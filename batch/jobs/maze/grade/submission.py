"""One student's project, made ready to run: its command, its own config and its seed's key."""

from dataclasses import dataclass, field
from pathlib import Path

from batch.jobs.maze.program import program as programs
from batch.jobs.maze.program.program import Program
from batch.jobs.maze.program.project import CONFIG_FILE, MAIN_FILE, Project
from batch.maze.config_editing import find_seed_key
from batch.runner.external.command_line import split_command

PROGRAM_MEMORY_MB = 2048  # so that a runaway loop cannot take the machine down


@dataclass(frozen=True)
class GradeSettings:
    seeds: int = 20
    command: str = f"python3 {MAIN_FILE} {CONFIG_FILE}"
    seed_key: str | None = None  # None: what each config calls it
    seconds: float = programs.DEFAULT_SECONDS
    typed_in: Path = field(default_factory=Path.cwd)


@dataclass(frozen=True)
class Submission:
    program: Program
    config: str | None  # its own, if it has one
    seed_key: str

    @classmethod
    def of(cls, project: Project, settings: GradeSettings) -> "Submission":
        config = project.own_config()
        words = split_command(settings.command)
        program = Program(
            programs.words_for(words, project, project.folder, settings.typed_in),
            project,
            programs.plain_output_file(config or ""),
            settings.seconds,
            PROGRAM_MEMORY_MB,
        )
        seed_key = settings.seed_key or find_seed_key(config or "")
        return cls(program, config and programs.with_plain_output_file(config), seed_key)
