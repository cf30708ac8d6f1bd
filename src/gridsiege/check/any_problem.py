"""The corpus and the list of inputs that suit a problem, be it declared or a folder."""

from collections.abc import Callable

from gridsiege.check.corpus import Corpus
from gridsiege.check.folder_inputs import FolderCorpus, FolderList
from gridsiege.check.input_list import InputList
from gridsiege.spec.problem import Problem


def corpus_of(problem: Problem) -> Corpus:
    return (FolderCorpus if problem.folder else Corpus)(problem)


def list_of(
    problem: Problem, seed: int, raise_if_stopped: Callable[[], object] = bool
) -> InputList:
    return (FolderList if problem.folder else InputList)(problem, seed, raise_if_stopped)
