"use strict";
// The view of one page: what is selected, and how the scan, the question and the text follow that.

const READABLE_PIXELS = 13;

class PageView {
  page = null;
  focus = null; // {about, line}: what the question is about
  selection = [];
  choices = [];
  picking = null; // {prompt, take, cursor} while a decision waits for a line to be chosen
  answer = null; // set by the desk

  constructor() {
    const click = (line, word, event) => this.click(line, word, event);
    const hover = (line) => line !== this.hovered && ((this.hovered = line), this.mark());
    this.drawing = new Drawing($("scan"), click, hover);
    this.text = new TextPanel($("text"), click, hover, (stream) => this.select(stream.lines));
    this.cards = new Cards($("cards"));
  }

  // The same page, read again, keeps its view and selection.
  open(page, again = false) {
    const line = again && page.lines.get(this.focus?.line?.id);
    Object.assign(this, { page, picking: null, hovered: undefined, pageBefore: null });
    $("page").dataset.direction = page.direction;
    const unordered = !page.method && page.lines.size > 0 && "This page was not ordered by “reorder”: it is shown as its file has it.";
    refill($("notices"), [...page.notices, page.scan?.notice, page.backwards, unordered].filter(Boolean).map((text) => html("p", {}, text)));
    this.drawing.open(page, again);
    this.redraw();
    if (line) this.select([line]);
    else this.ask(page.doubts[0]);
  }

  redraw(changed) {
    this.drawing.showOrder();
    this.text.show(this.page, this.seamButton(), changed);
  }

  seamButton() {
    const { seam, goesOn, continues, doubts } = this.page;
    if (!seam) return null;
    const doubt = doubts.find((each) => each.about === "seam");
    return html("button", { id: "seam", lang: "en", dir: "ltr", click: () => this.ask({ about: "seam", line: null }) },
      goesOn ? "Goes on from the page before" : "Does not go on from the page before",
      continues != null && html("span", { class: "flag decided" }, "✓"),
      doubt && html("span", { class: "flag doubt" }, percent(doubt.confidence)));
  }

  get doubtPlace() {
    return this.page.doubts.findIndex(({ about, line }) => about === this.focus?.about && line === this.focus.line);
  }

  // Shows a doubt, or any other focus, close enough to be read.
  ask(focus) {
    this.show(focus ?? null, focus?.line ? [focus.line] : []);
    const { viewer } = this.drawing;
    const points = this.ends.filter(({ line }) => line.page === this.page && line.placed).flatMap(({ line }) => line.outline);
    if (!points.length) return;
    const box = boxAround(points, this.page.unit);
    const readable = Math.min((1.4 * READABLE_PIXELS) / this.page.unit, viewer.scaleToFit(box));
    if (viewer.scale * this.page.unit < READABLE_PIXELS && readable > 1.3 * viewer.scale) viewer.look(middleOf(box), readable);
    else viewer.reveal(box);
  }

  // `line` is the one that the question is about: the last of the run, unless it grew backwards.
  select(lines, line = lines.at(-1)) {
    const { passage, doubts } = line;
    const anchored = passage.explains && passage.lines[0] === line && !doubts.has("link") && lines.length === 1;
    this.show({ about: anchored ? "anchor" : "link", line }, lines);
    this.revealOnScan(line);
  }

  revealOnScan(line) {
    if (line.placed) this.drawing.viewer.reveal(boxAround([line.centre], this.page.unit));
  }

  // From the far end of the selection to this line, within one stream.
  extend(line) {
    const { selection, focus } = this;
    const root = focus?.line === selection[0] ? selection.at(-1) : selection[0];
    if (root?.stream !== line.stream) return this.select([line]);
    this.select(line.stream.lines.slice(Math.min(root.place, line.place), Math.max(root.place, line.place) + 1), line);
  }

  click(line, word, event) {
    if (this.picking) this.picking.take(line, word, event);
    else if (event.shiftKey) this.extend(line);
    else this.select([line]);
  }

  step(by, extending) {
    const { sequence } = this.page;
    const place = sequence.indexOf(this.picking?.cursor ?? this.focus?.line);
    const line = sequence[place < 0 ? 0 : place + by];
    if (!line) return;
    if (!this.picking) return extending ? this.extend(line) : this.select([line]);
    this.picking.cursor = line;
    this.mark();
    this.text.reveal(line);
    this.revealOnScan(line);
  }

  pick(picking) {
    this.picking = picking;
    this.show(this.focus, this.selection, true);
  }

  get question() {
    const { focus, page } = this;
    if (focus?.about === "seam") return seamQuestion(page, this.pageBefore);
    if (focus) return (focus.about === "anchor" ? anchorQuestion : linkQuestion)(focus.line);
    const title = page.checked ? "This page is checked." : page.doubts.length ? "Select a line." : "Nothing is doubtful on this page.";
    return { title, choices: [] };
  }

  get hint() {
    const keys = (...pairs) => pairs.map(([key, text]) => html("p", {}, keyCap(key), text));
    const onward = [" ", this.page.doubts.length ? "goes to the next doubt" : "goes on in the queue"];
    if (!this.answer) return keys(["ArrowDown", "or a click selects a line"], onward);
    if (this.focus?.about === "anchor") return keys(["a", "then a click ties it to another word"], ["]", "and [ move it word by word"], ["d", "ties it to nothing"]);
    if (this.focus) return keys(["3", "then a click takes another line"], ["e", "ends the stream"], ["m", "then a click moves the selection"]);
    return keys(["ArrowDown", "or a click selects a line"], ...(this.page.checked ? [] : [["c", "marks it as checked, once read"]]), onward);
  }

  show(focus, selection, keepPicking = false) {
    Object.assign(this, { focus, selection, picking: keepPicking ? this.picking : null });
    const { title, choices } = this.question;
    const [place, count] = [this.doubtPlace, this.page.doubts.length];
    this.choices = choices;
    $("page").classList.toggle("picking", Boolean(this.picking));
    refill($("asked"), this.picking?.prompt ?? title);
    refill($("place"), selection.length > 1 ? `${selection.length} lines selected` : place >= 0 ? `doubt ${place + 1} of ${count}` : count > 0 && counted(count, "doubt"));
    this.cards.show(this.page, choices, this.hint, this.answer);
    this.drawing.showChoices(choices);
    this.mark();
    if (focus?.line) this.text.reveal(focus.line);
    if (focus?.about === "seam") this.showSeam();
    commands.refresh();
  }

  async showSeam() {
    const { page } = this;
    $("seam").scrollIntoView({ block: "nearest", inline: "nearest" });
    if (this.pageBefore) return;
    const before = await book.load(book.beside(page, -1)).catch((error) => complain(error.message));
    if (!before || this.page !== page) return;
    this.pageBefore = before;
    if (this.focus?.about === "seam") this.show(this.focus, []);
  }

  get ends() {
    return this.choices.flatMap(({ from, to }) => [from, to]).filter(Boolean);
  }

  mark() {
    if (!this.page) return;
    const pointed = [this.hovered, this.picking?.cursor].filter(Boolean).map((line) => ({ line, kind: "pointed" }));
    const ends = [...pointed, ...this.choices.map(({ to }) => to).filter(Boolean).reverse(), ...this.selection.map(tail)];
    this.drawing.showRims(ends);
    this.text.mark(ends);
  }
}
