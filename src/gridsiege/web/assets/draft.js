// What the student has typed and chosen. It is kept at every change.
const draftForm = byId("draft");
const editor = new Editor(draftForm.querySelector(".editor"));
const problemChoice = draftForm.elements.problem;
const languageChoice = draftForm.elements.language;
const MOST_EARLIER_DRAFTS = 20;
let source = {}; // the file, starter or example that the text came from
let isProblemTold = false; // we chose it and the student did not, so other code may be for another
let earlierDrafts = []; // what was there before we replaced it, the latest last
let isKept = true;

function currentDraft() {
  const inputs = [...byId("inputs").querySelectorAll("textarea")].map((area) => area.value);
  return { text: editor.text, problem: problemChoice.value, language: languageChoice.value, inputs, source, isProblemTold };
}

function showDraft(draft) {
  ({ source, isProblemTold } = draft);
  [editor.text, problemChoice.value, languageChoice.value] = [draft.text, draft.problem, draft.language];
  byId("inputs").replaceChildren();
  draft.inputs.forEach(addInput);
}

function draftChanged() {
  const draft = currentDraft();
  isKept = keep("draft", draft) || !draft.text;
  if (draft.text) keep("draft", draft, "localStorage"); // for a new tab, as after a restart
  byId("file-name").textContent = source.name ?? "";
  byId("undo").hidden = !earlierDrafts.length;
  Object.assign(byId("to-rules"), { hidden: !draft.problem, href: `#problems/${draft.problem}` });
  [...byId("inputs").children].forEach((box, index) => {
    const name = settings.inputName.replace("{number}", index + 1);
    box.querySelector("span").textContent = box.querySelector("textarea").ariaLabel = name;
  });
  draftForm.dispatchEvent(new Event("draft"));
}

// A starter or the example, as we gave it, holds nothing of the student's.
const isAsGiven = (draft) => draft.text === draft.source.given;
const isWorthKeeping = (draft) => draft.text.trim() && !isAsGiven(draft);

function changeDraft(draft, earlier) {
  earlierDrafts = earlier.slice(-MOST_EARLIER_DRAFTS);
  keep("earlier-drafts", earlierDrafts);
  showDraft(draft);
  draftChanged();
}

function replaceDraft(changes) {
  const draft = currentDraft();
  const lost = isWorthKeeping(draft) && draft.text !== changes.text ? [draft] : [];
  changeDraft({ ...draft, ...changes }, [...earlierDrafts, ...lost]);
}

function chooseProblem(name, isTold = false) {
  [problemChoice.value, isProblemTold] = [name, isTold];
  draftChanged();
}

function addInput(text) {
  const box = byId("inputs").appendChild(byId("input-template").content.firstElementChild.cloneNode(true));
  box.querySelector("textarea").value = text;
  box.querySelector("button").onclick = () => {
    box.remove();
    byId("add-input").focus();
    draftChanged();
  };
  return box;
}

async function openSource(files) {
  if (files.length !== 1 || !files[0].file || /\.zip$/i.test(files[0].name)) throw new Refusal(settings.oneFile);
  const [{ name, file }] = await readFiles(files);
  const form = new FormData();
  form.append("file", file, name);
  const { text, language } = await ask("/source", { form });
  const problem = isProblemTold ? "" : problemChoice.value;
  replaceDraft({ text, problem, language: "", source: { name, language }, isProblemTold: false });
}

async function loadStarter(problem, language) {
  const { text } = await ask(`/problems/${problem}/starters/${language}`);
  replaceDraft({ text, problem, language: "", source: { language, given: text, isStarter: true }, isProblemTold: false });
  editor.area.focus({ preventScroll: true });
}

draftForm.addEventListener("input", ({ target }) => {
  if (target === problemChoice) isProblemTold = false;
  if (target.type !== "file") draftChanged();
});
// Text that replaces all that was there is not from that file, and may be for another problem.
editor.area.addEventListener("beforeinput", () => {
  if (!editor.isAllSelected) return;
  source = {};
  if (isProblemTold) [problemChoice.value, isProblemTold] = ["", false];
});
// The present text goes to the far end, so that pressing again and again comes round to it.
byId("undo").onclick = () => {
  const draft = currentDraft();
  const others = [...(isWorthKeeping(draft) ? [draft] : []), ...earlierDrafts.slice(0, -1)];
  changeDraft({ ...earlierDrafts.at(-1), inputs: draft.inputs }, others);
  if (!others.length) editor.area.focus(); // the button has gone
};
byId("add-input").onclick = () => {
  addInput("").querySelector("textarea").focus();
  draftChanged();
};
byId("open-file").onclick = () => byId("source-file").click();
onChosen(byId("source-file"), openSource);
onDropped(byId("check-view"), openSource);

const starterDialog = byId("starter");
const starterProblem = starterDialog.querySelector("select");
byId("open-starter").onclick = () => {
  starterProblem.value = problemChoice.value || starterProblem.value;
  starterDialog.showModal();
};
starterDialog.onsubmit = action(({ submitter }) => submitter.value && loadStarter(starterProblem.value, submitter.value));

// Where nothing can be kept, the browser asks before the text is lost.
addEventListener("beforeunload", (event) => isKept || event.preventDefault());

earlierDrafts = recall("earlier-drafts") ?? [];
showDraft(recall("draft") ?? recall("draft", "localStorage") ?? currentDraft());
draftChanged();
