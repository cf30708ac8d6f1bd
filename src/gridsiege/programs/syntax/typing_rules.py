"""The rough type of an expression. In Python all single values are `int`, and all others arrays."""

import re

from gridsiege.programs.syntax.parts import (
    COMPARISONS,
    CONNECTIVES,
    ORDERINGS,
    Part,
    called,
    indexed,
)
from gridsiege.programs.syntax.scopes import Scopes
from gridsiege.programs.syntax.variables import plain_type

WHOLE = "int", "long"
NUMBERS = *WHOLE, "double"
SCALARS = *NUMBERS, "bool", "char"

_RESULTS = {
    "int": "size length len nextInt parseInt int sum count strlen indexOf index compare compareTo"
    " bitCount ord",
    "long": "nextLong parseLong",
    "bool": "isEmpty empty contains containsKey equals any all",
    "char": "charAt",
    "int[]": "list deque set dict range map split zip enumerate defaultdict tuple",
}
_RESULT_OF = {name: type_ for type_, names in _RESULTS.items() for name in names.split()}
_LIKE_ARGUMENT = "abs", "min", "max", "sorted", "reversed", "deepcopy", "copy", "copyOf"
_TAKE_ELEMENT = r"get|at|front|back|top|(poll|peek|pop|remove|get)(First|Last|left)?"


def element_of(type_: str) -> str:
    """What an array or a container of this type holds; empty if that is not known."""
    if type_.endswith("[]"):
        return type_[:-2]
    inside = re.fullmatch(r"(?!\w*[mM]ap|pair|tuple)\w+<(.*?)(,\w+)?>", type_)
    return plain_type(inside[1]) if inside else "char" if type_ == "string" else ""


def depth_of(type_: str) -> int:
    """How many subscripts it takes."""
    is_indexed = type_.endswith("[]") or type_.startswith("vector<")
    return 1 + depth_of(element_of(type_)) if is_indexed else 0


def type_of(scopes: Scopes, part: Part) -> str:
    """Told from the expression itself, or else from where it stands; empty if neither tells."""
    if found := _by_form(scopes, part):
        return found
    if part.is_tested:
        return "bool"
    is_counted = part.is_in("binary") and part.outer_sign in (*ORDERINGS, *"-*/%")
    is_value = part.kind in ("name", "index", "member", "call")
    return "int" if is_value and (is_counted or part.role == "index" or scopes.is_python) else ""


def _by_form(scopes: Scopes, part: Part) -> str:
    inner = part.children
    match part.kind:
        case "number":
            is_whole = re.fullmatch(
                r"-?((?:0[bo]|\d)[\d_']*|0x[\da-f_']+)([ul]*)", part.text.lower()
            )
            return "double" if not is_whole else "long" if "l" in is_whole[2] else "int"
        case "letter":
            return "char"
        case "string":
            return "String"
        case "truth":
            return "bool"
        case "name" | "qualified_identifier" if re.fullmatch(r"(std::)?c(in|out|err)", part.text):
            return "stream"
        case "name":
            return scopes.variable_of[part].type if part in scopes.variable_of else ""
        case "unary" if part.sign in ("!", "not"):
            return "bool"
        case "group" | "unary" | "step" | "assign" if inner:
            return _by_form(scopes, inner[0])
        case "choice":
            return _by_form(scopes, inner[-1])
        case "cast_expression":
            return plain_type(part.text_of("type"))
        case "binary":
            return _of_binary(scopes, part)
        case "index":
            base = _by_form(scopes, inner[0])
            return base if inner[-1].kind == "slice" else element_of(base)
        case "member":
            return _of_member(scopes, part)
        case "call":
            return _of_call(scopes, part)
        case "table" | "comprehension" if scopes.is_python:
            return ((inner and _by_form(scopes, inner[0])) or "int") + "[]"
    return ""


def _of_binary(scopes: Scopes, part: Part) -> str:
    if part.sign in (*COMPARISONS, *CONNECTIVES) or part.type == "comparison_operator":
        return "bool"
    types = [_by_form(scopes, one) for one in part.children]
    if other := next((one for one in types if one and one not in SCALARS), ""):
        return other
    if "" in types and part.sign in ("+", "<<", ">>") and not scopes.is_python:
        return ""
    if types == ["bool", "bool"] and scopes.is_java:
        return "bool"
    return next((one for one in ("double", "long") if one in types), "int")


def _of_member(scopes: Scopes, part: Part) -> str:
    name = part.text_of("field")
    if name in ("length", "first", "second") or re.fullmatch(r"Integer\.M.._VALUE", part.text):
        return "int" if _by_form(scopes, part.children[0]).count("pair") < 2 else ""
    fields = (one for one in scopes.variables if one.name == name and one.scope.is_in("class"))
    return next((one.type for one in fields), "")


def _of_call(scopes: Scopes, part: Part) -> str:
    receiver, name = called(part)
    held = _by_form(scopes, receiver) if receiver else ""
    if not receiver and name.text in scopes.functions:
        return plain_type(scopes.functions[name.text].text_of("type"))
    if held and name.text in ("clone", "copy"):
        return held
    if held and re.fullmatch(_TAKE_ELEMENT, name.text) and not (scopes.is_c and name.text == "pop"):
        return element_of(held)
    if name.text in _LIKE_ARGUMENT and (given := part.arguments):
        first = _by_form(scopes, given[0])
        return element_of(first) if name.text in ("min", "max") and len(given) == 1 else first
    return _RESULT_OF.get(name.text, "")


def infer_variables(scopes: Scopes) -> None:
    """Fill in the types that the source does not state."""
    for variable in scopes.variables:
        if variable.type:
            continue
        loop = variable.declared.parent
        if variable.value:
            variable.type = _by_form(scopes, variable.value)
        elif loop and loop.kind in ("each", "for_in_clause"):
            over = loop.get("value") or loop.get("right")
            variable.type = element_of(_by_form(scopes, over)) if over else ""
        if scopes.is_python:
            depth = max([depth_of(variable.type), *map(_depth_in_use, variable.uses)])
            variable.type = "int" + "[]" * depth


def _depth_in_use(name: Part) -> int:
    name = name.with_subscripts
    is_container = (
        (name.role == "base" and bool(name.parent and name.parent.role == "function"))
        or name.is_in("each", "value")
        or name.is_in("for_in_clause", "right")
        or bool((call := name.within("call")) and call.text == f"len({name.text})")
    )
    return sum(one.kind != "slice" for one in indexed(name)[1]) + is_container
