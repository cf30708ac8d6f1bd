"""Names for a program's variables that its language allows, and that differ from one another."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, count


class Namer:
    """Hands out the names of one scope."""

    def __init__(self, is_taken: Callable[[str], bool], spelled: Callable[[str], str]) -> None:
        self._is_taken, self._spelled = is_taken, spelled
        self.given: set[str] = set()

    def name(self, *wishes: str, noun: str) -> str:
        """The first wish that can be had. Failing that, `noun` tells it apart: array_grid."""
        plain = [wish for wish in wishes if re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", wish)]
        longer = f"{plain[-1]}_{noun}" if plain else noun
        numbered = (f"{longer}{number}" for number in count(2))
        return next(self._free(chain(plain, [longer], numbered)))

    def _free(self, wishes: Iterator[str]) -> Iterator[str]:
        for name in map(self._spelled, wishes):
            if name not in self.given and not self._is_taken(name):
                self.given.add(name)
                yield name


def camel_case(name: str) -> str:
    return re.sub(r"_+(.?)", lambda found: found[1].upper(), name)


def class_name_for(plural: str) -> str:
    """Colony for colonies."""
    for ending, singular in ("ies$", "y"), ("(?<=ss|ch|sh|.x)es$", ""), ("(?<=.[^su])s$", ""):
        if re.search(ending, plural):
            plural = re.sub(ending, singular, plural)
            break
    return plural[:1].upper() + plural[1:]
