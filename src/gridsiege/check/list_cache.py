"""Keep a list's blocks in the user's cache. Whatever is wrong with it costs only time."""

import gzip
import json
import os
import shutil
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from gridsiege import problems
from gridsiege.base.errors import InputError
from gridsiege.base.files import cache_folder, write_whole
from gridsiege.check.corpus import Corpus, Question
from gridsiege.spec.case import Size

MOST_BYTES = 64 << 20
"""For all lists together. Most take under 1 MB."""
_CASES_BETWEEN_SPOT_CHECKS = 50
_MODULES_THAT_MAKE_LISTS = "breeding", "corpus", "folder_inputs", "input_list", "list_cache"
_UNUSABLE = OSError, RuntimeError, EOFError, zlib.error, ValueError, TypeError, LookupError
"""RuntimeError is for a user with no home folder."""


class ListCache:
    """A folder to each list, named by a hash of its seed and of all the code that made it.

    A user's problem file may depend on files that we know nothing of. So some answers are solved
    again on loading, and any answer is before a program is blamed with it.
    """

    def __init__(self, corpus: Corpus, seed: int) -> None:
        self._corpus, self._seed = corpus, seed
        self._has_made_room = False

    def load(self, name: str) -> list[Question] | None:
        problem = self._corpus.problem
        with suppress(*_UNUSABLE):
            stored = gzip.decompress((self._folder / name).read_bytes())
            label, rows, too_large = json.loads(stored)
            questions = [
                Question(problem, text, (answer,), Size(weight), tuple(size), False, (), took, True)
                for text, answer, weight, size, took in rows
            ]
            spots = questions[_CASES_BETWEEN_SPOT_CHECKS // 2 :: _CASES_BETWEEN_SPOT_CHECKS]
            if label == self._label(name) and not any(map(self.was_stale, spots)):
                with suppress(OSError):
                    os.utime(self._folder)
                if problem.folder:
                    problem.folder.too_large.update(too_large)
                return list(map(self._corpus.adopt, questions))
        return None

    def save(self, name: str, questions: Sequence[Question]) -> None:
        """They are single cases, and none is an empty board."""
        rows = [
            [q.text, *q.answers, q.weight, q.size, round(q.solving_seconds, 5)] for q in questions
        ]
        # A later check does not make the block again, and must still tell what it lacks.
        too_large = [*folder.too_large] if (folder := self._corpus.problem.folder) else []
        stored = json.dumps([self._label(name), rows, too_large])
        data = gzip.compress(stored.encode(), compresslevel=1)
        with suppress(*_UNUSABLE, InputError):
            cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(self._folder / name, data)
            if not self._has_made_room or len(data) > MOST_BYTES // 100:
                self._has_made_room = True
                _make_room(self._folder.parent)

    def was_stale(self, question: Question) -> bool:
        """Solve again what came from the disk, and tell whether that changed an answer. If so, the
        question now has the right ones, and the stored list is removed."""
        before = question.answers
        for part in question.singles:
            if part.is_from_disk:
                part.answers, part.is_from_disk = (self._corpus.answer(part.cases[0]),), False
        question.answers = tuple(part.answers[0] for part in question.singles)
        if question.answers != before:
            shutil.rmtree(self._folder, ignore_errors=True)
        return question.answers != before

    def _label(self, name: str) -> str:
        return f"{self._folder.name}/{name}"

    @cached_property
    def _folder(self) -> Path:
        digest = sha256(str(self._seed).encode())
        ours = [Path(__file__).with_stem(one) for one in _MODULES_THAT_MAKE_LISTS]
        for path in *ours, *problems.source_files(self._corpus.problem):
            digest.update(sha256(path.read_bytes()).digest())
        return cache_folder() / "lists" / digest.hexdigest()[:32]


def _make_room(lists: Path) -> None:
    """Remove those that were used longest ago."""
    total = 0
    for folder in sorted(lists.iterdir(), key=lambda one: -one.stat().st_mtime):
        total += sum(file.stat().st_size for file in folder.glob("*"))
        if total > MOST_BYTES:
            shutil.rmtree(folder, ignore_errors=True)
