"""Boards that are shared or never restored, and room that is too small."""

import re
from collections import defaultdict
from collections.abc import Iterator

from gridsiege.base.language import _
from gridsiege.programs.source import Edit
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import LOOPS, Part, called, function_name
from gridsiege.programs.syntax.typing_rules import SCALARS, depth_of
from gridsiege.programs.syntax.variables import Variable
from gridsiege.repair.change import Change
from gridsiege.repair.numbers import NUMBER_KINDS, value_of, written_like
from gridsiege.repair.operators.gaps import Gap, gaps_in, removal
from gridsiege.repair.operators.writing import headers_for, java_utility, replaced

_SHALLOW_COPIES = "clone", "copy", "copyOf", "list"


def _copy_of(code: Code, text: str, type_: str) -> str | None:
    depth = depth_of(type_)
    if code.is_python:
        copies = {0: None, 1: f"{text}[:]", 2: f"[row[:] for row in {text}]"}
        return copies.get(depth, f"[[cell[:] for cell in row] for row in {text}]")
    if depth == 2 and code.is_java:
        row, arrays = type_[:-2].replace("bool", "boolean"), java_utility(code, "Arrays")
        return f"{arrays}.stream({text}).map({row}::clone).toArray({row}[]::new)"
    if code.is_java and re.match("(Array)?List<", type_):
        return f"new {java_utility(code, 'ArrayList')}<>({text})"
    return f"{text}.clone()" if depth == 1 and code.is_java else None


def deep_copies(code: Code) -> Iterator[Change]:
    for part in code.values("name", "call", "index", "binary"):
        if part.role not in ("value", "right") and not part.is_in("arguments"):
            continue
        board = part
        if part.kind == "call" and part.callee in _SHALLOW_COPIES:
            board = next(iter(part.arguments), None) or called(part)[0] or part
        elif part.kind == "index" and part.children[-1].text == ":":
            board = part.children[0]
        if board.kind in ("name", "index") and not part.is_in("each") and not part.is_in("binary"):
            type_ = code.type_of(board)
            types = [type_, type_ + "[]"] if code.is_python and depth_of(type_) == 1 else [type_]
            purpose = _("Work on a full copy of “{old}”.").format(old=board.text)
            for text in filter(None, (_copy_of(code, board.text, one) for one in types)):
                yield Change((Edit(part.span, text),), 2.7, purpose=purpose)
        if code.is_python and part.sign == "*" and depth_of(code.type_of(part)) > 1:
            row, count = part.children[0].text[1:-1], part.children[-1].text
            yield replaced(part, f"[{row} for _ in range({count})]", 2)


def restorations(code: Code) -> Iterator[Change]:
    """Save a board at the start of each turn of a loop, and put it back at the end."""
    name = "saved" + "_" * ("saved" in code.source.text)
    for loop in code.root.walk(*LOOPS):
        body = loop.get("body")
        if not body or body.kind != "block" or loop.callees().isdisjoint(code.functions):
            continue
        gaps = gaps_in(code, body)
        for board in code.visible(loop).values() if gaps and gaps[-1].is_after else ():
            if depth_of(board.type) == 2 and (texts := _save_and_restore(code, board, name)):
                edits = gaps[0].edit(texts[0]), gaps[-1].edit(texts[1])
                text = _("Save “{old}” before each try, and put it back afterwards.")
                header, purpose = headers_for(code, texts[1]), text.format(old=board.name)
                yield Change(edits, 4, header, declares=True, purpose=purpose)


def _save_and_restore(code: Code, board: Variable, saved: str) -> tuple[str, str] | None:
    name, copy = board.name, _copy_of(code, board.name, board.type)
    if code.is_python:
        return f"{saved} = {copy}", f"{name}[:] = {saved}"
    if code.is_java:
        restore = f"System.arraycopy({saved}, 0, {name}, 0, {name}.length);"
        return f"{board.type.replace('bool', 'boolean')} {saved} = {copy};", restore
    if not board.type.endswith("]"):
        return f"auto {saved} = {name};", f"{name} = {saved};"
    declaration, shape = board.declared.within("declaration"), board.declared.parent
    if not declaration or not shape or not shape.parent or board.type[:-4] not in SCALARS:
        return None
    room = f"{declaration.text_of('type')} {saved}{shape.parent.text.removeprefix(name)};"
    size = f"sizeof({saved})"
    return f"{room} memcpy({saved}, {name}, {size});", f"memcpy({name}, {saved}, {size});"


