"""Checks that run while the page asks how they stand, so that a reload loses none."""

import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.check.result import Report
from gridsiege.programs.scratch import scratch_parent
from gridsiege.service.confining import CannotConfine
from gridsiege.service.events import Assigned, Event, Found, Notice, Progress, Stage
from gridsiege.service.request import Request
from gridsiege.service.run import check

_MOST_RUNNING = 4
_MOST_KEPT = 30


class Findings(NamedTuple):
    """What a check has said so far."""

    report: Report = Report()
    stages: frozenset[Stage] = frozenset()
    """Those that have ended, for any program."""
    notices: tuple[str, ...] = ()
    error: Exception | None = None
    """What ended the check before it had a report."""
    is_running: bool = True
    version: int = 0
    """Counts the changes, so that the page fetches only news."""


class Job:
    """One check in a thread of its own, with a folder for the files that were uploaded to it."""

    def __init__(self) -> None:
        self.findings, self.progress = Findings(), Progress("")
        self._cancelled = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def is_wanted(self) -> bool:
        return self.findings.is_running and not self._cancelled.is_set()

    def start(self, prepare: Callable[[Path], Request]) -> None:
        """`prepare` puts the files into a folder. What it raises is raised here."""
        folder = TemporaryDirectory(
            prefix="gridsiege-", dir=scratch_parent(), ignore_cleanup_errors=True
        )
        try:
            request = prepare(Path(folder.name))
        except BaseException:
            folder.cleanup()
            raise
        self._thread = threading.Thread(target=self._run, args=(request, folder))
        self._thread.start()

    def stop(self) -> None:
        self._cancelled.set()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _run(self, request: Request, folder: "TemporaryDirectory[str]") -> None:
        try:
            with folder:
                report = check(request, self._hear, self._cancelled.is_set)
        except Exception as error:  # the page shows it, and the server goes on
            self._publish(self.findings._replace(error=error, is_running=False))
        else:
            self._publish(self.findings._replace(report=report, is_running=False))

    def _hear(self, event: Event) -> None:
        now = self.findings
        match event:
            case Progress():
                self.progress = event
            case Notice(text):
                self._publish(now._replace(notices=(*now.notices, text)))
            case Assigned(report):
                self._publish(now._replace(report=report))
            case Found(stage, number, result):
                report = now.report.with_result(number, result)
                self._publish(now._replace(report=report, stages=now.stages | {stage}))

    def _publish(self, findings: Findings) -> None:
        self.findings = findings._replace(version=findings.version + 1)


class Jobs:
    """All checks of one run of the server, each under an ID that only its own tab knows."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock, self._is_closed = threading.Lock(), False

    def get(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    @property
    def are_running(self) -> bool:
        return any(job.is_wanted for job in list(self._jobs.values()))

    @property
    def cannot_confine(self) -> bool:
        """Whether a check has found that this computer cannot keep programs from writing."""
        errors = [job.findings.error for job in list(self._jobs.values())]
        return any(isinstance(error, CannotConfine) for error in errors)

    def start(self, job: Job, prepare: Callable[[Path], Request]) -> str:
        """The job's ID. Raises InputError."""
        with self._lock:
            running = sum(one.is_wanted for one in self._jobs.values())
            if running >= _MOST_RUNNING or self._is_closed:
                cause = _("{count} checks are running in other tabs. Wait for one, or stop one.")
                raise InputError(cause.format(count=running))
            job.start(prepare)
            ended = [key for key, one in self._jobs.items() if not one.findings.is_running]
            for key in ended[:-_MOST_KEPT]:
                del self._jobs[key]
            self._jobs[job_id := secrets.token_hex(8)] = job
        return job_id

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for job in self._jobs.values():
            job.stop()
        for job in self._jobs.values():
            job.wait()
