"""Compare an output with the right one, for a folder that has no checker."""

import re
from math import isclose

_FRACTION = re.compile(r"-?\d+\.(\d+)")
_DECIMAL = re.compile(r"[-+]?\d+(\.\d*)?([eE][-+]?\d+)?")
_USUAL_ERROR = 1e-6
"""What most judges allow, both absolutely and relatively."""


def is_same(answer: str, output: str, is_exact: bool) -> bool:
    """Word for word. Unless `is_exact`, a number may stand for a fraction that is close to it."""
    wanted, found = answer.split(), output.split()
    if is_exact or len(wanted) != len(found):
        return wanted == found
    return all(map(_is_close, wanted, found))


def _is_close(wanted: str, found: str) -> bool:
    if wanted == found:
        return True
    if not ((fraction := _FRACTION.fullmatch(wanted)) and _DECIMAL.fullmatch(found)):
        return False
    # The right output is itself rounded. A short one such as 0.5 is more likely exact.
    rounding = 0.5 * 10.0 ** -max(len(fraction[1]), 2)
    return isclose(
        float(wanted), float(found), rel_tol=_USUAL_ERROR, abs_tol=rounding + _USUAL_ERROR
    )
