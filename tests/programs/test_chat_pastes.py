"""A source file that was pasted from a chat, with its code fence."""

import pytest
from support import ROOT, check, gridsiege, needs_cpp, needs_java, saved

from gridsiege.programs.loading import load
from gridsiege.programs.source import Edit

PLAIN = ROOT / "tests" / "odd" / "pool-passes"
LANGUAGES = {".py": "python", ".java": "java", ".cpp": "cpp"}
PASTES = {
    "fence": "```{label}\n{code}```\n",
    "no label": "```\n{code}```",
    "tildes": "~~~{label}\n{code}~~~\n",
    "not closed": "```{label}\n{code}",
    "not opened": "{code}```\n\n이렇게 하면 됩니다.\n",
    "prose": "# 풀이\nHere's a \"fix\" for `dp`:\n\n```{label}\n{code}```\n\nIt's **O(n)**.\n",
    "other blocks": "전:\n```{label}\nx = 1\n```\n후:\n```{label}\n{code}```\n```\n#1 110\n```\n",
}


def plain(suffix):
    return (PLAIN / f"plain{suffix}").read_text()


@pytest.mark.parametrize("suffix", LANGUAGES)
@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_code_keeps_its_line_numbers(tmp_path, suffix, paste, line_end):
    code = plain(suffix)
    text = PASTES[paste].format(label=LANGUAGES[suffix], code=code)
    source = load(saved(tmp_path / f"a{suffix}", text.replace("\n", line_end)))
    above = text[: text.index(code)].count("\n")
    assert (source.language, source.text.rstrip()) == (
        LANGUAGES[suffix],
        "\n" * above + code.rstrip(),
    )


def test_an_unfinished_program_loses_its_fence_too(tmp_path):
    assert load(saved(tmp_path / "a.py", "```py\nx = (\n```\n")).text == "\nx = ("


def test_the_language_is_the_blocks(tmp_path):
    assert load(saved(tmp_path / "a.py", f"```java\n{plain('.java')}```")).language == "java"


@pytest.mark.parametrize(
    ("suffix", "around"),
    [
        (".py", '"""\n{}\n"""\n'),
        (".py", "# it's\nNOTE = r'''\n{}\n'''\n"),
        (".py", 'A = \'"""\'\nB = """\n{}\n"""\nif (\n'),
        (".java", "/* it's\n{}\n*/\n"),
        (".java", 'class Note {{ char c = \'"\'; String s = """\n{}\n"""; }}\n'),
        (".cpp", 'auto note = R"x(\n{}\n)x";\n'),
        (".cpp", "#if 0\n{}\n#endif\n"),
        (".cpp", "#if 0\n#ifdef A\n#endif\n{}\n#endif\n"),
    ],
)
def test_a_fence_in_a_string_or_a_comment_is_left_alone(tmp_path, suffix, around):
    text = around.format("```python\nprint(input())\n```") + plain(suffix)
    source = load(saved(tmp_path / f"a{suffix}", text))
    assert source.text == text and not source.origin.is_excerpt


def test_an_edit_leaves_the_prose(tmp_path):
    text = PASTES["prose"].format(label="python", code=plain(".py"))
    source = load(saved(tmp_path / "a.py", text))
    start = source.data.index(b"[-3]")
    assert source.saved([Edit((start, start + 4), "[0]")]).decode() == text.replace("[-3]", "[0]")


@pytest.mark.thorough
@pytest.mark.usefixtures("short_list")
def test_a_crash_is_at_the_files_own_line(tmp_path):
    text = PASTES["prose"].format(label="python", code=plain(".py").replace("[-3]", "[-30]"))
    report = gridsiege("check", "1952", saved(tmp_path / "a.py", text)).stdout
    assert "Your line 9" in report and "from line 5 to line 10" in report


@pytest.mark.usefixtures("short_list")
@pytest.mark.parametrize(
    "suffix",
    [
        ".py",
        pytest.param(".java", marks=[needs_java, pytest.mark.thorough]),
        pytest.param(".cpp", marks=[needs_cpp, pytest.mark.thorough]),
    ],
)
def test_it_passes_and_the_copy_to_submit_is_the_code_alone(tmp_path, suffix):
    text = PASTES["prose"].format(label=LANGUAGES[suffix], code=plain(suffix))
    program = saved(tmp_path / f"Solution{suffix}", text)
    result = check("1952", program, "--submission", tmp_path / "out")
    assert (result["verdict"], result["warnings"]) == ("no-counterexample", ["submission"])
    assert (tmp_path / "out" / program.name).read_text() == plain(suffix)
