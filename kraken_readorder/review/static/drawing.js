"use strict";
// The shapes over a scan. They are multiplied with it, so white is invisible. Every line is painted white last,
// which wipes the marks off its writing.

const outlineOf = (line, attributes = {}) => svg("polygon", { points: line.outline.join(" "), ...attributes });
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
const gutterOf = (line) => line.at(-0.35 * line.page.unit / line.length);
const tailOf = (line) => line.at(1 + 0.2 * line.page.unit / line.length);

// Small lines come last, so that they can be clicked where they lie on large ones.
const blanks = (lines) =>
  lines.toSorted((one, other) => other.length * other.thickness - one.length * one.thickness)
    .map((line) => outlineOf(line, { class: "blank", "data-line": line.id }));

// The text in its place, for a page without a scan.
function writing(line) {
  const { vertical, textDirection } = line.page;
  const ems = vertical ? line.letters.length : widthInEms(line.text);
  if (!ems) return outlineOf(line, { class: "unwritten" });
  const size = Math.min(0.7 * line.thickness, ((vertical ? 0.95 : 1.1) * line.length) / ems);
  const turn = line.angle - (vertical ? 90 : textDirection === "rtl" ? 180 : 0);
  return svg("text", {
    transform: `translate(${line.centre}) rotate(${turn})`,
    "font-size": size,
    textLength: Math.min(0.98 * line.length, 1.4 * size * ems),
    lengthAdjust: vertical ? "spacing" : "spacingAndGlyphs",
    direction: directionOf(line.text, textDirection),
    class: vertical && "vertical",
  }, line.text);
}

function arrow(from, to, unit, kind) {
  const length = distance(from, to) || 1;
  const [x, y] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const bend = Math.min(0.08 * length, 2 * unit);
  const control = [(from[0] + to[0]) / 2 + bend * y, (from[1] + to[1]) / 2 - bend * x];
  const angle = (Math.atan2(to[1] - control[1], to[0] - control[0]) * 180) / Math.PI;
  return svg("g", { class: `arrow ${kind}` },
    svg("path", { d: `M${from}Q${control} ${to}` }),
    svg("polygon", { points: "0,0 -1,0.45 -1,-0.45", transform: `translate(${to}) rotate(${angle}) scale(${0.4 * unit})` }));
}

// A thread down the margin joins lines that stand one under the other. Any other link is an arrow.
function isStacked(line, next) {
  const [from, to] = [gutterOf(line), gutterOf(next)];
  return distance(from, to) < Math.min(4 * Math.max(line.page.unit, line.thickness), distance(tailOf(line), to));
}

const stitch = (line, next) => `M${gutterOf(line)}L${gutterOf(next)}`;

const link = (line, next, kind) =>
  isStacked(line, next)
    ? svg("path", { class: `thread ${kind}`, d: stitch(line, next) })
    : arrow(tailOf(line), gutterOf(next), line.page.unit, kind);

function underline({ line, start, end }, kind) {
  const [from, to] = line.span(start, end).map((share) => line.at(share, line.thickness / 2 + 0.1 * line.page.unit));
  return svg("path", { class: `underline ${kind}`, d: `M${from}L${to}` });
}

// What looks alike is one path, which keeps a newspaper quick.
function streamMarks(stream) {
  const lines = stream.lines.filter((line) => line.placed);
  if (!lines.length) return null;
  const { unit } = lines[0].page;
  const joined = lines.filter((line) => line.next?.placed && (stream.role === "main" || line.next.passage === line.passage));
  const { plain = [], other = [] } = Object.groupBy(joined, (line) => (isStacked(line, line.next) && !line.doubts.has("link") ? "plain" : "other"));
  const path = (attributes, members, part) => svg("path", { ...attributes, d: members.map(part).join("") });
  const dots = (kind, members, size) => path({ class: `dots ${kind}`, "stroke-width": size * unit }, members, (line) => `M${gutterOf(line)}h0`);
  const numberAt = lines[0].at(-unit / lines[0].length);
  return svg("g", { class: stream.colour },
    path({ class: "outline" }, lines, (line) => `M${line.outline.join(" ")}Z`),
    path({ class: "thread" }, plain, (line) => stitch(line, line.next)),
    other.map((line) => link(line, line.next, line.doubts.has("link") ? "doubt" : "")),
    dots("", lines, 0.18),
    dots("doubt", lines.filter((line) => line.doubts.size), 0.4),
    stream.passages.filter(({ anchor }) => anchor?.line.placed && anchor.start != null).map(({ anchor }) => underline(anchor, "")),
    ["main", "note"].includes(stream.role) && svg("text", { class: "number", "font-size": 0.5 * unit, transform: `translate(${numberAt})` }, stream.number));
}

// An end is a line, or some of its letters, with the `kind` of its colour.
function rims(ends) {
  const placed = ends.filter((end) => end.line?.placed);
  return [
    ...placed.map(({ line, kind }) => outlineOf(line, { class: `rim ${kind}` })),
    ...placed.filter((end) => end.start != null).map((end) => underline(end, `${end.kind} strong`)),
    ...placed.map(({ line }) => outlineOf(line, { class: "wiped" })),
  ];
}

// The whole page in its viewer, with the order drawn over it.
class Drawing {
  constructor(element, onClick, onHover) {
    this.viewer = new Viewer(element, true);
    const lineAt = (event) => this.viewer.page.lines.get(event.originalEvent.target.dataset.line);
    this.viewer.map.on("click", (event) => {
      const line = lineAt(event);
      if (line) onClick(line, () => line.wordAtPoint(this.viewer.toPage(event.latlng)), event.originalEvent);
    });
    this.viewer.map.on("mousemove", (event) => onHover(lineAt(event))).on("mouseout", () => onHover(undefined));
  }

  open(page, keepView) {
    const { viewer } = this;
    const view = keepView && [middleOf(viewer.box), viewer.scale];
    viewer.open(page);
    viewer.showAll();
    if (view) viewer.look(...view);
    [this.order, this.asked] = [svg("g"), svg("g")];
    if (!page.scan) viewer.draw("writing", page.box, page.placed.map(writing));
    viewer.draw("marks", page.box, this.order, this.asked, blanks(page.placed));
  }

  showOrder() {
    refill(this.order, this.viewer.page.streams.map(streamMarks));
  }

  showChoices(choices) {
    const { unit } = this.viewer.page;
    const drawn = choices.filter(({ from, to }) => from?.line?.page === this.viewer.page && from.line.placed && to?.line?.placed);
    const point = ({ line, share }) => (share === 0 ? gutterOf(line) : line.at(share, -0.6 * line.thickness));
    const shape = ({ from, to }) =>
      from.share === 1 ? link(from.line, to.line, `${to.kind} strong`) : arrow(point(from), point(to), unit, `${to.kind} strong`);
    refill(this.asked, drawn.map(shape));
  }

  showRims(ends) {
    const { page } = this.viewer;
    const own = ends.filter(({ line }) => line?.page === page && line.placed);
    const corners = own.flatMap(({ line }) => [0, 1].flatMap((share) => [-1, 1].map((side) => line.at(share, side * line.thickness))));
    this.viewer.draw("rims", own.length ? boxAround(corners, page.unit) : [0, 0, 1, 1], rims(own));
  }
}
