"""The worker processes."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import tournaments
from tournaments.server.workers import Worker, WorkerDied, WorkerTimedOut


@pytest.fixture
def worker():
    worker = Worker(low_priority=False)
    yield worker
    worker.stop()


def has_ended(pid):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def test_jobs_share_a_process_and_raise_their_own_errors(worker):
    pid = worker.run(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        worker.run(int, "one")
    assert worker.run(os.getpid) == pid != os.getpid()


def test_a_process_that_dies_costs_its_job_and_is_replaced(worker):
    with pytest.raises(WorkerDied):
        worker.run(os._exit, 9)
    assert worker.run(abs, -1) == 1


def test_a_job_that_takes_too_long_is_ended_with_its_process(worker):
    pid = worker.run(os.getpid)
    with pytest.raises(WorkerTimedOut):
        worker.run(time.sleep, 600, seconds=0.1)
    assert has_ended(pid)
    assert worker.run(os.getpid) != pid


@pytest.mark.skipif(os.name == "nt", reason="Windows has priority classes")
def test_the_operating_system_is_told_to_put_the_desk_first():
    worker = Worker(low_priority=True)
    try:
        assert worker.run(os.nice, 0) >= 10
    finally:
        worker.stop()


def test_a_script_needs_no_main_guard_and_its_worker_does_not_outlive_it(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os\nfrom tournaments.server.workers import Worker\n"
        "worker = Worker(low_priority=False)\nprint(worker.run(os.getpid), flush=True)\nos._exit(0)"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(tournaments.__file__).parents[1])}
    with subprocess.Popen([sys.executable, script], env=environment, stdout=subprocess.PIPE) as process:
        assert has_ended(int(process.stdout.readline()))
