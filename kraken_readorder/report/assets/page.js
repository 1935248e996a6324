"use strict";
// The review of one file: its drawings beside its streams' text, and the buttons that pin links.

const ROLE_NAMES = {
  main: "Main text",
  note: "Commentary or note",
  gloss: "Interlinear gloss",
  furniture: "Page furniture",
};

class PageView {
  constructor(corrections) {
    this.corrections = corrections;
    this.lines = new Map();
    this.drawings = [];
    const lineAt = (event) => this.lines.get(event.target.closest("[data-line]")?.dataset.line);
    byId("page").addEventListener("pointerover", (event) => this.mark("pointed", lineAt(event)));
    byId("page").addEventListener("pointerleave", () => this.mark("pointed", undefined));
    byId("page").addEventListener("click", (event) => lineAt(event) && this.pick(lineAt(event)));
    byId("next-doubt").addEventListener("click", () => this.nextDoubt());
    byId("zoom").addEventListener("input", (event) => {
      byId("figures").style.setProperty("--zoom", event.target.value);
      this.selected?.shape?.scrollIntoView({ block: "center", inline: "center" });
    });
    addEventListener("keydown", (event) => {
      if (byId("page").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "n") this.nextDoubt();
      if (event.key === "Escape") this.select(this.choosing ? this.selected : undefined);
      if (event.key === "Enter" && lineAt(event)) this.pick(lineAt(event));
    });
    corrections.addEventListener("change", () => this.key && this.showPins());
  }

  show({ key, sheets }) {
    this.key = key;
    const streams = sheets.flatMap((sheet) => sheet.streams);
    this.lines = new Map(streams.flatMap((stream) => stream.lines).map((line) => [line.id, line]));
    for (const sheet of sheets) {
      sheet.streams.forEach((stream, index) => stream.lines.forEach((line, place) => {
        const next = stream.lines[place + 1] ?? null;
        Object.assign(line, { sheet, next, rival: this.lines.get(line.rival) ?? null, label: `${index + 1}.${place + 1}` });
      }));
      sheet.drawing = new Drawing(sheet);
    }
    this.drawings = sheets.map((sheet) => sheet.drawing);
    this.strays = html("div", { class: "strays" });
    byId("figures").replaceChildren(...this.drawings.map((drawing) => drawing.element));
    byId("texts").replaceChildren(this.strays, ...sheets.map((sheet, index) => html("div", {},
      sheets.length > 1 && html("h2", {}, `Page ${index + 1} of this file`),
      sheet.streams.length ? sheet.streams.map((stream, n) => this.text(stream, n, sheet)) : "No text lines.")));
    const methods = new Set(sheets.map((sheet) => sheet.method || "the file's own order, without confidences"));
    byId("method").textContent = `Method: ${[...methods].join(", ")}`;
    for (const pane of ["figures", "texts"]) byId(pane).scrollTo(0, 0);
    this.selected = undefined;
    this.choosing = false;
    this.showPins();
  }

  text(stream, index, sheet) {
    const rows = stream.lines.map((line) => {
      line.note = html("div", { class: "note", dir: "ltr" });
      const direction = directionOf(line.text, sheet.direction === "rtl" ? "rtl" : "ltr");
      line.row = html("li", { "data-line": line.id, tabindex: 0 },
        html("span", { class: "label" }, line.label),
        html("bdi", { class: "words", dir: direction }, line.text),
        line.note);
      return line.row;
    });
    return html("section", { class: `stream ${colourOf(index)}` },
      html("h3", {}, `${index + 1} · ${ROLE_NAMES[stream.role]} · ${count(rows.length, "line")}`),
      html("ol", { class: sheet.direction, dir: sheet.direction === "rtl" ? "rtl" : "ltr" }, rows));
  }

  quote(line) {
    if (!line) return html("em", {}, "end of stream");
    const letters = [...line.text];
    const words = letters.slice(0, 40).join("") + (letters.length > 40 ? "…" : "");
    return html("span", {}, `${line.label} `, html("q", {}, html("bdi", { dir: directionOf(words, "ltr") }, words)));
  }

