"""The limits on one run, and whether it has broken them."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import psutil

from gridsiege.programs.process import Child

OUTPUT_BYTES = 8 << 20

Breach = Literal["time", "memory", "output", "disk", "abandoned"]

_IDLE_SHARE = 0.01
"""Of a core. A JVM that only waits still uses a little."""
_BUSY = psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP


@dataclass(frozen=True)
class Limits:
    seconds: float
    """Of CPU time, so that a busy machine changes nothing."""
    megabytes: int
    is_abandoned: Callable[[], bool] = bool
    """Turns true once the result is no longer wanted. Such a run says nothing of the program."""


@dataclass(eq=False)
class Clock:
    """Tells from readings of a run's wall and CPU time when it is over its limit."""

    limit: float
    _cpu_at_first: float | None = None
    _last_active: tuple[float, float] = (0.0, 0.0)

    def cpu_used(self, cpu: float) -> float:
        """Since the first reading, as a host's count includes its earlier runs."""
        if self._cpu_at_first is None:
            self._cpu_at_first = cpu
        return cpu - self._cpu_at_first

    def is_overdue(self, wall: float, used: float, wants_a_core: bool) -> bool:
        """A program that shares its core gets longer. One that only waits does not."""
        since, used_then = self._last_active
        if wants_a_core or used - used_then > max(0.025, (wall - since) * _IDLE_SHARE):
            self._last_active = since, used_then = wall, used
        is_waiting = wall - since > self.limit + 1
        return min(wall, used) > self.limit or is_waiting or wall > 30 * (self.limit + 1)


@dataclass(eq=False)
class Guard:
    child: Child
    limits: Limits
    outputs: Sequence[Path]
    started: float = field(default_factory=time.perf_counter)
    breach: Breach | None = None
    cpu_seconds: float | None = None
    """At the last look, for a run that is cut short."""
    _clock: Clock | None = None

    def judge(self, family: Sequence[psutil.Process]) -> Breach | None:
        memory, wants_a_core = 0, False
        for process in family:
            with suppress(psutil.Error):
                memory += process.memory_info().rss
                # Windows calls every process running.
                wants_a_core |= sys.platform != "win32" and process.status() in _BUSY
        self._clock = clock = self._clock or Clock(self.limits.seconds)
        cpu, wall = self.child.cpu_so_far(family), time.perf_counter() - self.started
        self.cpu_seconds = wall if cpu is None else clock.cpu_used(cpu)
        if self._has_flooded():
            return "output"
        if memory > self.limits.megabytes << 20:
            return "memory"
        if clock.is_overdue(wall, self.cpu_seconds, wants_a_core):
            return "time"
        return "abandoned" if self.limits.is_abandoned() else None

    def _has_flooded(self) -> bool:
        for path in self.outputs:
            with suppress(OSError):
                if path.stat().st_size > OUTPUT_BYTES:
                    return True
        return False
