"""BOJ 16637: put parentheses round single operations to make an expression as large as can be."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import pairwise
from operator import add, mul, sub
from random import Random

from gridsiege.base.language import N_, _
from gridsiege.spec import BOJ, Case, Frame, Int, Line, Mistake, Problem, Situation, Size, Text

OPERATIONS = {"+": add, "-": sub, "*": mul}
LIMIT = 2**31

Term = tuple[str, str, int]
"""The operator before it, how it is written, and its value."""
Terms = tuple[Term, ...]


def groupings(rest: str) -> Iterator[Terms]:
    """`rest` starts with an operator. The digit after it stands alone or opens a parenthesis."""
    if not rest:
        yield ()
        return
    alone = rest[0], rest[1], int(rest[1])
    yield from ((alone, *others) for others in groupings(rest[2:]))
    if len(rest) > 2:
        pair = rest[0], f"({rest[1:4]})", OPERATIONS[rest[2]](int(rest[1]), int(rest[3]))
        yield from ((pair, *others) for others in groupings(rest[4:]))


def value_of(terms: Terms) -> int:
    total = 0
    for operator, _written, value in terms:
        total = OPERATIONS[operator](total, value)
    return total


def best_grouping(case: Case) -> Terms:
    """Ten digits have only 89 groupings. A + in front adds the first term to 0."""
    return max(groupings("+" + case.expression), key=value_of)


@lru_cache(128)
def values(case: Case) -> dict[Terms, int]:
    return {terms: value_of(terms) for terms in groupings("+" + case.expression)}


def largest(case: Case) -> int:
    return max(values(case).values())


def is_pair(term: Term) -> bool:
    return len(term[1]) > 1


def pairs(terms: Terms) -> list[Term]:
    """Those that can change the value: the first operation comes first anyway."""
    return [term for term in terms[1:] if is_pair(term)]


def largest_without(feature: Callable[[Terms], object], case: Case) -> int | None:
    return max((value for terms, value in values(case).items() if not feature(terms)), default=None)


def need(id: str, text: str, feature: Callable[[Terms], object]) -> Situation:
    """Every best grouping has the feature."""
    return Situation(id, text, lambda case: largest_without(feature, case) != largest(case))


def ends_in_a_pair(terms: Terms) -> bool:
    return len(terms) > 1 and is_pair(terms[-1])


def has_several_pairs(terms: Terms) -> bool:
    return len(pairs(terms)) > 1


def has_pairs_in_a_row(terms: Terms) -> bool:
    return any(is_pair(one) and is_pair(other) for one, other in pairwise(terms[1:]))


def has_pair_round(operator: str, terms: Terms) -> bool:
    return any(operator in written for _before, written, _value in pairs(terms))


def with_any_parentheses(case: Case) -> int:
    """A sum, a difference and a product are each at an extreme where both their sides are."""

    @cache
    def extremes(text: str) -> tuple[int, int]:
        results = [
            OPERATIONS[text[at]](left, right)
            for at in range(1, len(text), 2)
            for left in extremes(text[:at])
            for right in extremes(text[at + 1 :])
        ] or [int(text)]
        return min(results), max(results)

    return extremes(case.expression)[1]


SITUATIONS = (
    Situation(
        "far-below-zero", N_("the answer is below -10,000"), lambda case: largest(case) < -10_000
    ),
    need(
        "times-a-negative-pair",
        N_("the largest value needs a multiplication by parentheses whose value is negative"),
        lambda terms: any(before == "*" and value < 0 for before, _written, value in terms),
    ),
    need(
        "pairs-in-a-row",
        N_("the largest value needs two pairs of parentheses with only an operator between them"),
        has_pairs_in_a_row,
    ),
    need(
        "several-pairs",
        N_("the largest value needs two or more pairs of parentheses"),
        has_several_pairs,
    ),
    need(
        "last-pair",
        N_("the largest value needs parentheses round the last operation"),
        ends_in_a_pair,
    ),
    need(
        "last-digit-alone",
        N_("the largest value needs the last digit to stay outside parentheses"),
        lambda terms: not is_pair(terms[-1]),
    ),
    *(
        need(f"pair-round-{name}", text, partial(has_pair_round, operator))
        for operator, name, text in (
            ("+", "plus", N_("the largest value needs parentheses round an addition")),
            ("-", "minus", N_("the largest value needs parentheses round a subtraction")),
            ("*", "times", N_("the largest value needs parentheses round a multiplication")),
        )
    ),
    need("parentheses-help", N_("the largest value cannot be had without parentheses"), pairs),
    Situation(
        "nesting-would-help",
        N_("parentheses round several operators, which are forbidden, would give more"),
        lambda case: with_any_parentheses(case) > largest(case),
    ),
    Situation(
        "times-comes-later",
        N_("a * comes after a + or a -"),
        lambda case: "*" in case.expression[1::2].lstrip("*"),
    ),
    Situation(
        "later-minus",
        N_("a - comes after another operator"),
        lambda case: "-" in case.expression[3:],
    ),
    Situation("zero-digit", N_("the expression has a 0"), lambda case: "0" in case.expression),
)

STARTS = 0, -1, -100_000, -99_999
"""Values that people start the best at. Lower ones fail too few small cases to be named."""


def best_from(start: int, case: Case) -> int:
    return max(start, largest(case))


def keeping_only_the_largest(case: Case) -> int:
    text, best = "++" + case.expression, [0]
    for at in range(2, len(text), 2):
        options = [OPERATIONS[text[at - 1]](best[-1], int(text[at]))]
        if len(best) > 1:
            pair = OPERATIONS[text[at - 1]](int(text[at - 2]), int(text[at]))
            options.append(OPERATIONS[text[at - 3]](best[-2], pair))
        best.append(max(options))
    return best[-1]


def with_times_first(terms: Terms) -> int:
    products: list[int] = []
    for operator, _written, value in terms:
        products.append(OPERATIONS[operator](products.pop() if operator == "*" else 0, value))
    return sum(products)


MISTAKES = (
    Mistake(
        "best-starts-too-high",
        N_("The best value starts too high"),
        N_(
            "The program never answers below a fixed number, but the answer can be as low as"
            " -387,420,489. Start the best value so far at the least integer."
        ),
        [partial(best_from, start) for start in STARTS],
        ["3 / 0-2", "19 / 0-9*9*9*9*9*9*9*9*9"],
    ),
    Mistake(
        "keeps-only-the-largest",
        N_("Only the largest value so far is kept"),
        N_(
            "Parentheses can hold a negative value, and multiplying by it turns the least value so"
            " far into the largest. Keep the least as well as the largest, or try every way."
        ),
        keeping_only_the_largest,
        "9 / 0-1+1*0-1",
    ),
    Mistake(
        "any-parentheses",
        N_("Parentheses round several operators"),
        N_(
            "The program works out the operators in any order, as if parentheses could nest. A pair"
            " holds exactly one operator, and all the rest goes from left to right."
        ),
        with_any_parentheses,
        "7 / 9*1+1+1",
    ),
    Mistake(
        "never-the-last-pair",
        N_("The last operation never gets parentheses"),
        N_(
            "Parentheses may also hold the last two digits. Often the test of whether a pair still"
            " fits is off by one."
        ),
        partial(largest_without, ends_in_a_pair),
        "5 / 2*3+4",
    ),
    Mistake(
        "too-few-pairs",
        N_("Some sets of parentheses are never tried"),
        N_(
            "The program never tries two pairs with only an operator between them, as in"
            " 2*(1+3)*(4+5). Any number of pairs is allowed, so long as no two share a digit."
        ),
        [partial(largest_without, has_several_pairs), partial(largest_without, has_pairs_in_a_row)],
        "9 / 2*1+3*4+5",
    ),
    Mistake(
        "multiplies-first",
        N_("Multiplication is done first"),
        N_(
            "The program does * before + and -, as ordinary arithmetic and eval do. Here all three"
            " are equal, and go from left to right."
        ),
        lambda case: max(map(with_times_first, values(case))),
        "7 / 1+0+0*2",
    ),
)


def with_parentheses(terms: Terms, count: int) -> str:
    """The whole expression, with the parentheses of only the first `count` terms."""
    return " ".join(
        f"{operator} {written if place < count else ' '.join(written.strip('()'))}"
        for place, (operator, written, _value) in enumerate(terms)
    ).removeprefix("+ ")


class Parentheses(Problem):
    name, title = "parentheses", N_("Adding Parentheses")
    judge = BOJ(16637, seconds=0.5, extra_time=False)
    rules = (
        N_("An expression of digits, +, - and * is worked out from left to right: * is not first."),
        N_(
            "You may add any number of parentheses, which are worked out first. Each pair holds"
            " exactly one operator, and no other parentheses."
        ),
        N_("The answer is the largest value that the expression can be given."),
    )
    format = (
        Line(length=Int(1, 19, "N", step=2)),
        Text("expression", "length", "0123456789", "+-*"),
    )
    promises = (N_("The answer is above -2^31 and below 2^31."),)
    score_label = N_("Largest value")
    example = "9 / 2*3+4-1-6"
    traps = {
        "one-digit": "1 / 7",
        "below-zero": "3 / 1-8",
        "two-negatives": "7 / 1-9*2-8",
        "last-pair": "5 / 2*3+4",
        "no-nesting": "7 / 9*1+1+1",
        "no-shared-digit": "7 / 2-1-5-7",
        "far-below-zero": "19 / 0-9*9*9*9*9*9*9*9*9",
        "near-the-limit": "19 / 9*9*9*9*9*9*9*9*7*7",
    }
    situations, mistakes = SITUATIONS, MISTAKES

    def solve(self, case: Case) -> int:
        return value_of(best_grouping(case))

    def broken_promise(self, case: Case) -> str | None:
        # Only a product of ten digits gets this far, and it is the same in every grouping. So a
        # valid case has no value on the way that overflows, either.
        if abs(answer := self.solve(case)) >= LIMIT:
            return _("the answer is {answer}, which is 2^31 or more").format(answer=answer)
        return None

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Parentheses matter where - and * stand between digits that differ."""
        if rng.random() < 0.25:
            return case
        alphabets = "0123456789", rng.choice(("+-*", "+-*", "-*", "--+*"))
        length = max(case.length, rng.choice((3, 5, 7, 9, 9, 11, 13)))
        return case.replace(expression=[rng.choice(alphabets[n % 2]) for n in range(length)])

    def steps(self, case: Case) -> Iterator[Frame]:
        terms, expression = best_grouping(case), " ".join(case.expression)
        plain = value_of(next(groupings("+" + case.expression)))
        caption = _("With no parentheses, from left to right, the expression makes {value}.")
        yield Frame(caption.format(value=plain), lines=[expression])
        working: list[str] = []
        for done, (operator, written, value) in enumerate(terms):
            if is_pair(terms[done]):
                expression = with_parentheses(terms, done + 1)
                working.append(f"{written} = {value}")
                caption = _("Add parentheses here, so that this is worked out first: {sum}.")
                yield Frame(caption.format(sum=working[-1]), lines=[expression, "", *working])
            if done:
                term = f"({value})" if value < 0 else value
                before, after = value_of(terms[:done]), value_of(terms[: done + 1])
                working.append(f"{before} {operator} {term} = {after}")
                caption = _("Work out the next operator from the left: {sum}.")
                yield Frame(caption.format(sum=working[-1]), lines=[expression, "", *working])
        caption = _("No way to add parentheses gives more than this one: {answer}.")
        best = value_of(terms)
        yield Frame(
            caption.format(answer=best),
            lines=[expression, "", *working],
            score=best,
            situations=[one.id for one in SITUATIONS if one.holds(case)],
        )
