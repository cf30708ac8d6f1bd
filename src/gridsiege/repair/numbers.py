"""The value of a whole number, however it is written: `0xff`, `1_000L`, `(int)1e9`, `1 << 20`."""

import ast
import operator
import re
from functools import lru_cache

NUMBER_KINDS = "number", "unary", "binary", "group", "call", "cast_expression"
"""The kinds of part that may be a number."""

_LITERAL = re.compile(
    r"(?<![\w.])(?P<digits>0x[\da-f_']+|0[bo][\d_']+|\d[\d_']*\.?[\d_']*(e[-+]?\d+)?)"
    r"(?P<suffix>[ulfd]*)",
    re.IGNORECASE,
)
_TYPE = r"(?:(?:unsigned|int|long|ll|short|float|double)\b\s*)+"
_CONVERSION = re.compile(rf"\(\s*{_TYPE}\)|static_cast<{_TYPE}>|\b{_TYPE}(?=\()")
_OPERATIONS = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
}  # fmt: skip
_LONGEST_TEXT, _MOST_BITS = 80, 64
"""Nobody writes a longer or a larger constant, and working one out could take very long."""


@lru_cache(maxsize=4096)
def value_of(text: str) -> int | None:
    """None unless the text is a constant whole number in Java, C, C++ or Python."""
    if len(text) > _LONGEST_TEXT:
        return None
    plain = _LITERAL.sub(_in_python, _CONVERSION.sub("", text)).strip()
    if not re.fullmatch(r"[-+*<(). \w]+", plain) or re.search(r"\b[^\W\d]", plain):
        return None
    try:
        return _worked_out(ast.parse(plain, mode="eval").body)
    except (SyntaxError, ValueError):
        return None


def written_like(value: int, text: str) -> str:
    """In decimal, with the type of the number that it replaces, such as `5L` or `5.0`."""
    literal = _LITERAL.fullmatch(text.lstrip("-+ "))
    if not literal:
        return str(value)
    suffix = literal["suffix"] if value >= 0 else re.sub("[uU]", "", literal["suffix"])
    has_point = "." in literal["digits"] or suffix.lower() == "f"
    return f"{value}{'.0' * has_point}{suffix}"


def _in_python(literal: re.Match[str]) -> str:
    digits = re.sub("[_']", "", literal["digits"])
    return f"0o{digits}" if re.fullmatch(r"0\d+", digits) else digits


def _worked_out(node: ast.expr) -> int:
    """Raises ValueError for anything but a whole number of a usual size."""
    value: float
    match node:
        case ast.Constant(value=int() | float() as constant):
            value = constant
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign):
            value = _worked_out(node.operand) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(op=sign) if type(sign) in _OPERATIONS:
            left, right = _worked_out(node.left), _worked_out(node.right)
            if isinstance(sign, ast.Pow | ast.LShift) and not 0 <= right <= _MOST_BITS:
                raise ValueError("not a usual power")
            value = _OPERATIONS[type(sign)](left, right)
        case _:
            raise ValueError("not a number")
    if abs(value) > 1 << _MOST_BITS or value != int(value):
        raise ValueError("not a usual whole number")
    return int(value)
