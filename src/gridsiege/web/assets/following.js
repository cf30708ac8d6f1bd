// Follows one check at a time on the server, and shows its progress and its parts inside an element.
const POLL_MILLISECONDS = 250;
const RETRY_MILLISECONDS = 1500;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

class Follower {
  job = "";
  facts = {};
  isBusy = false;
  #shown = new Map();
  #round = 0; // counts the checks that were started, so that late news of an old one is dropped
  #isStopping = false;

  constructor(element, onChange) {
    this.element = element;
    this.onChange = onChange;
    this.bar = element.querySelector(".progress");
    this.bar.querySelector(".stop").onclick = action(async () => {
      this.#isStopping = true;
      this.#showProgress({});
      element.focus({ preventScroll: true });
    });
  }

  // Sends a form that starts a check in place of the present one. Gives false if another has overtaken it.
  async start(path, form) {
    const round = ++this.#round;
    form.set("before", this.job);
    [this.isBusy, this.#isStopping] = [true, false];
    this.#showProgress({ text: settings.sending });
    let started;
    try {
      started = await ask(path, { form });
    } catch (error) {
      if (round === this.#round) this.follow(this.job);
      throw error;
    }
    if (round !== this.#round) {
      await ask(`/jobs/${started.job}/stop`, { form: new FormData() });
      return false;
    }
    this.#show({ parts: {}, facts: {} });
    this.follow(started.job);
    return true;
  }

  async follow(job) {
    const round = ++this.#round;
    let seen = "";
    this.job = job;
    while (job) {
      let news;
      try {
        if (this.#isStopping) await ask(`/jobs/${job}/stop`, { form: new FormData() });
        news = await ask(`/jobs/${job}`, { query: { seen } });
      } catch (error) {
        if (round !== this.#round) return;
        // An old check that is gone needs no word.
        if (error.status === 404) this.job = "";
        else showTrouble(error.message);
        if (error.status) break;
        this.#showProgress(null);
        await pause(RETRY_MILLISECONDS);
        continue;
      }
      if (round !== this.#round) return;
      [seen, this.isBusy] = [news.version, news.isRunning];
      this.#showProgress(news.isRunning ? news.progress : null);
      if (news.view) this.#show(news.view);
      if (!news.isRunning) return;
      await pause(POLL_MILLISECONDS);
    }
    this.isBusy = false;
    this.#showProgress(null);
    this.onChange();
  }

  #showProgress(progress) {
    this.bar.hidden = !progress;
    if (!progress) return;
    const { text, done, total } = progress;
    const meter = this.bar.querySelector("progress");
    const counted = total ? `${text} (${done}/${total})` : text || settings.sending;
    this.bar.querySelector(".activity").textContent = this.#isStopping ? settings.stopping : counted;
    meter.hidden = !total;
    if (total) Object.assign(meter, { max: total, value: done });
  }

  // A part that has not changed is left alone, so that a replay keeps playing.
  #show({ parts, facts }) {
    for (const place of this.element.querySelectorAll("[data-part]")) {
      const html = parts[place.dataset.part] ?? "";
      (place.closest(".card") ?? place).hidden = !html;
      if (html === this.#shown.get(place)) continue;
      const focused = place.contains(document.activeElement) && document.activeElement.getAttribute("href");
      fill(place, html);
      if (focused) place.querySelector(`[href="${focused}"]`)?.focus({ preventScroll: true });
      this.#shown.set(place, html);
    }
    this.facts = facts;
    this.onChange();
  }
}
