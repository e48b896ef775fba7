"""What this machine really offers a run, container limits included."""

import os
import platform
from collections.abc import Iterator
from pathlib import Path

import psutil

from batch.files.errors import UserError
from batch.records.run_record import Machine

MB = 2**20
INTERPRETER_MB = 50  # what a worker needs besides its task
CGROUPS = Path("/sys/fs/cgroup")
OWN_CGROUPS = Path("/proc/self/cgroup")


def default_workers(task_memory_mb: int | None, task_cores: int = 1) -> int:
    """One process a CPU, or fewer if the tasks could not all reach their memory limit at once."""
    fitting = free_memory_mb() // ((task_memory_mb or 0) + task_cores * INTERPRETER_MB)
    return task_cores * max(1, min(available_cpus() // task_cores, fitting))


def check_cores(cores: int) -> None:
    """Processes that take turns on a CPU would only slow each other down."""
    if cores > 1 and cores > (cpus := available_cpus()):
        raise UserError(f"--cores {cores} is too many: this machine lets a run use {cpus}")


def available_cpus() -> int:
    """The smallest of the CPU count, this process's affinity and its container's quota."""
    limits = [os.cpu_count() or 1]
    if hasattr(os, "sched_getaffinity"):
        limits.append(len(os.sched_getaffinity(0)))
    for group in _control_groups("cpu"):
        match _numbers(group, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                limits.append(max(1, quota // period))
    return min(limits)


def free_memory_mb() -> int:
    limits = [psutil.virtual_memory().available]
    for group in _control_groups("memory"):
        limits += _numbers(group, "memory.max", "memory.limit_in_bytes")
    return min(limits) // MB


def resident_mb(pid: int) -> float:
    try:
        return psutil.Process(pid).memory_info().rss / MB
    except psutil.Error:
        return 0.0


def describe_machine() -> Machine:
    return Machine(
        system=platform.system(),
        release=platform.release(),
        architecture=platform.machine(),
        processor=_processor(),
        cpus=available_cpus(),
        memory_mb=psutil.virtual_memory().total // MB,
        python=platform.python_version(),
    )


def _processor() -> str:
    for line in _read(Path("/proc/cpuinfo")).splitlines():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor()


def _control_groups(controller: str) -> Iterator[Path]:
    """The folders of this process's Linux control group and of those above it, v1 or v2."""
    for line in _read(OWN_CGROUPS).splitlines():
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            group = Path(name.lstrip("/"))
            yield from (CGROUPS / controllers / folder for folder in (group, *group.parents))


def _numbers(group: Path, *files: str) -> list[int]:
    """The numbers in these files; "no limit" is written `max` or `-1`, and left out."""
    return [int(word) for file in files for word in _read(group / file).split() if word.isdigit()]


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
