"""Statements that are in the way, in the wrong place, or missing."""

import re
from collections.abc import Iterator
from functools import partial

from gridsiege.programs.source import Edit
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import JUMPS, LOOPS, ORDERINGS, Part, function_name, indexed
from gridsiege.programs.syntax.typing_rules import SCALARS, WHOLE, depth_of
from gridsiege.programs.syntax.variables import Variable
from gridsiege.repair.change import Change
from gridsiege.repair.operators.checks import Surroundings
from gridsiege.repair.operators.gaps import (
    Gap,
    gaps_in,
    gaps_of,
    indentation,
    removal,
    statements_in,
)
from gridsiege.repair.operators.writing import cell_of, ended, java_utility, replaced

_LONGEST_MOVED = 240
_MOST_BORROWED = 6
_INPUT_OR_OUTPUT = r"print|scanf|cin|cout|input|read|next[A-Z]|^['\"]"
_PURE_CALLS = "set", "deque", "list", "dict", "float", "range", "len", "clone", "copy", "deepcopy"
_UNDOING = {
    r"(.+) ?\+= ?(.+)": r"\1-= \2", r"(.+) ?-= ?(.+)": r"\1+= \2", r"(.+)\+\+": r"\1--",
    r"(.+)--": r"\1++", r"(.+)\.append\(.*": r"\1.pop()", r"(.+)\.push_back\(.*": r"\1.pop_back()",
    r"(.+)\.push\(.*": r"\1.pop()", r"(.+)\.insert(\(.*)": r"\1.erase\2",
    r"(.+)\.add(\(.*)": r"\1.remove\2", r"(.+)\.add\(.*": r"\1.remove(\1.size() - 1)",
}  # fmt: skip


def deletions(code: Code) -> Iterator[Change]:
    for part in code.statements():
        is_needed = part.kind == "return" and part.children and not part.within("if", *LOOPS)
        if not is_needed and (part.is_in("block") or part.role == "alternative"):
            cost = 3.4 if part.kind in LOOPS else 2.8
            yield Change((removal(code, part),), cost)


def other_jumps(code: Code) -> Iterator[Change]:
    for part in code.root.walk(*JUMPS):
        if part.kind != "return" or not part.children or part.within("if"):
            yield from (replaced(part, jump, 1.9) for jump in _jumps(Gap(code, part, False)))
    for gap in gaps_of(code):
        if gap.is_after and gap.block.is_in("if"):
            yield from (gap.insertion(jump, 3.3) for jump in _jumps(gap))


def _jumps(gap: Gap) -> list[str]:
    words = ["break", "continue"] if gap.loop else []
    function = gap.beside.within("function", "lambda")
    if function and function.text_of("type") in ("void", ""):
        words.append("return")
    if function and gap.is_after:
        given = (one.children[0] for one in function.walk("return") if one.children)
        values = [one.text for one in given if one.kind in ("truth", "number", "unary")]
        values += gap.code.truths if {*values} & {*gap.code.truths} else ()
        words += (f"return {value}" for value in dict.fromkeys(values) if len(value) < 6)
    return [ended(gap.code, word) for word in words]


def _moved_text(code: Code, part: Part, gap: Gap) -> str:
    old, new = indentation(code, part) or "", indentation(code, gap.beside) or ""
    return part.text.replace("\n" + old, "\n" + new)


def moves(code: Code) -> Iterator[Change]:
    """Move or copy a statement along its block, out of it, or into a neighbour."""
    for part in code.statements():
        block = part.parent
        if not block or block.kind != "block" or len(part.text) > _LONGEST_MOVED:
            continue
        steps = statements_in(block)
        place = steps.index(part)
        gaps = [(gap, 3.6) for gap in gaps_in(code, block)[max(0, place - 3) : place + 5]]
        gaps.append((Gap(code, steps[-1], True), 3.8))
        for levels, owner in enumerate(one for one in block.outwards() if one.is_in("block")):
            if levels < 2 and owner.kind in ("if", *LOOPS):
                gaps += ((Gap(code, owner, after), 3.5 + levels / 2) for after in (False, True))
        for neighbour in steps[max(0, place - 3) : place + 3]:
            inner = [one for one in neighbour.walk("if", *LOOPS) if neighbour is not part]
            for owner in inner[:3] if neighbour.kind != "function" else ():
                inside = gaps_in(code, owner.get("body") or owner)
                gaps += ((gap, 3.7) for gap in inside[:1] + inside[-1:])
        for gap, cost in gaps:
            is_there = gap.beside in steps[place : place + (1 if gap.is_after else 2)]
            cuts_off = part.kind in JUMPS and not gap.is_after
            if is_there or cuts_off or not code.means_the_same(part, gap.visible):
                continue
            if gap.loop or not any(part.walk("break", "continue")):
                text = _moved_text(code, part, gap)
                yield Change((removal(code, part), gap.edit(text)), cost)
                if part.kind != "if":
                    yield gap.insertion(text, cost + 1)


