"""Real processes, really killed. A named pipe stands in for one page, to hold a worker at a known point."""

import errno
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from cli.command_line import COMMAND, JOURNAL, SAMPLE, contents, copy_sample, reorder, start_reorder

from kraken_readorder.batch.worker import ONE_THREAD

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds a pipe's reader through /proc")
PAGES = [f"in/{n:02}.xml" for n in range(12)]
HELD = PAGES[8]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def running(process):
    with process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def worker_on_held_page():
    """Wait until one of our descendants reads the pipe. It stays there while the context lasts."""

    def open_pipe():
        try:
            return os.open(HELD, os.O_WRONLY | os.O_NONBLOCK)
        except OSError as error:
            assert error.errno == errno.ENXIO

    def reader():
        for process in psutil.Process().children(recursive=True):
            with suppress(OSError):
                if os.path.abspath(HELD) in map(os.readlink, Path(f"/proc/{process.pid}/fd").iterdir()):
                    return process
        return None

    pipe = wait_for(open_pipe)
    try:
        worker = wait_for(reader)
        os.remove(HELD)
        copy_sample(HELD)
        yield worker
    finally:
        os.close(pipe)


@pytest.fixture
def expected(layout):
    """The pages of a complete run, with the pipe put among the inputs."""
    copy_sample(*PAGES)
    os.remove(HELD)
    os.mkfifo(HELD)
    layout.order_file(SAMPLE, "expected.xml")
    return {Path(page).name: Path("expected.xml").read_bytes() for page in PAGES}


def written():
    return {name: data for name, data in contents("out").items() if name != JOURNAL}


def test_any_number_of_jobs_gives_the_same_bytes(samples):
    for jobs in (1, 3):
        assert reorder(samples, "-o", jobs, "--jobs", jobs).exit_code == 0
    assert len(contents("1")) > 3
    assert contents("1") == contents("3")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_dead_worker_costs_one_page(expected, jobs):
    with running(start_reorder(*PAGES, "-o", "out", "--jobs", jobs)) as command, worker_on_held_page() as worker:
        assert worker.environ().items() >= ONE_THREAD.items()
        worker.kill()
        error, summary = command.communicate(timeout=120)[1].splitlines()
    assert command.returncode == 1
    assert error.startswith(f"Error: {HELD}: its worker died")
    assert summary.startswith("11 ordered, 0 skipped, 1 failed")
    assert reorder(*PAGES, "-o", "out").stderr.startswith("1 ordered, 11 skipped")
    assert written() == expected


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_leaves_whole_pages_and_no_process_and_resumes(expected, sent, status):
    def as_in_a_terminal():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with (
        running(start_reorder(*PAGES, "-o", "out", "--jobs", 1, preexec_fn=as_in_a_terminal)) as command,
        worker_on_held_page() as worker,
    ):
        wait_for(lambda: Path("out", JOURNAL).read_text().count(".xml") == 8)
        os.killpg(command.pid, sent)
        said = command.communicate(timeout=120)[1]
        wait_for(lambda: ended(worker))
    assert command.returncode == status
    assert said == "" if sent == signal.SIGKILL else said.endswith("4 not reached.\nInterrupted.\n")
    assert written() == dict(list(expected.items())[:8])
    assert reorder(*PAGES, "-o", "out").stderr.startswith("4 ordered, 8 skipped")
    assert written() == expected


def test_a_terminal_shows_the_time_left():
    copy_sample(*PAGES[:2])
    ours, theirs = pty.openpty()
    command = [*COMMAND, "reorder", "in", "-o", "out", "--method", "layout"]
    shown = b""
    with running(subprocess.Popen(command, stderr=theirs, env=os.environ | {"TERM": "xterm"})):
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal, suppress(OSError):
            while block := terminal.read(4096):
                shown += block
    assert b"2 of 2 pages, 0:00:00 left" in shown
    assert b"2 ordered" in shown


@pytest.fixture
def cluster(monkeypatch):
    """A scheduler and two workers, each a process of its own. Nothing restarts a worker."""
    distributed = pytest.importorskip("distributed")
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "10s")  # how long Dask tries a dead peer

    def dask(*arguments):
        options = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *options, "--scheduler-file", "../scheduler.json"]
        return running(subprocess.Popen(command, cwd="elsewhere", stderr=subprocess.DEVNULL))

    def worker():
        return dask("worker", "--nthreads", "1", "--no-nanny", "--local-directory", ".")

    Path("elsewhere").mkdir()
    with dask("scheduler", "--port", "0") as scheduler, worker(), worker():
        wait_for(Path("scheduler.json").exists)
        with distributed.Client(scheduler_file="scheduler.json", set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, scheduler


def test_a_cluster_that_loses_a_worker_loses_no_page(expected, cluster):
    address, _ = cluster
    with (
        running(start_reorder(*PAGES, "-o", "out", "--scheduler", address)) as command,
        worker_on_held_page() as worker,
    ):
        children = psutil.Process().children(recursive=True)
        ours = [child for child in children if "kraken_readorder.batch.worker" in " ".join(child.cmdline())]
        worker.parent().kill()
        said = command.communicate(timeout=120)[1]
    assert command.returncode == 0
    assert "12 ordered, 0 skipped, 0 failed" in said
    assert written() == expected
    assert worker in ours
    wait_for(lambda: all(map(ended, ours)))
    assert reorder(*PAGES, "-o", "out").stderr.startswith("0 ordered, 12 skipped")


def test_a_lost_scheduler_is_one_line(expected, cluster):
    address, scheduler = cluster
    with (
        running(start_reorder(*PAGES, "-o", "out", "--scheduler", address)) as command,
        worker_on_held_page(),
    ):
        scheduler.kill()
        said = command.communicate(timeout=120)[1]
    assert command.returncode == 1
    assert said.endswith(f"Error: {address}: lost the scheduler\n")
    assert "Traceback" not in said
    assert written().items() < expected.items()


def test_a_missing_dask_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = reorder(SAMPLE, "-o", "out.xml", "--scheduler", "unused")
    assert result.exit_code == 2
    assert "'dask' extra" in result.stderr
