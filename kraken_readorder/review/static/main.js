"use strict";
// Moving between the index and the pages, and the commands that only look.

const book = new Book();
const ranking = new Ranking();
const view = new PageView();
let visit = 0; // counts page loads, so that a slow one cannot overtake a later one

const onPage = () => !$("page").hidden;

function go(place) {
  if (!place) return;
  history.pushState(null, "", place.row ? addressOf(place) : "#");
  return route();
}

function showTally() {
  const checked = book.rows.filter((row) => row.checked).length;
  Object.assign($("checked"), { max: book.rows.length || 1, value: checked });
  refill($("counts"), `${checked.toLocaleString("en")} of ${counted(book.rows.length, "page")} checked`);
}

function showScreen(name, title) {
  for (const id of ["ranking", "page"]) $(id).hidden = id !== name;
  refill($("title"), (document.title = title));
}

async function route() {
  const [key, number] = location.hash.slice(1).split("/");
  const row = book.byKey.get(key);
  const own = ++visit;
  complain("");
  say("");
  document.body.ariaBusy = true;
  const page = row && (await book.load({ row, number: Number(number) || 0 }).catch((error) => complain(error.message)));
  if (own !== visit) return;
  if (page) {
    book.visited.add(row);
    showScreen("page", row.sheets > 1 ? `${row.name}, page ${page.number + 1}` : row.name);
    view.open(page);
    book.source.opened?.(page);
  } else {
    showScreen("ranking", data.book);
    ranking.show();
  }
  document.activeElement.blur();
  document.body.ariaBusy = false;
  showTally();
  commands.refresh();
}

function onward(event) {
  const doubt = onPage() && view.page.doubts[view.doubtPlace + (event.shiftKey ? -1 : 1)];
  if (doubt) return view.ask(doubt);
  if (event.shiftKey) return;
  const place = book.nextInQueue(onPage() && view.page.row);
  if (place) go(place);
  else go({});
}

// Lines of vertical writing follow each other sideways.
function stepByArrow(event) {
  const sideways = view.page.direction === "ttb-rtl" ? -1 : 1;
  view.step({ ArrowDown: 1, ArrowUp: -1, ArrowRight: sideways, ArrowLeft: -sideways }[event.key], event.shiftKey);
}

const neighbour = (by) => onPage() && book.beside(view.page, by);
const selected = () => onPage() && Boolean(view.focus?.line);
const marksHidden = () => $("page").classList.contains("bare");

commands.add("Go", [
  { id: "to-index", bar: "navigation", label: "Queue", keys: ["q"], help: "The queue of pages", enabled: onPage, run: () => go({}) },
  { id: "previous-page", bar: "navigation", label: "‹", keys: [",", "PageUp"], help: "The page before, in the book", enabled: () => neighbour(-1), run: () => go(neighbour(-1)) },
  { id: "next-page", bar: "navigation", label: "›", keys: [".", "PageDown"], help: "The page after, in the book", enabled: () => neighbour(1), run: () => go(neighbour(1)) },
  { id: "next-doubt", bar: "onward", label: "Next", keys: [" "], help: "The next doubt, then the next page in the queue; with Shift, back", run: onward },
]);
commands.add("Select", [
  { keys: ["ArrowDown", "ArrowUp", "ArrowLeft", "ArrowRight"], help: "The next line, or the one before; with Shift, a run of lines", repeats: true, enabled: onPage, run: stepByArrow },
  { keys: ["p"], help: "The line's passage", enabled: selected, run: () => view.select(view.focus.line.passage.lines) },
  { keys: ["w"], help: "The line's whole stream", enabled: selected, run: () => view.select(view.focus.line.stream.lines) },
  { keys: ["Escape"], help: "Cancel, or select nothing", enabled: onPage, run: () => (view.picking ? view.pick(null) : view.ask(null)) },
]);
commands.add("View", [
  { id: "zoom-in", bar: "view", label: "", keys: ["+", "="], help: "Zoom in", enabled: onPage, run: () => view.drawing.viewer.map.zoomIn() },
  { id: "zoom-out", bar: "view", label: "", keys: ["-"], help: "Zoom out", enabled: onPage, run: () => view.drawing.viewer.map.zoomOut() },
  { id: "show-all", bar: "view", label: "Fit", keys: ["0"], help: "The whole page", enabled: onPage, run: () => view.drawing.viewer.showAll() },
  { id: "hide-marks", bar: "view", label: "Hide marks", keys: ["h"], help: "Hide or show the marks on the scan", enabled: onPage, pressed: marksHidden, run: () => ($("page").classList.toggle("bare"), commands.refresh()) },
]);

async function start(source) {
  book.source = source;
  commands.add("View", [{ id: "show-help", bar: "general", label: "Keys", keys: ["?"], help: "This list", run: () => commands.showHelp() }]);
  $("start").onclick = onward;
  addEventListener("hashchange", route);
  const font = data.font && new FontFace("own", `url(${data.font})`).load().then((face) => document.fonts.add(face), () => false);
  try {
    book.take(await source.rows());
  } catch (error) {
    return complain(error.message);
  }
  const fontFailed = data.font && !(await font);
  await route();
  if (fontFailed) complain("the file given as --font is not a font that this browser can use");
}
