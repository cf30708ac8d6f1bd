// Files that are dropped on the page, each as { name, file }. A name has its folders; an empty folder has no file.
const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

// Tools' own folders, such as .git, can hold thousands of files, and the check ignores them too.
const isHidden = (name) => name.split("/").slice(1).some((part) => part.startsWith("."));

async function filesUnder(entry) {
  const name = entry.fullPath.slice(1);
  if (isHidden(name)) return [];
  if (entry.isFile) return [{ name, file: await new Promise((resolve, reject) => entry.file(resolve, reject)) }];
  const [reader, inside] = [entry.createReader(), []];
  const nextBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) inside.push(...batch);
  return inside.length ? (await Promise.all(inside.map(filesUnder))).flat() : [{ name: `${name}/` }];
}

async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.length) return chosenFiles(files);
  try {
    return (await Promise.all(entries.map(filesUnder))).flat();
  } catch {
    throw new Refusal(settings.unreadable);
  }
}

function chosenFiles(files) {
  return [...files].map((file) => ({ name: file.webkitRelativePath || file.name, file })).filter(({ name }) => !isHidden(name));
}

// Reads the files now: a browser sends none that has changed since it was chosen, and does not say why.
async function readFiles(files) {
  const bytes = files.reduce((sum, { file }) => sum + (file?.size ?? 0), 0);
  if (bytes > settings.mostBytes || files.length > settings.mostFiles) throw new Refusal(settings.tooLarge);
  try {
    const read = async ({ name, file }) => ({ name, file: new Blob(file ? [await file.arrayBuffer()] : []) });
    return await Promise.all(files.map(read));
  } catch {
    throw new Refusal(settings.unreadable);
  }
}

function onChosen(input, take) {
  input.onchange = action(async () => {
    const files = chosenFiles(input.files);
    input.value = ""; // so that the same file can be chosen again
    if (files.length) await take(files);
  });
}

function onDropped(element, take) {
  element.addEventListener("dragover", (event) => carriesFiles(event) && element.classList.add("dropping"));
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    if (carriesFiles(event)) action(async () => take(await droppedFiles(event.dataTransfer), event.target))();
  });
}

// A browser would leave the page to show the file.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => carriesFiles(event) && event.preventDefault());
