// The instructor's check: choosing the files, the table as it fills, and the downloads.
const homework = byId("homework");
const grades = byId("grades");
const grader = new Follower(grades, () => {
  byId("trust").hidden = !grader.facts.needsTrust;
  byId("downloads").hidden = !grader.facts.hasGrades;
});
const ROSTER_NAME = /\.(xlsx|csv|tsv)$/i;
let handedIn = [];
let roster = [];

function showChosen(zone, files) {
  const tops = [...new Set(files.map(({ name }) => name.split("/")[0]))];
  const count = files.length > 1 ? ` (${settings.fileCount.replace("{count}", files.length)})` : "";
  zone.querySelector(".chosen-files").textContent = tops.slice(0, 3).join(", ") + (tops.length > 3 ? ", ..." : "") + count;
  zone.classList.toggle("filled", files.length > 0);
}

// Of a file that is no source or zip, the check needs only the name.
async function takeHandedIn(files) {
  const isRead = ({ name }) => settings.readSuffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
  handedIn = await readFiles(files.map((one) => (isRead(one) ? one : { name: one.name })));
  showChosen(byId("handed-in"), handedIn);
}

async function takeRoster(files) {
  roster = await readFiles(files.slice(0, 1));
  showChosen(byId("roster"), roster);
  byId("forget-roster").hidden = !roster.length;
}

async function grade(isUnconfined) {
  const form = new FormData(homework);
  for (const { name, file } of handedIn) form.append("file", file, name);
  for (const { name, file } of roster) form.append("roster", file, name);
  if (isUnconfined) form.set("unconfined", "on");
  if (!(await grader.start("/classes", form))) return;
  keep("graded", grader.job);
  grades.focus({ preventScroll: true });
  grades.scrollIntoView({ block: "start" });
}

for (const button of homework.querySelectorAll("[data-opens]")) button.onclick = () => byId(button.dataset.opens).click();
onChosen(byId("zip-file"), takeHandedIn);
onChosen(byId("folder-files"), takeHandedIn);
onChosen(byId("roster-file"), takeRoster);
byId("forget-roster").onclick = action(() => takeRoster([]));

// A spreadsheet that is dropped by itself, or beside a zip, is the roster.
onDropped(byId("class-view"), async (files, target) => {
  const isOnRoster = files.length === 1 && byId("roster").contains(target) && !/\.zip$/i.test(files[0].name);
  const sheet = files.find(({ name }) => !name.includes("/") && (isOnRoster || ROSTER_NAME.test(name)));
  const rest = files.filter((one) => one !== sheet);
  if (sheet) await takeRoster([sheet]);
  if (rest.length) await takeHandedIn(rest);
});

homework.onsubmit = (event) => {
  event.preventDefault();
  action(grade)(false);
};
byId("trust").querySelector("button").onclick = action(() => grade(true));
for (const button of byId("downloads").children) {
  button.onclick = action(async () => saveFile(button.value, await request(`/jobs/${grader.job}/downloads/${button.value}`)));
}

homework.oninput = () => keep("homework", Object.fromEntries(new FormData(homework)));
for (const [name, value] of Object.entries(recall("homework") ?? {})) {
  const control = homework.elements[name];
  if (control.type === "checkbox") control.checked = true;
  else control.value = value;
}
grader.follow(recall("graded") ?? "");
