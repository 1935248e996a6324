"use strict";
// The desk's server. The browser holds no decision of its own: it shows what the files have.

const POLL_MILLISECONDS = 2000;

class Server {
  revision = 0;
  undos = 0;
  redos = 0;

  // Without a body it only reads.
  async request(path, body) {
    const options = body ? { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) } : {};
    let response, answer;
    try {
      response = await fetch(path, options);
      answer = await response.json();
    } catch {
      throw new Error("the desk does not answer. Every decision that was confirmed is saved; to go on, run “kraken-readorder review” again");
    }
    if (answer?.undos !== undefined) [this.undos, this.redos] = [answer.undos, answer.redos];
    if (!response.ok) throw Object.assign(new Error(answer.error), { conflict: response.status === 409 });
    return answer;
  }

  async rows() {
    const answer = await this.request(`pages?since=${this.revision}`);
    this.revision = Math.max(this.revision, answer.revision);
    return answer;
  }

  async page(row, number, token = "") {
    const answer = await this.request(`pages/${row.key}/${number}?token=${token}`);
    if (answer) book.setTally(row, answer.tally);
    return answer;
  }

  // Lets the server solve the page while the person reads. What fails here fails again, aloud, at the decision.
  opened({ row, number, checked }) {
    if (!checked) this.request(`pages/${row.key}/${number}/prepare`, {}).catch(() => {});
  }
}

const server = new Server();

// Shows what another tab or program has made of the page, and returns whether there was anything.
async function catchUp() {
  const { page } = view;
  const { token } = page;
  const answer = await server.page(page.row, page.number, token);
  if (!answer || view.page !== page || page.token !== token || answer.token === token || !onPage()) return false;
  view.open(new Page(page.row, page.number, answer), true);
  showTally();
  return true;
}

let silent = false;

async function poll() {
  try {
    if (document.hidden || document.body.ariaBusy === "true") return;
    if (book.take(await server.rows())) {
      showTally();
      if (!onPage()) ranking.show();
    }
    if (onPage() && document.body.ariaBusy !== "true" && (await catchUp())) say("Changed elsewhere, and shown as it is now");
    if (silent) complain("");
    silent = false;
    commands.refresh();
  } catch (error) {
    silent = true;
    complain(error.message);
  }
}

(async () => {
  while (await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS, true))) await poll();
})();
document.addEventListener("visibilitychange", poll);
