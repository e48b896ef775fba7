import pytest

from batch import stopwatch


@pytest.mark.parametrize(
    ("wall", "cpu", "counted"),
    [(0.2, 0.0, 0.2), (30.0, 29.9, 30.0), (30.0, 0.1, 0.1)],
    ids=["a short wait", "a long computation", "a stop"],
)
def test_only_a_stop_is_left_out(monkeypatch, wall, cpu, counted):
    monkeypatch.setattr(stopwatch, "perf_counter", iter([0, wall, wall + 0.25]).__next__)
    monkeypatch.setattr(stopwatch, "process_time", iter([0, cpu, cpu]).__next__)
    watch = stopwatch.Stopwatch()
    assert [watch.seconds(), watch.seconds()] == pytest.approx([counted, counted + 0.25])
