"""Rewrite what the docs take from the product: the problems, the mistakes, and commands' outputs.

    python tools/make_docs.py

In a `console` block, what follows a line `$ gridsiege ...` is replaced by that command's output.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from gridsiege import problems
from gridsiege.base import language
from gridsiege.reports import markdown
from gridsiege.reports.blocks import Block, Heading, Items, Table

ROOT = Path(__file__).parents[1]
SESSION = re.compile(r"^```console\n(.*?)^```", re.S | re.M)
GENERATED = re.compile(r"(?<=<!-- Below: made by tools/make_docs.py -->\n).*", re.S)


def with_outputs(session: str, locale: str) -> str:
    environment = {**os.environ, "LANGUAGE": locale, "COLUMNS": "89", "PYTHONIOENCODING": "utf-8"}
    transcript = ""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "examples", Path(folder, "examples"))
        for line in re.findall(r"^\$ (gridsiege .*)", session, re.M):
            command = [sys.executable, "-m", *shlex.split(line)]
            done = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
            )
            if done.returncode > 1:
                sys.exit(f"{line}: {done.stderr}")
            transcript += f"$ {line}\n{done.stdout}{done.stderr}".replace("examples\\", "examples/")
    return "```console\n" + re.sub(r" +$", "", transcript, flags=re.M) + "```"


def generated(name: str) -> str:
    language.use("en")
    known, blocks = problems.everything(), list[Block]()
    if name == "problems":
        for title, listed in problems.by_list():
            rows = [(one.name, one.judge.label, *problems.titles(one)[:2]) for one in listed]
            headings = "Short name", "Number", "Korean title", "Title"
            blocks += Heading(title, "good"), Table(headings, rows)
    for problem in known:
        if name == "problems":
            blocks += (
                Heading(f"{problem.title} ({problem.judge.label})", "good"),
                Items(problem.rules),
            )
        elif problem.catalogue:
            blocks.append(Heading(f"{problem.title} ({problem.name})", "good"))
            mistakes = problem.catalogue.mistakes
            blocks.append(Items([f"{one.label}: {one.advice}" for one in mistakes]))
    return "\n" + markdown.render(blocks)


def refreshed(page: Path) -> str:
    locale = "ko" if ".ko" in page.suffixes else "en"
    text = SESSION.sub(lambda match: with_outputs(match[1], locale), page.read_text("utf-8"))
    return GENERATED.sub(lambda _match: generated(page.stem), text, count=1)


def pages() -> Iterator[Path]:
    yield from sorted(ROOT.glob("*.md"))
    yield from sorted(ROOT.glob("docs/*.md"))


if __name__ == "__main__":
    for page in pages():
        page.write_bytes(refreshed(page).encode())
