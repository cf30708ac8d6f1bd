"""Bring the Korean catalogues up to date with the source, and compile them into one.

    python tools/translate.py

There is one .po file to a package, and one to a problem. A message belongs to the first that uses
it. New messages get an empty `msgstr`: fill those in, and run this again.
"""

from datetime import datetime, timezone
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

PACKAGE = Path(__file__).parents[1] / "src" / "gridsiege"
KOREAN = PACKAGE / "locale" / "ko"
SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
GAMES = "bricks", "castle", "games"
REGISTRY = "__init__", "lists", "own"
HEADER = b'msgid ""\nmsgstr ""\n"Language: ko\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n\n'


def part_of(file: str) -> str:
    parts = Path(file).with_suffix("").parts
    if parts[0] != "problems" or parts[1] in REGISTRY:
        return parts[0]
    return "/".join(parts[:2] if parts[1] in GAMES else parts[:3])


def source_messages() -> dict[str, str]:
    """Each message with the part that it belongs to."""
    found = sorted(
        ("/" in part_of(file), part_of(file), Path(file).parts, line, message)
        for file, line, message, _comments, _context in extract_from_dir(PACKAGE, SOURCES)
    )
    messages: dict[str, str] = {}
    for _is_problem, part, _file, _line, message in found:
        messages.setdefault(message, part)
    return messages


def translations() -> dict[str, str]:
    known = {}
    for path in sorted(KOREAN.rglob("*.po")):
        with path.open("rb") as file:
            known |= {one.id: one.string for one in pofile.read_po(file) if one.id and one.string}
    return known


def main() -> None:
    known = translations()
    never = datetime(2000, 1, 1, tzinfo=timezone.utc)  # so that the same text gives the same bytes
    whole = Catalog("ko", project="gridsiege", fuzzy=False, creation_date=never)
    parts: dict[str, Catalog] = {}
    for message, part in source_messages().items():
        for catalogue in whole, parts.setdefault(part, Catalog("ko")):
            catalogue.add(message, known.get(message, ""))
        if message not in known:
            print(f"untranslated in {part}.po: {message}")
    for path in KOREAN.rglob("*.po"):
        path.unlink()
    for part, catalogue in parts.items():
        body, path = BytesIO(), KOREAN / f"{part}.po"
        pofile.write_po(body, catalogue, width=100, omit_header=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(HEADER + body.getvalue().rstrip() + b"\n")
    compiled = BytesIO()
    mofile.write_mo(compiled, whole)
    (KOREAN / "LC_MESSAGES" / "gridsiege.mo").write_bytes(compiled.getvalue())


if __name__ == "__main__":
    main()
