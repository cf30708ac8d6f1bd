import re
import runpy
import shlex

import pytest
from support import ROOT

from gridsiege.cli import options

TOOL = runpy.run_path(str(ROOT / "tools" / "make_docs.py"))
each_page = pytest.mark.parametrize("page", list(TOOL["pages"]()), ids=lambda page: page.name)


def steady(text):
    """Without how much was tried, which a busy machine can lower."""
    openings = "Evidence:|That happened on|With this, it|근거:|이 상황이 있는|이렇게 고치면"
    return re.sub(rf"^({openings}).*?\n\n", "", text, flags=re.S | re.M)


@each_page
def test_outputs_and_generated_parts_are_current(page):
    assert steady(TOOL["refreshed"](page)) == steady(page.read_text("utf-8")), (
        "run tools/make_docs.py"
    )


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_documented_command_parses():
    text = "".join(page.read_text("utf-8") for page in TOOL["pages"]())
    commands = re.findall(
        r"(?:^|bin/|Scripts\\|--from \. )gridsiege ([a-z]+ (?!\[?PROBLEM)[^#\n]*)",
        "".join(re.findall(r"```(?:sh|powershell)\n.*?```", text, re.S)),
        re.M,
    )
    assert len(commands) > 5
    for command in commands:
        assert options.parse(shlex.split(command)).command_name == command.split()[0]
