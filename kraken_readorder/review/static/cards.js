"use strict";
// A question about one link, anchor or seam, and a card for each answer: both ends on the scan, and the text.
// An end is a line with the `share` of it that is meant, and the `kind` of its colour.

const LEGIBLE_PIXELS = 20;
const CLOSE_PIXELS = 34;
const LETTERS_AROUND = 34;
const SIGNS_AROUND = 8; // of vertical writing

const tail = (line) => ({ line, share: 1, kind: "selected" });
const head = (line, kind) => line && { line, share: 0, kind };

function linkQuestion(line) {
  const choice = (next, confidence, kind, label) => ({
    label, confidence, from: tail(line), to: head(next, kind), nothing: "The stream ends here",
    turn: next && next === line.next && next.passage !== line.passage ? "¶ new passage" : "/",
    decision: { action: "link", line: line.id, to: next?.id ?? null },
  });
  const standing = choice(line.next, line.confidence, "first", line.decided.has("pins") ? "Decided" : "As it stands");
  const rival = line.rivalConfidence > 0 && choice(line.rival, line.rivalConfidence, "second", "Runner-up");
  return { title: "What follows this line?", choices: rival ? [standing, rival] : [standing] };
}

function anchorQuestion(line) {
  const { anchor, lines } = line.passage;
  const [start, end] = anchor?.line.placed ? anchor.line.span(anchor.start, anchor.end) : [0, 1];
  const decided = lines.some((each) => each.decided.has("anchors"));
  const choice = {
    label: decided ? "Decided" : "As it stands",
    confidence: anchor?.confidence,
    from: head(lines[0], "selected"),
    to: anchor && { ...anchor, share: (start + end) / 2, kind: "first" },
    turn: "explains",
    nothing: "It is tied to nothing",
    decision: { action: "tie", line: line.id, to: anchor?.line.id ?? null, start: anchor?.start, end: anchor?.end },
  };
  return { title: `What does this ${line.stream.role} explain?`, choices: [choice] };
}

function seamQuestion(page, before) {
  const [last, first] = [before?.mainText.at(-1), page.mainText[0]];
  const choice = (continues, kind) => ({
    label: continues ? "The text goes on" : "A new text starts",
    confidence: continues && page.seam.joined && page.continues == null ? page.seam.confidence : null,
    from: continues && last ? tail(last) : null,
    to: head(first, kind),
    nothing: continues ? "No main text" : "Nothing leads here",
    decision: { action: "continue", continues },
  });
  const gap = page.seam.gap ? ` A leaf seems to be missing: ${page.seam.gap}.` : "";
  return { title: `Does the text go on from the page before?${gap}`, choices: [choice(page.goesOn, "first"), choice(!page.goesOn, "second")] };
}

function quotation({ line, share, start, end, kind, role }) {
  const { length } = line.letters;
  const around = (line.page.vertical ? SIGNS_AROUND : LETTERS_AROUND) / (start == null ? 1 : 2);
  const from = Math.max(0, (start ?? (share === 1 ? length : around)) - around);
  const to = Math.min(length, (end ?? (share === 1 ? length : 0)) + around);
  const words = markedText(line, [{ start, end, role }], from, to);
  return html("bdi", { class: kind, dir: directionOf(line.text, line.page.textDirection) }, from > 0 && "…", words, to < length && "…");
}

class CloseUp {
  constructor() {
    [this.window, this.notice] = [html("div", { class: "window" }), html("div", { class: "nothing", lang: "en" })];
    this.element = html("div", { class: "close-up" }, this.window, this.notice);
  }

  open(page) {
    [this.window.hidden, this.notice.hidden] = [false, true];
    this.viewer ??= new Viewer(this.window, false);
    this.viewer.open(page);
  }

  showNothing(text) {
    [this.window.hidden, this.notice.hidden] = [true, false];
    refill(this.notice, text);
  }