def swapped_loops(code: Code) -> Iterator[Change]:
    """Swap two nested loops, unless the inner one's header uses the outer one's variables."""
    for outer in code.root.walk("for", "each"):
        body = outer.get("body")
        inside = body.children if body and body.kind == "block" else [body]
        inner = inside[0] if len(inside) == 1 else None
        if not inner or inner.kind != outer.kind:
            continue
        names = (one for one in inner.walk("name") if one.end < inner.signs[-1].end)
        declared = (one.declared.span for one in map(code.variable_of.get, names) if one)
        if not any(outer.holds(span) and not inner.holds(span) for span in declared):
            spans = [(loop.start, loop.signs[-1].end) for loop in (outer, inner)]
            first, second = (code.text(*span) for span in spans)
            yield Change((Edit(spans[0], second), Edit(spans[1], first)), 3)


def reversed_loops(code: Code) -> Iterator[Change]:
    for loop in code.root.walk("for", "each"):
        span = loop.start, loop.signs[-1].end
        header = code.text(*span)
        up = r"for ?\((int )?(\w+) ?= ?([^;,]+); ?\2 ?<(=?) ?([^;&|]+); ?(?:\2\+\+|\+\+\2) ?\)"
        down = r"for ?\((int )?(\w+) ?= ?([^;,]+); ?\2 ?>(=?) ?([^;&|]+); ?(?:\2--|--\2) ?\)"
        for pattern, last, sign, step in (up, " - 1", ">=", "--"), (down, " + 1", "<=", "++"):
            if found := re.fullmatch(pattern, header):
                type_, name, first, is_closed, end = found.groups("")
                start = end if is_closed else end + last
                new = f"for ({type_}{name} = {start}; {name} {sign} {first}; {name}{step})"
                yield Change((Edit(span, new),), 3.2)
        if code.is_python and (over := loop.get("value")):
            yield replaced(over, f"reversed({over.text})", 3.2)
            yield replaced(over, f"list({over.text})", 3.6)
            yield replaced(over, f"sorted({over.text})", 3.8)


def do_while_loops(code: Code) -> Iterator[Change]:
    """`while (next_permutation(...))` skips the first order, and `do` does not."""
    for loop in code.root.walk("while") if not code.is_python else ():
        condition, body = loop.get("condition"), loop.get("body")
        if condition and body and any(condition.walk("call")):
            head = f"while ({condition.text})"
            closing = Edit((body.end - 1, body.end), f"{body.text[-1]} {head};")
            edits = Edit((loop.start, body.start), "do "), closing
            yield Change(edits, 2.9)


def resets(code: Code) -> Iterator[Change]:
    """Let a variable start afresh where a loop, a turn of a loop or a call begins."""
    changing = [one for one in code.variables if any(_alters(code, use) for use in one.uses)]
    for gap in gaps_of(code):
        is_start = (
            not gap.is_after
            and gap.beside is statements_in(gap.block)[0]
            and not gap.block.is_in("if")
        )
        is_work = gap.beside.kind in LOOPS or _calls_own_function(code, gap.beside)
        if not (is_start or is_work or gap.is_after):
            continue
        visible, repeated = gap.visible, gap.loop or gap.beside.within("function")
        reaches_globals = repeated and (not gap.loop or _calls_own_function(code, repeated))
        for variable in (one for one in changing if visible.get(one.name) is one):
            is_near = repeated and any(repeated.holds(use.span) for use in variable.uses)
            is_counter = variable.scope.kind == "for" or variable.declared.is_in("each")
            if not is_counter and (is_near or (variable.is_global and reaches_globals)):
                cost = 3.3 if is_start else 4 if gap.is_after else 3.6
                for text in _fresh(variable, gap):
                    yield gap.insertion(ended(code, text), cost)


