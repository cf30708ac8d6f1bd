"""Where a problem is submitted, and what a run may take there."""

from collections.abc import Sequence
from typing import Any

from gridsiege.base import judges


class Judge:
    """A judge's limits on one input, which begins with a count T if `cases` is above 1.

    With `tagged`, each answer follows `#t`. Subclasses pass on the keywords for limits.
    """

    site = judges.UNKNOWN
    number: int | None = None
    extra_time = True
    """Whether slower languages get the site's usual allowance."""

    def __init__(
        self,
        seconds: float = 2,
        *,
        megabytes: int = 256,
        cases: int = 1,
        tagged: bool = False,
        java_seconds: float | None = None,
        python_seconds: float | None = None,
        pypy_seconds: float | None = None,
    ) -> None:
        pypy_seconds = pypy_seconds or python_seconds
        self._own_seconds = {"java": java_seconds, "python": python_seconds, "pypy": pypy_seconds}
        if min(seconds, megabytes, cases, *filter(None, self._own_seconds.values())) <= 0:
            raise ValueError("a judge's seconds, megabytes and cases must be above 0")
        self.seconds, self.megabytes, self.cases, self.tagged = seconds, megabytes, cases, tagged

    def seconds_for(self, language: str | None) -> float:
        """The limit for "c", "cpp", "java", "python" or "pypy". None gets Python's."""
        language = language or "python"
        allowances = self.site.extra_seconds if self.extra_time else {}
        times, plus = allowances.get(language, judges.Allowance())
        return self._own_seconds.get(language) or self.seconds * times + plus

    def megabytes_for(self, language: str | None) -> int:
        return self.site.megabytes_for(language or "python", self.megabytes)

    @property
    def label(self) -> str:
        return f"{self.site.name} {self.number}" if self.number else ""

    def output_text(self, answers: Sequence[object]) -> str:
        if self.tagged:
            return "".join(f"#{number} {answer}\n" for number, answer in enumerate(answers, 1))
        return "".join(f"{answer}\n" for answer in answers if answer != "")


class BOJ(Judge):
    """Baekjoon Online Judge: one case to an input, and more time for Java and Python."""

    site = judges.BOJ

    def __init__(
        self, number: int, seconds: float, *, extra_time: bool = True, **limits: Any
    ) -> None:
        limits.setdefault("megabytes", 512)
        super().__init__(seconds, **limits)
        self.number, self.extra_time = number, extra_time


class SWEA(Judge):
    """SW Expert Academy: T cases, answered as `#t answer`.

    Each problem states Python's time. The commonest figure, five times C's, is the default.
    """

    site = judges.SWEA

    def __init__(self, number: int, seconds: float, *, cases: int = 50, **limits: Any) -> None:
        limits["python_seconds"] = limits.get("python_seconds") or 5 * seconds
        super().__init__(seconds, cases=cases, tagged=True, **limits)
        self.number = number
