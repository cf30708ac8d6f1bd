// The code editor: a plain text area, over a copy of its text that has colours, line numbers and marks.
const INDENT = "    ";

class Editor {
  #drawn = [];
  #letsTabLeave = false;

  constructor(element) {
    this.area = element.querySelector("textarea");
    this.coloured = element.querySelector(".coloured");
    this.area.addEventListener("input", () => this.#draw());
    this.area.addEventListener("scroll", () => this.#align());
    this.area.addEventListener("keydown", (event) => this.#onKey(event));
    // Someone who is only tabbing through the page must not be caught here, nor change their code.
    this.area.addEventListener("focus", () => (this.#letsTabLeave = true));
    this.area.addEventListener("click", () => (this.#letsTabLeave = false));
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.area.scrollTo(0, 0);
    this.#draw();
  }

  get isAllSelected() {
    const { selectionStart, selectionEnd, value } = this.area;
    return !(value.slice(0, selectionStart) + value.slice(selectionEnd)).trim();
  }

  // Line numbers count from 1.
  mark(numbers) {
    [...this.coloured.children].forEach((line, index) => line.classList.toggle("marked", numbers.includes(index + 1)));
  }

  scrollTo(number) {
    const line = this.coloured.children[number - 1];
    if (line) this.area.scrollTop = line.offsetTop - this.area.clientHeight / 2;
  }

  // Only the lines that changed are made anew, which keeps typing quick in a long source.
  #draw() {
    const lines = colouredLines(this.text);
    const keys = lines.map((line) => JSON.stringify(line));
    const rows = [...this.coloured.children];
    const most = Math.min(keys.length, rows.length);
    let [head, tail] = [0, 0];
    while (head < most && keys[head] === this.#drawn[head]) head++;
    while (tail < most - head && keys.at(-1 - tail) === this.#drawn.at(-1 - tail)) tail++;
    const fresh = document.createDocumentFragment();
    for (const line of lines.slice(head, lines.length - tail)) {
      const row = fresh.appendChild(document.createElement("div"));
      for (const [textContent, className = ""] of line) row.append(Object.assign(document.createElement("span"), { textContent, className }));
    }
    rows.slice(head, rows.length - tail).forEach((row) => row.remove());
    this.coloured.insertBefore(fresh, rows[rows.length - tail] ?? null);
    this.#drawn = keys;
    this.#align();
  }

  #align() {
    this.coloured.style.setProperty("--left", `${this.area.scrollLeft}px`);
    this.coloured.style.top = `${-this.area.scrollTop}px`;
  }

  #onKey(event) {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    const mayLeave = this.#letsTabLeave;
    this.#letsTabLeave = event.key === "Escape";
    if (event.key === "Tab" && !mayLeave) this.#indent(event.shiftKey);
    else if (event.key === "Enter") this.#newLine();
    else return;
    event.preventDefault();
  }

  get #step() {
    return /^\t/m.test(this.text) ? "\t" : INDENT;
  }

  get #lineStart() {
    return this.text.slice(0, this.area.selectionStart).lastIndexOf("\n") + 1;
  }

  #newLine() {
    const before = this.text.slice(this.#lineStart, this.area.selectionStart);
    this.#type(`\n${before.match(/^\s*/)[0]}${/[{:]\s*$/.test(before) ? this.#step : ""}`);
  }

  #indent(isBack) {
    const { selectionStart, selectionEnd } = this.area;
    if (selectionStart === selectionEnd && !isBack) return this.#type(this.#step);
    const start = this.#lineStart;
    const end = `${this.text}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const lines = this.text.slice(start, end);
    const moved = isBack ? lines.replace(/^(\t| {1,4})/gm, "") : lines.replace(/^(?=.)/gm, this.#step);
    if (moved === lines) return;
    this.area.setSelectionRange(start, end);
    this.#type(moved);
    if (selectionStart < selectionEnd) this.area.setSelectionRange(start, start + moved.length);
  }

  // No newer way to change the text keeps Ctrl+Z working.
  #type(text) {
    document.execCommand("insertText", false, text);
  }
}