def _calls_own_function(code: Code, part: Part) -> bool:
    return not part.callees().isdisjoint(code.functions)


def _alters(code: Code, use: Part) -> bool:
    use = use.with_subscripts
    is_receiver = use.role in ("base", "object") or (code.is_c and use.is_in("arguments"))
    return code.is_target(use) or (is_receiver and code.type_of(use) not in SCALARS)


def _fresh(variable: Variable, gap: Gap) -> Iterator[str]:
    """Statements that give a variable its starting value again."""
    code, name, type_ = gap.code, variable.name, variable.type
    if code.can_assign(variable, gap.beside) and not (code.is_c and type_.endswith("[]")):
        for value in code.assignments.get((name, 0), ()):
            is_pure = value.callees().issubset(_PURE_CALLS)
            is_value = code.is_python or value.kind not in ("table", "arguments")
            if is_pure and is_value and code.means_the_same(value, gap.visible):
                yield f"{name} = {value.text}"
        if type_ in SCALARS:
            yield f"{name} = {code.truths[0] if type_ == 'bool' else 0}"
        if type_ in WHOLE and variable.is_global and (name, 0) in code.assignments:
            yield f"{name} = 1000000000"
    if code.is_c and type_.endswith("[]") and not variable.is_parameter:
        if type_.rstrip("[]") in SCALARS:
            yield f"memset({name}, 0, sizeof({name}))"
    elif code.is_c and re.match("(priority_)?queue|stack", type_):
        yield f"while (!{name}.empty()) {name}.pop()"
    elif (type_.endswith(">") and "pair" not in type_[:4]) or (code.is_python and depth_of(type_)):
        yield f"{name}.clear()"
    elif code.is_java and type_ in ("int[]", "bool[]", "int[][]", "bool[][]"):
        fill = f"{java_utility(code, 'Arrays')}.fill({{}}, {'0' if 'int' in type_ else 'false'})"
        row = f"for ({type_[:-2].replace('bool', 'boolean')} each : {name}) {fill.format('each')}"
        yield row if depth_of(type_) == 2 else fill.format(name)


def forgotten_statements(code: Code) -> Iterator[Change]:
    """Mark a cell, count, take a step back, or call a function that nothing calls."""
    used = code.root.callees() | {"main"}
    for gap in gaps_of(code):
        texts = [*_undoings(gap)]
        if gap.is_after or gap.beside.kind != "declaration":
            texts += *_cell_markings(gap), *_updates(gap)
        for name, function in code.functions.items():
            given = [one.name for one in code.parameters_of(function)]
            if name not in used and name.isidentifier() and set(given) <= set(gap.visible):
                is_own = gap.beside.within("function") is function
                is_method = function.within("class") and not function.text.count("static")
                if not is_own and not is_method:
                    texts.append((f"{function_name(function)}({', '.join(given)})", 3.5))
        yield from (gap.insertion(ended(code, text), cost) for text, cost in texts)


def _undoings(gap: Gap) -> Iterator[tuple[str, float]]:
    """Statements that take back, after a call, what was done before it."""
    earlier = [one for one in gap.block.children if one.end <= gap.position]
    if earlier and any(earlier[-1].walk("call")):
        for step in (one for one in earlier[:-1] if one.kind == "simple"):
            for pattern, inverse in _UNDOING.items():
                if found := re.fullmatch(pattern, step.text.rstrip(";")):
                    yield found.expand(inverse), 3.4
            if any(step.walk("call")) and not any(step.walk("assign")):
                yield step.text.rstrip(";"), 4.4  # a swap undoes itself