def own_variables(code: Code) -> Iterator[Change]:
    """Make a global local to the one recursion that uses it, or a local of Python global."""
    for function in code.functions.values():
        body = function.get("body")
        if not body or not (gaps := gaps_in(code, body)):
            continue
        calls = body.callees()
        for variable in code.variables:
            uses = [use for use in variable.uses if use is not variable.declared]
            if code.is_python and variable.scope is function and not variable.is_parameter:
                if any(one.name == variable.name and one.is_global for one in code.variables):
                    yield gaps[0].insertion(f"global {variable.name}", 2.5)
            elif (
                variable.is_global
                and function_name(function) in calls
                and uses
                and all(function.holds(use.span) for use in uses)
                and not (variable.value and variable.value.kind == "table")
            ):
                yield from _made_local(code, variable, gaps[0])


def _made_local(code: Code, variable: Variable, gap: Gap) -> Iterator[Change]:
    declaration = variable.declared.within("declaration", "simple")
    if declaration is None:
        return
    own = next(one for one in declaration.children if one.holds(variable.declared.span))
    purpose = _("Give each call its own “{old}”.").format(old=variable.name)
    if code.is_python:
        yield Change((gap.edit(own.text),), 3, purpose=purpose)
        return
    edit = gap.edit(f"{declaration.text_of('type')} {own.text};")
    is_alone = sum(one.role == "declarator" for one in declaration.children) == 1
    tidying = (removal(code, declaration),) if is_alone else ()
    yield Change((edit,), 3, tidying, declares=True, purpose=purpose)


def static_locals(code: Code) -> Iterator[Change]:
    """Drop `static` from a local of C or C++, which gets its first value only once."""
    for part in code.root.walk("declaration") if code.is_c else ():
        if part.within("function") and (word := re.match(r"static\s+", part.text)):
            edit = Edit((part.start, part.start + word.end()), "")
            yield Change((edit,), 2.5)


def references(code: Code) -> Iterator[Change]:
    """Pass a reference in C++ where a copy was passed, or the other way round."""
    for variable in code.variables if code.language == "cpp" else ():
        name = variable.declared
        places = (one for use in variable.uses for one in _and_its_cells(use))
        is_written = any(map(code.is_target, places))
        if not is_written or not (variable.is_parameter or variable.scope.kind == "each"):
            continue
        if name.parent and name.parent.type == "reference_declarator":
            yield replaced(name.parent, " " * (name.parent.text[1] == " ") + name.text, 4)
        elif not variable.type.endswith("]") and variable.type not in SCALARS:
            yield Change((Edit(name.span, "&" + name.text),), 4)


def _and_its_cells(use: Part) -> Iterator[Part]:
    yield use
    while use.role == "base" and use.parent:
        yield (use := use.parent)


def larger_constants(code: Code) -> Iterator[Change]:
    """Change sizes and macros, which the compiler must know. Equal sizes change together."""
    places = defaultdict(list)
    for part in code.root.walk(*NUMBER_KINDS, "preproc_arg") if code.is_c else ():
        declarator = part.within("init_declarator")
        is_filled = declarator and part.role == "size" and "," in declarator.text_of("value")
        is_size = part.within("array_declarator", "preproc_def", "init_declarator")
        text = re.split("/[/*]", part.text)[0].rstrip()  # a macro's text holds its comment
        value = value_of(text) if is_size and not is_filled else None
        is_whole = not part.parent or value_of(part.parent.text) is None
        if value and is_whole and code.is_constant_place(part):
            places[value].append(((part.start, part.start + len(text)), text))
    for value, written in places.items():
        for larger, cost in (2 * value, 3), (10 * value, 4.5), (value + 1, 5), (value - 1, 5.5):
            edits = tuple(Edit(span, written_like(larger, text)) for span, text in written)
            yield Change(edits, cost + (abs(value) < 5))


def wider_types(code: Code) -> Iterator[Change]:
    """Give 64 bits to a variable that sums or multiplies."""
    wide = "long" if code.is_java else "long long"
    for variable in code.variables if not code.is_python else ():
        declaration = variable.declared.within("declaration")
        grows = any(use.outer_sign in ("+=", "*=") for use in variable.uses)
        type_ = declaration and declaration.get("type")
        if grows and type_ and type_.text == "int" and not type_.within("for"):
            yield replaced(type_, wide, 5.8)


def void_results(code: Code) -> Iterator[Change]:
    """A C++ function that promises a value and gives none may crash when it is optimised."""
    for name, function in code.functions.items() if code.language == "cpp" else ():
        type_ = function.get("type")
        if type_ and name != "main" and not any(one.children for one in function.walk("return")):
            yield replaced(type_, "void", 1)
