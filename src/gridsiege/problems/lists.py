"""Which problems there are, in the lists and the order in which people work through them."""

from typing import NamedTuple

from gridsiege.base.language import N_


class ProblemList(NamedTuple):
    """Problems that their judge keeps together."""

    package: str
    """Where their modules are. Each game is a package of its own."""
    title: str
    numbers: dict[str, int]
    """By their short names."""


LISTS = (
    ProblemList("", N_("The two games"), {"bricks": 5656, "castle": 17135}),
    ProblemList(
        "a_type",
        N_("Samsung's A-type test, on BOJ"),
        {
            "parentheses": 16637,
            "pipe-push": 17070,
            "paper-cover": 17136,
            "baseball": 17281,
            "array-rotate": 17406,
            "gerrymander": 17471,
            "bridges": 17472,
        },
    ),
    ProblemList(
        "swea",
        N_("Mock tests, on SWEA"),
        {
            "core-wiring": 1767,
            "trail": 1949,
            "pool-passes": 1952,
            "tunnels": 1953,
            "dessert-tour": 2105,
            "film": 2112,
            "honey": 2115,
            "home-security": 2117,
            "microbes": 2382,
            "lunch-stairs": 2383,
            "repair-shop": 2477,
            "operators": 4008,
            "chef": 4012,
            "magnets": 4013,
            "runway": 4014,
            "wireless": 5644,
            "atoms": 5648,
            "pinball": 5650,
            "stem-cells": 5653,
            "treasure-lock": 5658,
        },
    ),
    ProblemList(
        "samsung",
        N_("Samsung's past problems, on BOJ"),
        {
            "marble-escape": 13460,
            "game-2048": 12100,
            "snake": 3190,
            "proctors": 13458,
            "dice-roll": 14499,
            "tetromino": 14500,
            "last-days": 14501,
            "lab-walls": 14502,
            "robot-vacuum": 14503,
            "insert-operators": 14888,
            "start-link": 14889,
            "ramps": 14890,
            "gears": 14891,
            "cctv": 15683,
            "ladder": 15684,
            "dragon-curve": 15685,
            "chicken": 15686,
            "cube": 5373,
            "migration": 16234,
            "trees": 16235,
            "baby-shark": 16236,
            "dust": 17144,
            "fishing": 17143,
            "array-sort": 17140,
            "lab-spread": 17142,
            "gerrymander-2": 17779,
            "new-game": 17837,
            "discs": 17822,
            "yut": 17825,
            "monomino": 19235,
            "monomino-2": 20061,
            "teen-shark": 19236,
            "adult-shark": 19237,
            "taxi": 19238,
            "conveyor": 20055,
            "fireballs": 20056,
            "tornado": 20057,
            "firestorm": 20058,
            "seating": 21608,
            "block-groups": 21609,
            "rain": 21610,
            "blizzard": 21611,
            "dice-roll-2": 23288,
            "heaters": 23289,
            "fish-copy": 23290,
            "fishbowls": 23291,
        },
    ),
)

TWINS = (
    ("operators", "insert-operators"),
    ("chef", "start-link"),
    ("runway", "ramps"),
    ("magnets", "gears"),
    ("monomino", "monomino-2"),
)
"""A program for one could pass for the other. They have one rule on two judges, or one format and
nearly one rule."""

COMMON_TITLES = (
    "로봇 청소기", "모노미노도미노", "미세먼지", "블리자드", "컨베이어 벨트", "토네이도",
    "파이어볼", "array sort", "dice roll", "last days", "marble escape", "new game",
    "robot vacuum", "rolling a die", "start link",
)  # fmt: skip
"""Other problems go by these too, so in a file's name they are only a weak hint."""
