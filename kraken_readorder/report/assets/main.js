"use strict";
// One document serves every page, because some browsers give each local file a storage of its own.
// A page's data arrives as a script that calls showPage: browsers let a local file fetch nothing else.

const data = JSON.parse(byId("data").textContent);
const rows = data.rows.map(([name, key, lines, doubtful, doubt, least, error]) => (
  { name, key, lines, doubtful, doubt, least, error }
));
const corrections = new Corrections(data, rows);
const ranking = new Ranking(rows, corrections);
const pageView = new PageView(corrections);

function showPage(page) {
  if (`#${page.key}` !== location.hash) return;
  byId("page").hidden = false;
  pageView.show(page);
}

function route() {
  const row = rows.find((row) => `#${row.key}` === location.hash);
  complain("");
  byId("page").hidden = true;
  byId("ranking").hidden = !!row;
  byId("page-nav").hidden = !row;
  document.title = byId("title").textContent = row?.name ?? "Reading order review";
  if (!row) return ranking.show();
  for (const [id, step] of [["previous-page", -1], ["next-page", 1]]) {
    const neighbour = ranking.neighbour(row, step);
    if (neighbour) byId(id).href = `#${neighbour.key}`;
    else byId(id).removeAttribute("href");
  }
  const script = html("script", { src: `report-files/pages/${row.key.slice(0, 2)}/${row.key}.js` });
  script.addEventListener("load", () => script.remove());
  script.addEventListener("error", () => complain("This page's data is missing. Keep index.html and report-files together."));
  document.head.append(script);
}

function showTally() {
  const pages = corrections.all();
  const pins = pages.reduce((sum, [, pagePins]) => sum + pagePins.size, 0);
  const state = corrections.volatile ? ", not saved, and this browser will not keep them" : ", not saved";
  byId("tally").textContent = `${count(pins, "pin")} on ${count(pages.length, "page")}${corrections.unsaved ? state : ""}`;
  byId("save").classList.toggle("urgent", corrections.unsaved);
  byId("discard").hidden = !corrections.changes.size;
}

byId("save").addEventListener("click", () => corrections.save());
byId("discard").addEventListener("click", () => {
  if (confirm("Discard every change made in this browser to this report's pages? Saved files stay.")) corrections.discard();
});
corrections.addEventListener("change", showTally);
addEventListener("beforeunload", (event) => corrections.volatile && corrections.unsaved && event.preventDefault());
addEventListener("hashchange", route);
showTally();
route();
