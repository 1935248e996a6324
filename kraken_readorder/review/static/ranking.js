"use strict";
// The book's files, and the index that lists them as a queue.

const ROWS_SHOWN = 100;

// `source` gives rows and pages: the desk's server, or the files of a report.
class Book {
  byKey = new Map();
  rows = []; // in the book's order
  visited = new Set();
  unread = 0;

  // Returns whether anything has changed.
  take({ rows, unread = 0 }) {
    const changed = rows.length > 0 || unread !== this.unread;
    let moved = false;
    for (const [key, name, place, tally] of rows) {
      if (!this.byKey.has(key)) this.byKey.set(key, { key, name });
      const row = this.byKey.get(key);
      moved ||= row.place !== place;
      this.setTally(Object.assign(row, { place }), tally);
    }
    if (moved) this.rows = [...this.byKey.values()].filter((row) => row.place >= 0).sort((one, other) => one.place - other.place);
    this.unread = unread;
    return changed;
  }

  setTally(row, tally) {
    const [lines, doubtful = 0, doubt = 0, decisions, checked = false, sheets = 1, worst, error] = tally ?? [];
    Object.assign(row, { lines, doubtful, doubt, decisions, checked, sheets, worst, error });
  }

  // What cannot be read comes first, and what is checked last.
  get queue() {
    const rank = (row) => (row.error ? Number.MAX_VALUE : row.checked ? -1 : row.doubt);
    return this.rows.toSorted((one, other) => rank(other) - rank(one));
  }

  nextInQueue(from) {
    const open = this.queue.filter((row) => !row.checked && !row.error && row !== from);
    if (open.every((row) => this.visited.has(row))) this.visited.clear();
    const row = open.find((each) => !this.visited.has(each));
    return row && { row, number: row.worst?.[0] ?? 0 };
  }

  beside({ row, number }, by) {
    if (number + by >= 0 && number + by < row.sheets) return { row, number: number + by };
    const other = this.rows[row.place + by];
    return other && { row: other, number: by > 0 ? 0 : other.sheets - 1 };
  }

  async load({ row, number }) {
    return new Page(row, number, await this.source.page(row, number));
  }
}

const addressOf = ({ row, number }) => `#${row.key}/${number}`;

class Ranking {
  start = 0;

  constructor() {
    const turn = (start) => ((this.start = start), this.show());
    $("filter").oninput = $("sorting").onchange = () => turn(0);
    $("earlier").onclick = () => turn(this.start - ROWS_SHOWN);
    $("later").onclick = () => turn(this.start + ROWS_SHOWN);
  }

  show() {
    const wanted = $("filter").value.toLowerCase();
    const sorted = $("sorting").value === "doubt" ? book.queue : book.rows;
    const rows = wanted ? sorted.filter((row) => row.name.toLowerCase().includes(wanted)) : sorted;
    const end = Math.min(this.start + ROWS_SHOWN, rows.length);
    const focused = document.activeElement.closest("#rows a")?.hash;
    refill($("rows"), rows.slice(this.start, end).map((row) => this.row(row)));
    if (focused) document.querySelector(`#rows a[href="${focused}"]`)?.focus();
    refill($("shown"), rows.length > ROWS_SHOWN && `${this.start + 1}–${end} of ${rows.length.toLocaleString("en")}`);
    $("earlier").hidden = $("later").hidden = rows.length <= ROWS_SHOWN;
    [$("earlier").disabled, $("later").disabled] = [this.start === 0, end === rows.length];
    this.showOverview();
  }

  showOverview() {
    const doubtful = book.rows.filter((row) => row.doubtful);
    const doubts = doubtful.reduce((sum, row) => sum + row.doubtful, 0);
    const open = book.rows.filter((row) => !row.checked && !row.error).length;
    const summary = doubts ? `${counted(doubts, "doubt")} on ${counted(doubtful.length, "page")}.`
      : open ? `Nothing is doubtful. ${counted(open, "page")} not checked yet.` : "Nothing is left to check.";
    refill($("overview"), summary, book.unread > 0 && html("small", {}, `Still reading ${counted(book.unread, "page")} for doubtful anchors and seams.`));
    $("start").hidden = !open;
  }

  row(row) {
    const number = (value) => html("td", { class: "number" }, value || "");
    const link = html("a", { href: addressOf({ row, number: row.worst?.[0] ?? 0 }) }, row.name);
    if (row.error) return html("tr", { class: "failed" }, html("td", {}, link), html("td", { colspan: 6 }, row.error));
    const state = row.checked ? "Checked" : row.doubtful ? "Doubtful" : row.lines === undefined ? "Not read yet" : "No doubts";
    return html("tr", { class: row.checked ? "checked" : row.doubtful > 0 && "doubtful" },
      html("td", {}, link), html("td", { class: "worst" }, row.worst && this.worst(row.worst)),
      number(row.doubtful), number(row.doubt && row.doubt.toFixed(1)), number(row.lines), number(row.decisions),
      html("td", {}, html("span", { class: "state" }, state)));
  }

  worst([, about, confidence, before, after]) {
    const turn = html("span", { class: "turn" }, about === "anchor" ? "explains" : after === null ? "∎" : "/");
    const words = html("span", { dir: directionOf(before), class: "reading" }, html("bdi", {}, before), turn, html("bdi", {}, after));
    return [html("span", { class: "flag doubt" }, percent(confidence)), about === "seam" ? "Does it go on from the page before?" : words];
  }
}
