// The student's check: starting it, and uncovering what it has found one step at a time.
const findings = byId("findings");
const steps = [...findings.querySelectorAll(".step")];
const lineStep = byId("step-line").closest(".step");
const checker = new Follower(findings, showFindings);
// The check that is shown: its ID, the text that it was given, and how many steps are uncovered.
let checked = recall("checked") ?? { job: "", text: "", uncovered: 0 };

const isOutdated = () => editor.text !== checked.text;

function keepChecked(changes) {
  checked = { ...checked, ...changes };
  keep("checked", checked);
}

function showFindings() {
  const { problem, lines = [], passes } = checker.facts;
  byId("welcome").hidden = Boolean(checker.job || checker.isBusy);
  byId("outdated").hidden = !problem || !isOutdated();
  byId("untouched").hidden = !problem || isOutdated() || !source.isStarter || !isAsGiven(currentDraft());
  findings.classList.toggle("passes", Boolean(passes));
  steps.filter((step) => !step.hidden).forEach((step, index) => {
    const button = step.querySelector(".uncover");
    button.ariaExpanded = index < checked.uncovered;
    button.disabled = index > checked.uncovered;
    button.querySelector(".number").textContent = index + 1;
    step.querySelector("[data-part]").hidden = index >= checked.uncovered;
  });
  const showsLines = !lineStep.hidden && !byId("step-line").hidden && !isOutdated();
  editor.mark(showsLines ? lines : []);
  for (const label of byId("step-fix").querySelectorAll(".diff .label")) {
    if (!label.querySelector(".apply")) label.append(byId("apply-template").content.cloneNode(true));
    label.querySelector(".apply").disabled = isOutdated(); // it would undo the newer edits
  }
  if (passes && byId("submit").hidden) byId("submit").open = true;
  startPlayers(findings);
  if (problem && !problemChoice.value && !isOutdated() && checked.asksProblem) {
    keepChecked({ asksProblem: false });
    chooseProblem(problem, true);
  }
}

async function startCheck() {
  const { text, problem, language } = currentDraft();
  const form = new FormData(draftForm);
  form.set("language", language || (source.language ?? ""));
  form.set("name", source.name ?? "");
  if (!(await checker.start("/checks", form))) return;
  // A new cause or fix is covered again, as the student may want to find it alone.
  keepChecked({ job: checker.job, text, uncovered: Math.min(checked.uncovered, 1), asksProblem: !problem });
  byId("submit").open = false;
  showFindings();
  findings.scrollIntoView({ block: "start" });
}

draftForm.onsubmit = (event) => {
  event.preventDefault();
  action(startCheck)();
};
draftForm.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) draftForm.requestSubmit();
});
draftForm.addEventListener("draft", showFindings);

for (const step of steps) {
  step.querySelector(".uncover").onclick = () => {
    const index = steps.filter((one) => !one.hidden).indexOf(step);
    const opens = index === checked.uncovered;
    keepChecked({ uncovered: opens ? index + 1 : index });
    showFindings();
    if (!opens) return;
    if (step === lineStep && !isOutdated()) editor.scrollTo(checker.facts.lines[0]);
    step.scrollIntoView({ block: "nearest" });
  };
}

const copiedBy = (button) => JSON.parse(button.parentNode.querySelector(".copy").dataset.copied);
findings.addEventListener("click", ({ target }) => {
  if (target.matches(".save")) return saveFile(target.dataset.name, new Blob([copiedBy(target)]));
  if (target.matches(".apply")) {
    const [line] = checker.facts.lines;
    replaceDraft({ text: copiedBy(target) });
    editor.scrollTo(line);
  } else if (target.dataset.problem) chooseProblem(target.dataset.problem);
  else return;
  findings.focus({ preventScroll: true }); // the button is about to go
  draftForm.requestSubmit();
});

byId("try-example").onclick = action(async () => {
  const { text, problem, language } = await ask("/example");
  replaceDraft({ text, problem, language: "", source: { language, given: text }, isProblemTold: true });
  findings.focus({ preventScroll: true });
  await startCheck();
});

checker.follow(checked.job);
showFindings();
