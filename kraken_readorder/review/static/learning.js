"use strict";
// Learning from the checked pages. It runs in the server, so the dialog can be closed meanwhile.

const LEARNING_POLL_MILLISECONDS = 500;

class Learning {
  progress = { running: false, said: [] };
  dialog = document.body.appendChild(html("dialog", { id: "learning", lang: "en", "aria-label": "Learn" }));
  bar = html("progress", { "aria-label": "Progress" });
  stage = html("p", { role: "status" });
  said = html("ul", { id: "said" });
  begin = html("button", { id: "begin", class: "primary", click: () => this.follow({}) }, "Learn");
  undo = html("button", { id: "undo-learning", click: () => this.follow({}, "learning/undo") }, "Undo learning");

  constructor() {
    const explanation = "Trains on the pages that you have checked, and orders the others again. Your decisions hold, and " +
      "checked pages stay as they are. It takes minutes, during which you can go on working.";
    const close = html("button", { id: "close-learning", click: () => this.dialog.close() }, "Close");
    refill(this.dialog, html("h2", {}, "Learn this book"), html("p", {}, explanation), this.stage, this.bar, this.said,
      html("div", { class: "tools" }, this.begin, this.undo, close));
  }

  open() {
    this.show();
    this.dialog.showModal();
  }

  show() {
    const { running, stage, done, total, said } = this.progress;
    const checked = book.rows.filter((row) => row.checked).length;
    refill(this.stage, running ? `${stage}${total ? `: ${done} of ${total}` : "…"}` : `${counted(checked, "page")} checked.`);
    [this.bar.hidden, this.begin.disabled, this.undo.hidden] = [!running, running, running || !this.progress.can_undo];
    if (total) Object.assign(this.bar, { max: total, value: done });
    else this.bar.removeAttribute("value");
    refill(this.said, said.map((line) => html("li", {}, line)));
    commands.refresh();
  }

  // With a body it starts a round, or undoes one; without, it follows what is running.
  async follow(body, path = "learning") {
    let ran = Boolean(body);
    try {
      for (this.progress = await server.request(path, body); this.progress.running; ran = true) {
        this.show();
        await new Promise((resolve) => setTimeout(resolve, LEARNING_POLL_MILLISECONDS));
        this.progress = await server.request("learning");
      }
    } catch (error) {
      this.progress = { ...this.progress, running: false, said: [`Not done: ${error.message}.`] };
    }
    this.show();
    if (!ran) return;
    await poll();
    if (!this.dialog.open) say("Learning has ended: “Learn” says what it gained");
  }
}

const learning = new Learning();

commands.add("Learn", [
  { id: "learn", bar: "general", label: () => (learning.progress.running ? "Learning…" : "Learn"), keys: [], help: "Train on the checked pages, and order the others again", run: () => learning.open() },
]);

start(server).then(() => learning.follow());
