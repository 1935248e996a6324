"use strict";
// All pages, most doubtful first. Only one screenful of rows is ever in the document.

const ROWS_SHOWN = 100;

class Ranking {
  constructor(rows, corrections) {
    this.corrections = corrections;
    this.rows = rows.sort((a, b) => !!b.error - !!a.error || b.doubt - a.doubt || (a.least ?? 2) - (b.least ?? 2));
    this.rows.forEach((row, index) => (row.rank = index + 1));
    this.matching = this.rows;
    this.first = 0;
    const share = (test, words) => (rows.some(test) ? ` ${number(rows.filter(test).length)} ${words}.` : "");
    byId("overview").textContent =
      `${count(rows.length, "page")}, ${number(rows.filter((row) => row.doubtful).length)} with doubtful links.` +
      share((row) => row.lines && row.least === null, "without confidences: run reorder first") +
      share((row) => row.error, "could not be read");
    byId("filter").addEventListener("input", (event) => {
      const words = event.target.value.toLowerCase();
      this.matching = this.rows.filter((row) => row.name.toLowerCase().includes(words));
      this.show(0);
    });
    byId("earlier").addEventListener("click", () => this.show(this.first - ROWS_SHOWN));
    byId("later").addEventListener("click", () => this.show(this.first + ROWS_SHOWN));
    corrections.addEventListener("change", () => this.show());
  }

  show(first = this.first) {
    this.first = first;
    const shown = this.matching.slice(first, first + ROWS_SHOWN);
    byId("rows").replaceChildren(...shown.map((row) => this.row(row)));
    byId("earlier").disabled = first === 0;
    byId("later").disabled = first + ROWS_SHOWN >= this.matching.length;
    byId("shown").textContent = shown.length
      ? `${number(first + 1)}–${number(first + shown.length)} of ${number(this.matching.length)}`
      : "No page matches.";
  }

  row(row) {
    const [rank, name] = [html("td", {}, number(row.rank)), html("bdi", {}, row.name)];
    if (row.error) return html("tr", { class: "failed" }, rank, html("td", {}, name), html("td", { colspan: 5 }, row.error));
    const rated = row.least === null ? ["–", "–", "–"] : [row.doubt.toFixed(1), number(row.doubtful), percent(row.least)];
    const figures = [...rated, number(row.lines), String(this.corrections.pins(row.key).size || "")];
    return html("tr", { class: row.doubtful ? "doubtful" : "" },
      rank,
      html("td", {}, html("a", { href: `#${row.key}` }, name)),
      figures.map((figure) => html("td", {}, figure)));
  }

  // The page before or after this one among those that match the filter.
  neighbour(row, step) {
    const neighbour = this.matching[this.matching.indexOf(row) + step];
    return neighbour?.error ? undefined : neighbour;
  }
}
