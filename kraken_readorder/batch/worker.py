"""A child process that works on one page at a time, so that a crash costs that page and no other.

It is a plain subprocess because Dask's workers are daemons, which `multiprocessing` denies children.
"""

from __future__ import annotations

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, Any

from kraken_readorder import __version__
from kraken_readorder.batch.job import Job, Outcome, Request
from kraken_readorder.errors import ReadOrderError, SettingsError

ONE_THREAD = {
    **dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"),
    "TOKENIZERS_PARALLELISM": "false",
}
"""A worker takes one core. Sums split over threads may round differently, and results must not depend on --jobs."""

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_SECONDS_TO_STOP = 5


class Worker:
    """Starts its process at the first page, and again after a crash. `close` may be called from any thread."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def process(self, request: Request) -> Outcome:
        with self._lock:
            if self._closed:
                raise ReadOrderError("the run was stopped")
            messages: list[object] = [request]
            if self._child is None or self._child.poll() is not None:
                self._child = _start()
                messages.insert(0, self._job)
            child = self._child
        assert child.stdin and child.stdout
        try:
            for message in messages:
                _send(message, child.stdin)
            answer = pickle.load(child.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            cause = _describe(_stop(child))
            return Outcome(request.task, "failed", (f"{request.task.source}: its worker died ({cause})",))
        if isinstance(answer, ReadOrderError):
            raise answer
        return answer

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._child:
                _stop(self._child)


def _start() -> subprocess.Popen[bytes]:
    # In a session of its own, Ctrl-C reaches only the parent, which then stops its workers in good order.
    return subprocess.Popen(
        [sys.executable, "-c", _START, *map(os.path.abspath, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | ONE_THREAD,
        start_new_session=True,
    )


def _stop(child: subprocess.Popen[bytes]) -> int:
    assert child.stdin and child.stdout
    with suppress(OSError):
        child.stdin.close()
    try:
        child.wait(_SECONDS_TO_STOP)
    except subprocess.TimeoutExpired:
        child.kill()
    child.stdout.close()
    return child.wait()


def _describe(status: int) -> str:
    if status == -9:
        return "killed, perhaps for lack of memory: try fewer --jobs"
    return f"signal {-status}" if status < 0 else f"exit status {status}"


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def serve() -> None:
    """The child's side: take a job, then answer requests until the parent closes the pipe or dies."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what libraries print must not get between the answers
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    try:
        # As an exception, a stop lets a write in progress remove its temporary file.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        threading.Thread(target=_listen, args=(inbox,), daemon=True).start()
        job = inbox.get()
        for request in iter(inbox.get, None):
            try:
                _adopt(job)
                _send(job.process(request), answers)
            except ReadOrderError as error:
                _send(error, answers)
    finally:
        os._exit(128 + signal.SIGTERM)  # unloading torch takes longer than many pages do


def _listen(inbox: queue.SimpleQueue[Any]) -> None:
    try:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                inbox.put(pickle.load(sys.stdin.buffer))
    finally:
        os.kill(os.getpid(), signal.SIGTERM)
        inbox.put(None)


def _adopt(job: Job) -> None:
    """On another machine, the job must meet the same code and the same files."""
    if job.version != __version__:
        raise SettingsError(f"a worker has kraken_readorder {__version__}, but the command has {job.version}")
    try:
        os.chdir(job.folder)
    except OSError as error:
        raise SettingsError(f"{job.folder}: a worker cannot enter the current folder; run from a shared one") from error
