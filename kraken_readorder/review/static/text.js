"use strict";
// The page's text in reading order: streams, their passages, and their lines.

const WORDS_QUOTED = 28;

// Some of a line's letters, with the spans of anchors marked.
function markedText(line, anchors, start = 0, end = line.letters.length) {
  const parts = [];
  for (const anchor of anchors.filter((each) => each.start != null).toSorted((one, other) => one.start - other.start)) {
    if (anchor.start < start || anchor.end > end) continue;
    parts.push(line.slice(start, anchor.start), html("mark", { class: anchor.role }, line.slice(anchor.start, anchor.end)));
    start = anchor.end;
  }
  return [...parts, line.slice(start, end)];
}

const lemmaOf = ({ line, start, end }) => (start == null ? `${line.slice(0, WORDS_QUOTED)}…` : line.slice(start, end));

class TextPanel {
  constructor(element, onClick, onHover, onHeading) {
    Object.assign(this, { element, onHeading, marked: [] });
    const lineAt = (event) => this.page.lines.get(event.target.closest("li")?.dataset.line);
    element.addEventListener("click", (event) => {
      const line = lineAt(event);
      if (line) onClick(line, () => line.wordAtLetter(this.letterAt(line, event)), event);
    });
    element.addEventListener("mousedown", (event) => event.shiftKey && event.preventDefault());
    element.addEventListener("mouseover", (event) => onHover(lineAt(event)));
    element.addEventListener("mouseleave", () => onHover(undefined));
    element.addEventListener("wheel", (event) => {
      if (this.page.vertical) element.scrollLeft += this.page.direction === "ttb-rtl" ? -event.deltaY : event.deltaY;
    }, { passive: true });
  }

  letterAt(line, event) {
    const words = line.row.querySelector(".words");
    const caret = document.caretPositionFromPoint(event.clientX, event.clientY);
    if (!words.contains(caret?.offsetNode)) return 0;
    const before = new Range();
    before.setStart(words, 0);
    before.setEnd(caret.offsetNode, caret.offset);
    return [...before.toString()].length;
  }

  // `opening` stands before the first stream. The rows of `changed` lines light up.
  show(page, opening, changed = []) {
    const { scrollLeft, scrollTop } = this.page?.row === page.row ? this.element : { scrollLeft: 0, scrollTop: 0 };
    this.page = page;
    this.element.dir = page.textDirection;
    refill(this.element, opening, page.streams.map((stream) => this.stream(stream)));
    if (!page.lines.size) this.element.append(html("p", { class: "aside", lang: "en" }, "This page has no lines."));
    for (const line of changed) line.row.classList.add("changed");
    this.element.scrollTo(scrollLeft, scrollTop);
  }

  stream(stream) {
    const heading = html("button", { dir: "ltr", lang: "en", tabindex: -1, title: "Select the whole stream", click: () => this.onHeading(stream) },
      html("b", {}, stream.number), ROLE_NAMES[stream.role], html("small", {}, counted(stream.lines.length, "line")));
    const passages = stream.passages.map((passage) => html("ol", {}, passage.lines.map((line) => (line.row = this.row(line)))));
    return html("section", { class: `stream ${stream.colour}`, "data-role": stream.role }, html("h3", {}, heading), passages);
  }

  row(line) {
    const { passage, doubts, decided } = line;
    const dir = directionOf(line.text, this.page.textDirection);
    const opens = passage.lines[0] === line;
    const doubt = doubts.size > 0 && this.page.doubts.find((each) => each.line === line);
    const flag = (kind, text, title) => html("span", { class: `flag ${kind}`, dir: "ltr", title }, text);
    return html("li", { "data-line": line.id },
      html("span", { class: "label" }, line.place + 1),
      opens && passage.anchor && html("span", { class: "lemma", dir }, lemmaOf(passage.anchor)),
      html("span", { class: "words", dir }, markedText(line, line.explained)),
      opens && !["paragraph", "gloss", "note", "other"].includes(passage.kind) && flag("kind", passage.kind.replace("-", " ")),
      decided.size > 0 && flag("decided", "✓", `Decided by a person: ${[...decided].join(", ")}`),
      doubt && flag("doubt", percent(doubt.confidence), `Doubtful ${doubt.about}`));
  }

  mark(ends) {
    for (const [row, kind] of this.marked) row.classList.remove(kind);
    this.marked = ends.filter(({ line }) => line?.page === this.page).map(({ line, kind }) => [line.row, kind]);
    for (const [row, kind] of this.marked) row.classList.add(kind);
  }

  reveal(line) {
    line.row.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
