"""A length's formula, which is in Python, as an expression of Java or C++."""

import ast
from collections.abc import Mapping
from typing import NamedTuple

from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.spec.formula import Formula
from gridsiege.starters.kinds import Kind, Scope, kind_of_numbers, outcomes

_SIGNS: Mapping[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "/", ast.Mod: "%", ast.LShift: "<<",
    ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.Eq: "==",
    ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip
_RANKS = {"*": 2, "/": 2, "%": 2, "+": 1, "-": 1}
"""Operators of a higher rank bind more tightly. Those that have none always get brackets."""
_WHOLE = 3


class Arithmetic(NamedTuple):
    """What Java and C++ spell differently."""

    library: str
    """What stands before the name of a function such as `min`."""
    long: str


class _Term(NamedTuple):
    """An expression, and the rank of its outermost operator."""

    text: str
    rank: int = _WHOLE

    def within(self, rank: int) -> str:
        return self.text if self.rank >= rank else f"({self.text})"


class Length:
    """One formula. `names` has the program's name for each value in it."""

    def __init__(
        self, formula: Formula, scope: Scope, names: Mapping[str, str], arithmetic: Arithmetic
    ) -> None:
        self._formula, self._scope, self._names = formula, scope, names
        self._library, self._long = arithmetic
        self._tree = ast.parse(str(formula.source), mode="eval").body
        self._is_wide = False

    def text(self) -> str:
        """Of the type int."""
        term = self._term(self._tree)
        if any(map(self._is_past_an_int, ast.walk(self._tree))):
            self._is_wide = True
            return f"(int) {self._term(self._tree).within(_WHOLE)}"
        return f"(int) {term.within(_WHOLE)}" if _is_fraction(self._tree) else term.text

    def _term(self, node: ast.expr) -> _Term:
        match node:
            case ast.Name(name):
                return self._number(self._names[name])
            case ast.Constant(int(number)):
                return self._number(f"{number}L" if number >= 2**31 else str(int(number)))
            case ast.UnaryOp(ast.USub(), operand):
                return _Term(f"-{self._term(operand).within(_WHOLE)}", 1)
            case ast.Call(ast.Name("abs"), [value], []):
                return _Term(f"{self._library}abs({self._whole(value).text})")
            case ast.Call(ast.Name("min" | "max" as function), [first, *others], []) if others:
                text = self._whole(first).text
                for other in others:
                    text = f"{self._library}{function}({text}, {self._whole(other).text})"
                return _Term(text)
            case ast.Compare():
                return self._number(f"({self._condition(node)} ? 1 : 0)")
            case ast.IfExp(test, body, otherwise):
                choices = f"{self._whole(body).text} : {self._whole(otherwise).text}"
                return _Term(f"({self._condition(test)} ? {choices})")
            case ast.BinOp(left, operator, right):
                return self._operation(left, operator, right)
        raise self._unknown()

    def _operation(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> _Term:
        one, other = self._term(left), self._term(right)
        match operator:
            case ast.Pow() if one.text == "2":
                return _Term(f"1 << {other.within(_WHOLE)}", 0)
            case ast.Pow() if other.text == "2":
                return _joined(one, "*", one)
            case ast.Pow():
                return self._rounded("round", f"{self._library}pow({one.text}, {other.text})")
            case ast.Div():
                return _quotient(one, other)
            case ast.FloorDiv() | ast.Mod() if not all(map(self._is_natural, (left, right))):
                # Python rounds down, where Java and C++ round towards zero.
                floor = self._rounded("floor", _quotient(one, other).text)
                is_rest = isinstance(operator, ast.Mod)
                return _joined(one, "-", _joined(floor, "*", other)) if is_rest else floor
        if type(operator) not in _SIGNS:
            raise self._unknown()
        return _joined(one, _SIGNS[type(operator)], other)

    def _condition(self, node: ast.expr) -> str:
        match node:
            case ast.Compare(left, [operator], [right]) if type(operator) in _SIGNS:
                one, other = self._term(left).within(1), self._term(right).within(1)
                return f"{one} {_SIGNS[type(operator)]} {other}"
        return f"{self._term(node).within(1)} != 0"

    def _whole(self, node: ast.expr) -> _Term:
        if _is_fraction(node):
            raise self._unknown()
        return self._term(node)

    def _number(self, text: str) -> _Term:
        return _Term(f"({self._long}) {text}" if self._is_wide else text)

    def _rounded(self, function: str, text: str) -> _Term:
        return _Term(
            f"({self._long if self._is_wide else 'int'}) {self._library}{function}({text})"
        )

    def _is_natural(self, node: ast.expr) -> bool:
        return not _is_fraction(node) and min(self._outcomes(node)) >= 0

    def _is_past_an_int(self, node: ast.AST) -> bool:
        is_value = isinstance(node, ast.Name) and node.id in self._formula.names
        if not (is_value or isinstance(node, ast.BinOp | ast.Constant)):
            return False
        if (kind := kind_of_numbers(self._outcomes(node))) is Kind.HUGE:
            raise self._unknown()
        return kind is Kind.LONG

    def _outcomes(self, node: ast.AST) -> list[int]:
        return outcomes(Formula(ast.unparse(node)), self._scope)

    def _unknown(self) -> InputError:
        cause = _("the length “{formula}” can only be written in Python; ask for a .py file")
        return InputError(cause.format(formula=self._formula.source))


def _is_fraction(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(_, ast.Div(), _):
            return True
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Mod(), right):
            return _is_fraction(left) or _is_fraction(right)
    return isinstance(node, ast.UnaryOp) and _is_fraction(node.operand)


def _quotient(one: _Term, other: _Term) -> _Term:
    return _joined(_Term(f"(double) {one.within(_WHOLE)}"), "/", other)


def _joined(one: _Term, sign: str, other: _Term) -> _Term:
    rank = _RANKS.get(sign, 0)
    left, right = (rank, rank + 1) if rank else (_WHOLE, _WHOLE)
    return _Term(f"{one.within(left)} {sign} {other.within(right)}", rank)