  choices(line) {
    return [
      line.confidence !== null && `${percent(line.confidence)} sure of `,
      line.confidence === null && "followed by ",
      this.quote(line.next),
      ...(line.rivalConfidence > 0 ? [`; runner-up, ${percent(line.rivalConfidence)}: `, this.quote(line.rival)] : []),
    ];
  }

  showPins() {
    const pins = this.corrections.pins(this.key);
    const taken = new Set(pins.values());
    this.strays.replaceChildren();
    for (const drawing of this.drawings) drawing.pins.replaceChildren();
    for (const line of this.lines.values()) {
      const pinned = pins.has(line.id);
      line.row.classList.toggle("pinned", pinned);
      line.row.classList.toggle("doubtful", line.doubtful && !pinned);
      line.arrow?.classList.toggle("overruled", pinned || taken.has(line.next?.id));
      line.note.replaceChildren();
      if (line.doubtful && !pinned) fill(line.note, {}, this.choices(line));
    }
    for (const [id, after] of pins) {
      const [line, target] = [this.lines.get(id), after === null ? null : this.lines.get(after)];
      if (line && target !== undefined) {
        line.note.replaceChildren("Pinned: ", this.quote(target));
        fill(line.sheet.drawing.pins, {}, [line.sheet.drawing.arrow(line, target, "pin")]);
      } else {
        const words = `The pin from ${id} to ${after ?? "the end"} names a line that this page no longer has. `;
        this.strays.append(html("p", {}, words, button("Unpin", () => this.unpin(id))));
      }
    }
    this.showActions();
  }

  showActions() {
    const line = this.selected;
    byId("page").classList.toggle("choosing", this.choosing);
    const bar = byId("actions");
    if (!line) return bar.replaceChildren("Click a line, in the picture or in the text, to say what follows it.");
    if (!line.centre) return bar.replaceChildren("This line has no coordinates, so it cannot be pinned.");
    if (this.choosing) {
      const prompt = html("span", {}, "Click the line that follows ", this.quote(line));
      return bar.replaceChildren(prompt, button("Cancel", () => this.select(line)));
    }
    bar.replaceChildren();
    fill(bar, {}, [
      html("span", { class: "summary" }, this.quote(line), ": ", this.choices(line)),
      line.next?.centre && button("Pin this link", () => this.pin(line, line.next)),
      line.rival && button("Pin the runner-up", () => this.pin(line, line.rival)),
      button("Pin another line…", () => this.select(line, true)),
      button("End the stream here", () => this.pin(line, null)),
      this.corrections.pins(this.key).has(line.id) && button("Unpin", () => this.unpin(line.id)),
    ]);
  }

  mark(state, line) {
    for (const element of byId("page").querySelectorAll(`.${state}`)) element.classList.remove(state);
    for (const element of [line?.shape, line?.row]) element?.classList.add(state);
  }

  select(line, choosing = false) {
    [this.selected, this.choosing] = [line, choosing];
    this.mark("selected", line);
    this.showActions();
    for (const element of [line?.shape, line?.row]) element?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  pick(line) {
    if (!this.choosing) this.select(line);
    else if (line.centre && line !== this.selected && line.sheet === this.selected.sheet) this.pin(this.selected, line);
  }

  nextDoubt() {
    const lines = [...this.lines.values()];
    const from = lines.indexOf(this.selected) + 1;
    const line = [...lines.slice(from), ...lines.slice(0, from)].find((line) => line.row.matches(".doubtful"));
    this.select(line);
    if (line) line.row.scrollIntoView({ block: "center", inline: "center" });
    else byId("actions").replaceChildren("No doubtful link is left on this page.");
  }

  pin(line, target) {
    this.choosing = false;
    this.corrections.edit(this.key, (pins) => setPin(pins, line.id, target?.id ?? null));
  }

  unpin(id) {
    this.corrections.edit(this.key, (pins) => pins.delete(id));
  }
}
