import ast
import gettext
import re
import runpy
from string import Formatter

import pytest
from support import ROOT, STUDENTS, gridsiege

from gridsiege.base import language

TOOL = runpy.run_path(str(ROOT / "tools" / "translate.py"))
MESSAGES = TOOL["source_messages"]()
KOREAN = gettext.translation("gridsiege", TOOL["PACKAGE"] / "locale", ["ko"])
NAMES = """
    gridsiege bricks castle solve check replay generate mistakes rules doctor help lang json moves
    method plain fast stats archers jobs memory seed budget case command out csv html mistake
    version continue break return Java java Main PyPy Python Markdown MiB
    problems problem new validate all diff watch force zip patch submission roster unconfined xlsx
    model question serve start
"""


def placeholders(text):
    return {name for _text, name, _spec, _how in Formatter().parse(text)} - {None}


def test_every_message_is_translated_and_compiled():
    catalogue = TOOL["translations"]()
    assert catalogue.keys() == MESSAGES.keys()
    for message in MESSAGES:
        korean = KOREAN.gettext(message)
        has_words = re.search("[A-Za-z]", re.sub(r"{\w+}", "", message))
        assert korean == catalogue[message], message
        assert re.search("[가-힣]", korean) or not has_words, message
        assert placeholders(korean) == placeholders(message), message
        korean.encode("cp949")
        message.encode("cp949")


def test_no_message_offers_two_particles():
    """“을(를)” reads like a form. A noun after the placeholder settles the particle."""
    both = re.compile(r"[은는이가을를과와]\([은는이가을를과와]\)|\(으\)로")
    assert [korean for korean in TOOL["translations"]().values() if both.search(korean)] == []


def test_every_error_text_is_marked():
    """A ValueError or TypeError about an argument is for programmers."""
    for file in set(TOOL["PACKAGE"].rglob("*.py")) - {
        TOOL["PACKAGE"] / "problems/games/arguments.py"
    }:
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            callee = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
            if (
                re.search("Error$|Toolchain$|warn$|^(Paragraph|Heading|Listing)$", callee)
                and callee not in ("ValueError", "TypeError")
                and node.args
            ):
                literal = node.args[0]
                assert not (isinstance(literal, ast.Constant) and literal.value), (
                    file,
                    node.lineno,
                )


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "solve --help",
        "check --help",
        "replay --help",
        "solve",
        "solve castle --jobs",
        "solve castle --what",
        "rules bricks",
        "rules castle",
        "mistakes castle",
        "mistakes bricks",
        "replay bricks --mistake no-blast",
        "check castle kills-at-once.py",
    ],
)
def test_no_english_on_a_korean_screen(command):
    done = gridsiege(
        *command.split(), LANGUAGE="ko", PYTHONIOENCODING="cp949", cwd=STUDENTS / "castle" / "one"
    )
    screen = re.sub(r"[a-z]+(-[a-z]+)+|--what", "", done.stdout + done.stderr)
    assert re.search("[가-힣]", screen) and "\\u" not in screen
    assert {word for word in re.findall("[A-Za-z]{3,}", screen) if not word.isupper()} <= set(
        NAMES.split()
    )


@pytest.mark.usefixtures("short_list")
def test_flag_beats_the_system_and_json_stays():
    assert "규칙" in gridsiege("--lang", "ko", "rules", "castle").stdout
    assert "Rules" in gridsiege("rules", "castle", "--lang=en", LANGUAGE="ko").stdout
    command = "check", "castle", STUDENTS / "castle" / "one" / "kills-at-once.py", "--json"
    by_the_clock = r'"cases_run": \d+|"with(out)?": \[.*?]'
    korean, english = (
        re.sub(by_the_clock, "", gridsiege(*command, LANGUAGE=one).stdout) for one in ("ko", "en")
    )
    assert korean == english


@pytest.mark.parametrize(
    ("value", "expected"), [("ko_KR.UTF-8", "ko"), ("C", "en"), ("de_DE", "en")]
)
def test_system_language(monkeypatch, value, expected):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", value)
    assert language.system_language() == expected
