"use strict";
// One page as a picture: the scan, or else the text in its place, with the lines' outlines and the links' arrows.

const colourOf = (index) => `colour-${index && 1 + ((index - 1) % 4)}`; // Only the first stream is dark blue.
const pointList = (points) => points.map((point) => point.join(",")).join(" ");

class Drawing {
  constructor(sheet) {
    const [left, top, width, height] = sheet.box;
    this.unit = sheet.unit;
    this.pins = svg("g", { class: "pin" });
    this.doubts = svg("g", {});
    this.element = svg("svg", { viewBox: sheet.box.join(" "), role: "img", "aria-label": "The page and its links" });
    this.element.style.setProperty("--unit", `${this.unit}px`);
    this.element.style.setProperty("--aspect", width / height);
    this.element.append(svg("rect", { class: "paper", x: left, y: top, width, height }));
    if (sheet.scan) {
      const [scanWidth, scanHeight] = sheet.size;
      const scan = svg("image", { href: sheet.scan, width: scanWidth, height: scanHeight, preserveAspectRatio: "none" });
      scan.addEventListener("error", () => complain(`The scan is no longer at ${decodeURIComponent(sheet.scan)}`));
      this.element.append(scan);
    }
    const layers = { lines: svg("g", {}), links: svg("g", {}), badges: svg("g", {}) };
    sheet.streams.forEach((stream, index) => {
      const colour = colourOf(index);
      for (const line of stream.lines.filter((line) => line.centre)) {
        line.shape = this.shape(line, sheet, colour);
        layers.lines.append(line.shape);
        line.arrow = line.doubtful ? this.doubt(line) : this.arrow(line, line.next, colour);
        if (line.arrow) (line.doubtful ? this.doubts : layers.links).append(line.arrow);
      }
      const first = stream.lines.find((line) => line.centre);
      if (first) layers.badges.append(this.badge(first, String(index + 1), colour, this.start(first, sheet.direction)));
    });
    this.element.append(layers.lines, layers.links, layers.badges, this.doubts, this.pins);
  }

  shape(line, sheet, colour) {
    const outline = svg("polygon", { points: pointList(line.outline) });
    const shape = svg("g", { class: `line ${colour}`, "data-line": line.id }, outline);
    const letters = [...line.text].length;
    if (sheet.scan || !letters) return shape;
    const vertical = sheet.direction.startsWith("ttb");
    const size = Math.min(0.8 * line.thickness, ((vertical ? 0.92 : 1.9) * line.length) / letters);
    const turn = vertical ? ((line.angle + 180) % 180) - 90 : line.angle;
    const text = svg("text", {
      transform: `translate(${line.centre}) rotate(${turn})`,
      "font-size": size,
      direction: directionOf(line.text, "ltr"),
      class: vertical ? "vertical" : "",
    }, line.text);
    return fill(shape, {}, [text]);
  }

  // Just before the line, where a reader enters it.
  start(line, direction) {
    const angle = direction.startsWith("ttb") ? (line.angle + 180) % 180 : line.angle + (direction === "rtl" ? 180 : 0);
    const reach = line.length / 2 + 0.7 * this.unit;
    const radians = (angle * Math.PI) / 180;
    return [line.centre[0] - reach * Math.cos(radians), line.centre[1] - reach * Math.sin(radians)];
  }

  badge(line, label, kind, at) {
    const attributes = { class: `badge ${kind}`, transform: `translate(${at})`, "data-line": line.id };
    return svg("g", attributes, svg("circle", { r: 0.5 * this.unit }), svg("text", {}, label));
  }

  // From the middle of one line to the middle of the next. Without a next line, a square stops the stream.
  arrow(line, target, kind) {
    if (!line.centre || (target && !target.centre)) return null;
    const [x, y] = line.centre;
    const size = (kind.startsWith("colour") ? 0.38 : 0.5) * this.unit;
    const group = svg("g", { class: `link ${kind}` });
    if (!target) return fill(group, {}, [svg("rect", { x: x - size / 2, y: y - size / 2, width: size, height: size })]);
    const [dx, dy] = [target.centre[0] - x, target.centre[1] - y];
    const length = Math.hypot(dx, dy);
    const shaft = { x2: Math.max(length - size, 0) };
    return fill(group, { transform: `translate(${x},${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})` }, [
      !kind.startsWith("colour") && svg("line", { ...shaft, class: "halo" }),
      svg("line", shaft),
      svg("polygon", { points: pointList([[length, 0], [length - size, 0.55 * size], [length - size, -0.55 * size]]) }),
    ]);
  }

  doubt(line) {
    return svg("g", {},
      line.rivalConfidence > 0 && line.rival && this.arrow(line, line.rival, "rival"),
      this.arrow(line, line.next, "doubt"),
      this.badge(line, "?", "doubt", line.centre));
  }
}
