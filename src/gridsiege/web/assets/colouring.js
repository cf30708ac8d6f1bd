// Colours for Java, C++ and Python. They are only a help to the eye, so one rough pattern serves all three.
const KEYWORDS = `and as auto bool boolean break case catch char class const continue def default del do double elif
  else enum except extends False false final float for from global if implements import in int lambda long namespace
  new None nonlocal not null or package pass private public return short sizeof static struct switch this throw
  throws True true try typedef unsigned using void while with yield`;
const STRINGS = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const pattern = (comments, strings) =>
  new RegExp(
    String.raw`(?<comment>${comments})|(?<string>${strings})|(?<digits>\b\d[\w.]*)` +
      String.raw`|(?<keyword>#\s*\w+|\b(?:${KEYWORDS.split(/\s+/).join("|")})\b)`,
    "g",
  );
const PYTHON = pattern("#.*", String.raw`"""[^]*?"""|'''[^]*?'''|${STRINGS}`);
const BRACED = pattern(String.raw`//.*|/\*[^]*?\*/`, STRINGS);

// Each line as a list of [text, kind].
function colouredLines(text) {
  const lines = [[]];
  const add = (piece, kind) =>
    piece.split("\n").forEach((part, index) => {
      if (index) lines.push([]);
      if (part) lines.at(-1).push([part, kind]);
    });
  let end = 0;
  for (const match of text.matchAll(/;\s*\}/.test(text) ? BRACED : PYTHON)) {
    add(text.slice(end, match.index));
    add(match[0], Object.keys(match.groups).find((kind) => match.groups[kind]));
    end = match.index + match[0].length;
  }
  add(text.slice(end));
  return lines;
}
