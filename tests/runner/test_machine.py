import os

import pytest

from batch.runner import machine

GB = 2**30


@pytest.fixture
def container(tmp_path, monkeypatch):
    """A machine with 16 CPUs, of which 8 are allowed, and the control group files given."""
    monkeypatch.setattr(os, "cpu_count", lambda: 16)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    monkeypatch.setattr(machine, "CGROUPS", tmp_path)
    monkeypatch.setattr(machine, "OWN_CGROUPS", tmp_path / "own")

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    return write


V1 = {"own": "2:cpu,cpuacct:/", "cpu,cpuacct/cpu.cfs_period_us": 100000}


@pytest.mark.parametrize(
    ("files", "cpus"),
    [
        ({}, 8),
        ({"own": "0::/", "cpu.max": "max 100000"}, 8),
        ({"own": "0::/", "cpu.max": "50000 100000"}, 1),
        ({"own": "0::/a/b", "a/b/cpu.max": "max 100000", "a/cpu.max": "300000 100000"}, 3),
        ({**V1, "cpu,cpuacct/cpu.cfs_quota_us": 200000}, 2),
        ({**V1, "cpu,cpuacct/cpu.cfs_quota_us": -1}, 8),
    ],
)
def test_cpus_are_the_least_of_count_affinity_and_quota(container, files, cpus):
    container(files)
    assert machine.available_cpus() == cpus


@pytest.mark.parametrize(("task_mb", "workers"), [(None, 5), (70, 2), (2048, 1)])
def test_there_are_fewer_workers_when_memory_is_short(container, task_mb, workers):
    container({"own": "0::/", "memory.max": GB // 4})
    assert machine.default_workers(task_mb) == workers


@pytest.mark.parametrize(("task_mb", "cores", "workers"), [(None, 3, 6), (400, 2, 4), (2048, 4, 4)])
def test_a_task_of_several_cores_gets_them_all(container, task_mb, cores, workers):
    container({"own": "0::/", "memory.max": GB})
    assert machine.default_workers(task_mb, cores) == workers
