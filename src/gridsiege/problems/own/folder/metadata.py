"""Read a folder's metadata.yaml: the title, the judge and its limits."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from gridsiege.base.errors import InputError, ProblemError, reason_for
from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.spec.judge import BOJ, Judge
from gridsiege.spec.lines import read_text

_USUAL_MILLISECONDS, _USUAL_MEGABYTES = 2000, 256
_BOJ_LINK = re.compile(r"(?:acmicpc\.net/problem|boj\.kr)/(\d{1,9})\b")


class Metadata(NamedTuple):
    """What a folder says of itself."""

    title: str
    judge: Judge
    is_special: bool | None
    """Whether outputs other than the right program's are accepted too. None if it is not said."""
    has_no_input: bool


def text_in(path: Path) -> str:
    """Of a file in the folder, with \\n line ends."""
    try:
        with path.open("rb") as stream:
            return read_text(stream).removeprefix("\ufeff").replace("\r\n", "\n")
    except OSError as error:
        raise ProblemError(reason_for(error), file=str(path)) from None
    except InputError as error:
        raise ProblemError(error.cause, file=str(path)) from None


def metadata_of(folder: Path, file: Path | None) -> Metadata:
    """Without the file, the folder's name and place say what they can."""
    given, folder = _mapping_in(file) if file else {}, folder.resolve()

    def value(key: str, kinds: tuple[type, ...], wanted: str) -> Any:
        found = given.get(key)
        is_limit = kinds[0] is int
        if found is None or (type(found) in kinds and (not is_limit or 0 <= found < 10**9)):
            return found
        cause = _("its “{key}” must be {wanted}").format(key=key, wanted=wanted)
        raise ProblemError(cause, file=str(file))

    def flag(key: str) -> bool | None:
        return value(key, (bool,), _("true or false"))  # type: ignore[no-any-return]

    if flag("interactive") or flag("isInteractive"):
        raise ProblemError(_("interactive problems cannot be checked"), file=str(file))
    seconds = (value("timeLimitMs", (int, float), _("a number")) or _USUAL_MILLISECONDS) / 1000
    megabytes = int(value("memoryLimitMb", (int, float), _("a number")) or 0) or _USUAL_MEGABYTES
    link = _BOJ_LINK.search(value("externalLink", (str,), _("text")) or "")
    judge = Judge(seconds, megabytes=megabytes)
    if link or (folder.parent.name.lower() == "boj" and folder.name.isdecimal()):
        judge = BOJ(int(link[1] if link else folder.name), seconds, megabytes=megabytes)
    title = " ".join(str(value("title", (str, int, float), _("text")) or "").split())
    return Metadata(title or folder.name, judge, flag("isSpecialJudge"), bool(flag("outputOnly")))


def _mapping_in(file: Path) -> dict[object, Any]:
    text = text_in(file)
    try:
        given = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark, reason = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        cause = _("this is not valid YAML: {reason}").format(reason=shorten(str(reason), 200))
        raise ProblemError(cause, mark and mark.line + 1, str(file)) from None
    if not isinstance(given, dict | None):
        raise ProblemError(_("expected lines such as “title: A+B”"), file=str(file))
    return given or {}
