"""What a problem is, and all that follows from its format.

The names here are the public API for problem files: docs/problem-files.md.
"""

from gridsiege.spec.case import Case, Size, in_lines
from gridsiege.spec.catalogue import Mistake
from gridsiege.spec.domains import Index, Int, OneOf, Word
from gridsiege.spec.frames import Frame, Piece, Tile
from gridsiege.spec.judge import BOJ, SWEA, Judge
from gridsiege.spec.parts.graph import Neighbours
from gridsiege.spec.parts.grid import Grid
from gridsiege.spec.parts.line import Line
from gridsiege.spec.parts.records import Records
from gridsiege.spec.parts.row import Row, Text
from gridsiege.spec.problem import Problem
from gridsiege.spec.situation import Situation

__all__ = [
    "BOJ", "SWEA", "Case", "Frame", "Grid", "Index", "Int", "Judge", "Line", "Mistake",
    "Neighbours", "OneOf", "Piece", "Problem", "Records", "Row", "Situation", "Size", "Text",
    "Tile", "Word", "in_lines",
]  # fmt: skip