  // Both lines whole, if they are legible so.
  showBoth(ends) {
    const lines = ends.map((end) => end.line);
    this.open(lines[0].page);
    const box = boxAround(lines.flatMap((line) => line.outline), 0.25 * lines[0].page.unit);
    const thickness = Math.max(...lines.map((line) => line.thickness));
    const scale = Math.min(this.viewer.scaleToFit(box), (1.3 * CLOSE_PIXELS) / thickness);
    if (scale * thickness < LEGIBLE_PIXELS) return false;
    this.look(middleOf(box), scale, ends);
    return true;
  }

  // As much of the line as is legible, from the end that is meant.
  showOne(end) {
    const { line, share } = end;
    this.open(line.page);
    const margin = 0.5 * line.thickness;
    const whole = this.viewer.scaleToFit(boxAround(line.outline, margin));
    const scale = Math.min(Math.max(whole, (1.2 * LEGIBLE_PIXELS) / line.thickness), CLOSE_PIXELS / Math.max(line.thickness, line.page.unit));
    const size = this.viewer.map.getSize();
    const radians = (line.angle * Math.PI) / 180;
    const room = Math.min(size.x / Math.abs(Math.cos(radians)), size.y / Math.abs(Math.sin(radians)));
    const half = (room / scale / 2 - margin) / line.length;
    const centre = half > 0.5 ? 0.5 : Math.min(Math.max(share, half), 1 - half);
    this.look(line.at(centre), scale, [end]);
  }

  look(centre, scale, ends) {
    const { viewer } = this;
    viewer.look(centre, scale);
    const { box, page } = viewer;
    const reach = distance(box.slice(0, 2), box.slice(2)) / 2;
    if (!page.scan) viewer.draw("writing", box, page.placed.filter((line) => distance(line.centre, centre) < reach + line.length).map(writing));
    viewer.draw("rims", box, rims(ends));
  }
}

class Card {
  constructor(kind, key) {
    this.closeUps = [new CloseUp(), new CloseUp()];
    [this.caption, this.reading] = [html("div", { class: "caption", lang: "en", dir: "ltr" }), html("div", { class: "reading" })];
    const ends = html("div", { class: "ends" }, this.closeUps.map((closeUp) => closeUp.element));
    this.element = html("button", { class: `card ${kind}`, hidden: "" }, this.caption, ends, this.reading);
    this.key = key;
  }

  show(choice, answerable) {
    const { from, to, label, confidence, nothing } = choice;
    refill(this.caption, answerable && keyCap(this.key), html("b", {}, label), confidence != null && html("span", {}, percent(confidence)));
    refill(this.reading, from && quotation(from), html("span", { class: "turn" }, from && to ? (choice.turn ?? "/") : "∎"), to && quotation(to));
    const [one, other] = this.closeUps;
    other.element.hidden = true;
    const together = from?.line.placed && to?.line.placed && from.line.page === to.line.page;
    if (together && one.showBoth([from, to])) return;
    other.element.hidden = false;
    for (const [closeUp, end] of [[one, from], [other, to]]) {
      if (end?.line.placed) closeUp.showOne(end);
      else closeUp.showNothing(end ? "This line has no position" : nothing);
    }
  }
}

class Cards {
  constructor(element) {
    this.cards = [new Card("first", "1"), new Card("second", "2")];
    this.hint = html("div", { class: "hint", lang: "en", dir: "ltr" });
    this.element = refill(element, this.cards.map((card) => card.element), this.hint);
  }

  // `answer` takes a choice, and is absent in a report.
  show(page, choices, hint, answer) {
    this.element.dir = page.direction.endsWith("rtl") ? "rtl" : "ltr";
    refill(this.hint, hint).hidden = choices.length > 1;
    this.element.dataset.count = choices.length;
    this.cards.forEach(({ element }, n) => {
      element.hidden = !choices[n];
      element.disabled = !answer;
      element.onclick = () => answer(choices[n]);
    });
    choices.forEach((choice, n) => this.cards[n].show(choice, Boolean(answer)));
  }
}
