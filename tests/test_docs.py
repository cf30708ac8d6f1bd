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


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.S | re.M)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(link)] == []


def test_pages_that_the_source_names_exist():
    sources = [*ROOT.glob("src/**/*.py"), *ROOT.glob("src/**/*.pyx"), *ROOT.glob("src/**/*.txt")]
    text = "".join(source.read_text("utf-8") for source in sources)
    named = set(re.findall(r"docs/[\w.-]+\.md", text))
    assert named and [name for name in named if not (ROOT / name).exists()] == []


def test_every_documented_command_parses():
    text = "".join(page.read_text("utf-8") for page in TOOL["pages"]())
    commands = re.findall(
        r"(?:^|bin/|Scripts\\|--from \. )gridsiege ([a-z]+\b(?! \[?PROBLEM)[^#\n]*)",
        "".join(re.findall(r"```(?:sh|powershell)\n.*?```", text, re.S)),
        re.M,
    )
    assert len(commands) > 5
    for command in commands:
        assert options.parse(shlex.split(command)).command_name == command.split()[0]
