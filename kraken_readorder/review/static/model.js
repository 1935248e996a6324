"use strict";
// A page as linked objects: lines with their geometry, and the streams, passages and doubts of its order.

const ROLE_NAMES = { main: "Main text", note: "Notes", gloss: "Glosses", furniture: "Furniture" };
const TEXT_FONT = 'own, "Noto Serif", "Noto Naskh Arabic", Georgia, serif';
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";
const WORD = new RegExp(`[${UNSPACED}]\\p{M}*|[^\\s\\p{P}${UNSPACED}](?:[^\\s${UNSPACED}]*[^\\s\\p{P}${UNSPACED}])?`, "gu");

const ruler = document.createElement("canvas").getContext("2d");

function widthInEms(text) {
  ruler.font = `100px ${TEXT_FONT}`;
  return ruler.measureText(text).width / 100;
}

class Line {
  constructor(fields) {
    Object.assign(this, fields);
    this.letters = [...this.text]; // Anchors count code points.
    this.placed = Boolean(this.centre);
  }

  slice(start, end) {
    return this.letters.slice(start, end).join("");
  }

  // A point of the line: a share of the way that it is read, and page units across it, towards its foot.
  at(share, across = 0) {
    const radians = (this.angle * Math.PI) / 180;
    const [x, y] = [Math.cos(radians), Math.sin(radians)];
    const along = (share - 0.5) * this.length;
    const foot = this.page.direction === "rtl" ? -across : across;
    return [this.centre[0] + along * x - foot * y, this.centre[1] + along * y + foot * x];
  }

  get words() {
    return [...this.text.matchAll(WORD)].map((match) => {
      const start = [...this.text.slice(0, match.index)].length;
      return { line: this, start, end: start + [...match[0]].length };
    });
  }

  // Where some letters stand, as shares of the line: by their boxes, or else by the widths of the letters.
  span(start, end) {
    if (start == null) return [0, 1];
    const boxes = this.boxes.filter((box) => box[0] < end && box[1] > start);
    if (boxes.length && this.boxes.length > 1) return [Math.min(...boxes.map((box) => box[2])), Math.max(...boxes.map((box) => box[3]))];
    return [start, end].map((count) => widthInEms(this.slice(0, count)) / (widthInEms(this.text) || 1));
  }

  nearestWord(distance) {
    return this.words.toSorted((one, other) => distance(one) - distance(other))[0] ?? { line: this, start: null, end: null };
  }

  wordAtLetter(place) {
    return this.nearestWord((word) => Math.max(word.start - place, place - word.end));
  }

  wordAtPoint([x, y]) {
    const [from, to] = [this.at(0), this.at(1)];
    const share = ((x - from[0]) * (to[0] - from[0]) + (y - from[1]) * (to[1] - from[1])) / this.length ** 2;
    return this.nearestWord((word) => {
      const [start, end] = this.span(word.start, word.end);
      return Math.max(start - share, share - end);
    });
  }
}

class Page {
  constructor(row, number, { sheet, notices = [], seam = null, ...state }) {
    Object.assign(this, sheet, { row, number, notices, seam });
    this.lines = new Map(sheet.lines.map((fields) => [fields.id, new Line({ ...fields, page: this })]));
    this.placed = [...this.lines.values()].filter((line) => line.placed);
    this.vertical = this.direction.startsWith("ttb");
    this.textDirection = this.direction === "rtl" ? "rtl" : "ltr";
    this.update(state);
  }

  // Takes a new order, and returns the lines whose place in it has changed.
  update({ token, reading }) {
    const looks = (line) => [line.next, line.stream?.role, line.passage?.lines[0] === line];
    const before = new Map([...this.lines.values()].map((line) => [line, looks(line)]));
    Object.assign(this, { token, method: reading.method, checked: reading.checked, continues: reading.continues });
    const seen = { main: 0, note: 0, gloss: 0, furniture: 0 };
    this.streams = reading.streams.map((stream, index) => this.readStream(stream, index + 1, seen[stream.role]++));
    this.sequence = this.streams.flatMap((stream) => stream.lines);
    this.passages = this.streams.flatMap((stream) => stream.passages);
    for (const { anchor } of this.passages) anchor?.line.explained.push(anchor);
    for (const [topic, id] of reading.decided) this.lines.get(id).decided.add(topic);
    this.doubts = reading.doubts.map((doubt) => ({ ...doubt, line: this.lines.get(doubt.line) ?? null }));
    for (const doubt of this.doubts) doubt.line?.doubts.add(doubt.about);
    return this.sequence.filter((line) => looks(line).some((value, n) => value !== before.get(line)[n]));
  }

  readStream({ role, steps, passages }, number, earlierOfRole) {
    const lines = steps.map(([id]) => this.lines.get(id));
    const stream = { role, number, lines, colour: role === "main" ? `main-${earlierOfRole % 3}` : role };
    steps.forEach(([, confidence, rival, rivalConfidence], place) =>
      Object.assign(lines[place], {
        stream, place, confidence, rivalConfidence,
        rival: this.lines.get(rival) ?? null,
        next: lines[place + 1] ?? null,
        explained: [], decided: new Set(), doubts: new Set(),
      }));
    let start = 0;
    stream.passages = passages.map(({ kind, count, anchor }) => {
      const passage = { kind, lines: lines.slice(start, (start += count)), explains: role === "note" || role === "gloss" };
      passage.anchor = anchor && { ...anchor, line: this.lines.get(anchor.line), role };
      for (const line of passage.lines) line.passage = passage;
      return passage;
    });
    return stream;
  }

  get mainText() {
    const main = this.streams.filter((stream) => stream.role === "main");
    return main.toSorted((one, other) => other.lines.length - one.lines.length)[0]?.lines ?? [];
  }

  get goesOn() {
    return this.continues ?? this.seam?.joined;
  }
}
