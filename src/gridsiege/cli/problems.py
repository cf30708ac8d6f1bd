"""`gridsiege problems`"""

import json
from argparse import Namespace

from gridsiege import problems
from gridsiege.base.language import LANGUAGES, _, translated
from gridsiege.cli import console, status
from gridsiege.reports.blocks import Block, Heading, Paragraph, Table


def run(arguments: Namespace) -> int:
    known = problems.everything()
    if arguments.json:
        listed = [
            {
                "name": one.name,
                "judge": one.judge.site.name,
                "number": one.judge.number,
                "title": {code: translated(one.title, code) for code in LANGUAGES},
            }
            for one in known
        ]
        console.put(json.dumps({"problems": listed}))
    else:
        headings = _("Short name"), _("Number"), _("Title")
        blocks: list[Block] = []
        for title, listed_problems in problems.by_list():
            rows = [(one.name, one.judge.label, _(one.title)) for one in listed_problems]
            blocks += Heading(_(title), "good"), Table(headings, rows)
        note = _("Name one by any of the three. For a problem of your own: gridsiege new NAME")
        console.show([*blocks, Paragraph(note)])
    return status.FINE
