"""A source is a value, and its edits can be carried back into the user's own bytes."""

import json
import os

import pytest
from support import needs_posix, saved

from gridsiege.base.errors import InputError
from gridsiege.programs.loading import load
from gridsiege.programs.source import Edit, Source, text_of

CODE = "# 가로와 세로의 길이를 읽는다\nn = int(input())\nprint(n + 7)\n"


def seven_to(source, replacement):
    (seven,) = source.nodes("integer")
    return [Edit(seven.byte_range, replacement)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
def test_edits_return_to_the_users_bytes(tmp_path, encoding, line_end):
    text = CODE.replace("\n", line_end)
    source = load(saved(tmp_path / "a.py", text, encoding))
    assert source.text == CODE and source.origin.is_plain_utf8 == (encoding == "utf-8")
    wanted = text.replace("7", f"8{line_end}+ 9").encode(encoding)
    assert source.saved(seven_to(source, "8\n+ 9")) == wanted


def test_lines_keep_their_numbers():
    source = Source("a.py", "python", "x = max(1,\n2) + 3\ny = 4")
    edited = source.edited([Edit(source.nodes("call")[0].byte_range, "5")])
    values = {}
    exec(edited.text, values)
    assert values["x"] == 8 and edited.line(3) == "y = 4" and "max" in source.text


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlap"):
        Source("a.py", "python", CODE).edited([Edit((0, 2), ""), Edit((1, 2), "")])


def test_a_post_gives_its_last_whole_program(tmp_path):
    quoted = "".join(f"> {line}\n" for line in f"```\n{CODE}```".split("\n"))
    post = f"```py\nprint(input())\n```\n\n{quoted}\n```python\nn += 1\n```\n"
    source = load(saved(tmp_path / "a.md", post))
    assert source.language == "python" and source.line(8) == "print(n + 7)"
    assert source.saved(seven_to(source, "8\n+ 9")).decode() == post.replace("7", "8\n> + 9")


@pytest.mark.parametrize("cell", [CODE, CODE.splitlines(keepends=True)])
def test_a_notebook_gives_its_code_cells(tmp_path, cell):
    cells = [{"cell_type": "markdown", "source": ["7"]}, {"cell_type": "code", "source": cell}]
    source = load(saved(tmp_path / "a.ipynb", json.dumps({"cells": cells}, indent=1)))
    assert text_of(source.tree.root_node) == CODE.strip()
    changed = json.loads(source.saved(seven_to(source, '"8"')))["cells"][1]["source"]
    assert "".join(changed) == CODE.replace("7", '"8"')


@pytest.mark.parametrize(
    ("name", "text"), [("a.md", "```\n1 2\n```"), ("a.ipynb", "{"), ("a.ipynb", '{"cells": [1]}')]
)
def test_a_document_without_a_program(tmp_path, name, text):
    with pytest.raises(InputError):
        load(saved(tmp_path / name, text))


@needs_posix("mkfifo")
def test_a_pipe_is_refused(tmp_path):
    os.mkfifo(tmp_path / "a.py")
    with pytest.raises(InputError, match="ordinary file"):
        load(tmp_path / "a.py")
