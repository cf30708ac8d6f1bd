// Asking the server, and saying what went wrong.
const settings = JSON.parse(document.getElementById("settings").textContent);
const token = new URLSearchParams(location.search).get("token");
const byId = (id) => document.getElementById(id);
const trouble = byId("trouble");

// A sentence for the user. It has the answer's status, unless there was no answer.
class Refusal extends Error {
  constructor(sentence, status) {
    super(sentence);
    this.status = status;
  }
}

async function request(path, { query = {}, form } = {}) {
  const address = `${path}?${new URLSearchParams({ ...query, token })}`;
  let answer;
  let body;
  try {
    answer = await fetch(address, form ? { method: "POST", body: form } : {});
    body = await answer.blob();
  } catch {
    throw new Refusal(settings.lost);
  }
  if (trouble.firstChild.textContent === settings.lost) hideTrouble();
  if (!answer.ok) throw new Refusal(await body.text(), answer.status);
  return body;
}

const ask = async (path, options) => JSON.parse(await (await request(path, options)).text());

function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return form;
}

function showTrouble(sentence) {
  trouble.firstChild.textContent = sentence;
  trouble.hidden = false;
}

function hideTrouble() {
  trouble.hidden = true;
}

// Wraps what a user's action does, so that a refusal is shown and the one before goes away.
function action(work) {
  return async (...given) => {
    hideTrouble();
    try {
      await work(...given);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showTrouble(error.message);
    }
  };
}

function saveFile(name, content) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// All HTML comes from the server's templates, which escape users' text.
function fill(place, html) {
  place.innerHTML = html;
  startBlocks(place);
}

trouble.lastChild.onclick = hideTrouble;