def _cell_markings(gap: Gap) -> Iterator[tuple[str, float]]:
    code, visible = gap.code, gap.visible
    function = gap.beside.within("function") or code.root
    cells = [one for one in function.walk("index") if one.role != "base"]
    arrays = [visible.get(indexed(one)[0].text) for one in cells]
    steps = statements_in(gap.block) if gap.block is not gap.beside else []
    is_edge = gap.is_after or gap.beside in steps[:1] or gap.beside.kind != "if"
    for indices in Surroundings(code, gap.beside, visible).subscripts() if is_edge else ():
        for array in dict.fromkeys(arrays):
            if not array or depth_of(array.type) != len(indices):
                continue
            held = array.type.rstrip("[]") if array.type.endswith("]") else "int"
            if held in SCALARS and (len(indices) > 1 or not _is_table(array)):
                given = code.assignments.get((array.name, len(indices)), ())
                values = [one.text for one in given if one.kind in ("truth", "number", "letter")]
                values += code.truths if held == "bool" else ("0", "1")
                cell = cell_of(array.name, indices)
                yield from ((f"{cell} = {value}", 4.1) for value in list(dict.fromkeys(values))[:4])


def _is_table(array: Variable) -> bool:
    return bool(array.value and array.value.kind == "table" and len(array.value.children) > 1)


def _updates(gap: Gap) -> Iterator[tuple[str, float]]:
    code, visible, owner = gap.code, gap.visible, gap.block.parent
    if not gap.is_after and gap.beside.kind not in JUMPS and not gap.block.is_in("if"):
        return
    for variable in visible.values():
        values = code.assignments.get((variable.name, 0), ())
        if not code.can_assign(variable, gap.beside) or variable.scope.kind == "for":
            continue
        if variable.type in WHOLE and any(one.kind == "number" for one in values):
            steps = (" += 1", " -= 1") if code.is_python else ("++", "--")
            yield from ((variable.name + step, 4.2) for step in steps)
        if any(one.kind == "truth" for one in values):
            yield from ((f"{variable.name} = {truth}", 4.1) for truth in code.truths)
        for other in visible.values():  # such as `x = nx`
            if other.type == variable.type and variable.name in (other.name[1:], other.name[4:]):
                yield f"{variable.name} = {other.name}", 4.3
    condition = owner.get("condition") if owner and owner.kind == "if" else None
    for part in condition.walk("binary") if condition else ():
        sides = part.children
        if part.sign in ORDERINGS and len(sides) == 2:
            for target, value in sides, sides[::-1]:  # a new record is kept
                if target.kind in ("name", "index") and value.kind != "number":
                    yield f"{target.text} = {value.text}", 4.3


def initial_values(code: Code) -> Iterator[Change]:
    """Give a value to a local variable of C or C++ that is declared without one."""
    for variable in code.variables if code.is_c else ():
        declaration = variable.declared.within("declaration")
        if declaration and declaration.is_in("block") and not variable.value:
            gap = Gap(code, declaration, True)
            for text in _fresh(variable, gap):
                if variable.type.rstrip("[]") in SCALARS:
                    yield gap.insertion(ended(code, text), 2.9)


def borrowed_statements(code: Code) -> Iterator[Change]:
    """Repeat a statement from elsewhere, also with `nx` and `ny` for its `x` and `y`."""
    steps = {one.text: one for one in code.root.walk("simple") if len(one.text) < 60}
    steps = {text: one for text, one in steps.items() if not re.search(_INPUT_OR_OUTPUT, text)}
    for gap in gaps_of(code):
        if not gap.is_after and gap.beside.kind not in (*JUMPS, *LOOPS):
            continue
        others = (one for one in steps.values() if one is not gap.beside)
        fitting = [one for one in others if code.means_the_same(one, gap.visible)]
        fitting.sort(key=lambda one: abs(one.start - gap.position))
        for step in fitting[:_MOST_BORROWED]:
            yield gap.insertion(step.text, 5.2)
            yield gap.insertion(re.sub(r"(?<![\w.])\w+", partial(_next_name, gap), step.text), 5.3)


def _next_name(gap: Gap, word: re.Match[str]) -> str:
    name, visible = word[0], gap.visible
    others = ("n" + name, "next_" + name, "n" + name[1:]) if name in visible else ()
    return next((one for one in others if one in visible and len(one) > 1), name)
