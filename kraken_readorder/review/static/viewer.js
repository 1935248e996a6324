"use strict";
// A window on a page, on Leaflet. It takes page coordinates; the map's own are the pixels of the scan.

const STILL = { dragging: false, scrollWheelZoom: false, touchZoom: false, doubleClickZoom: false, zoomAnimation: false };
const LARGEST_LINE_PIXELS = 300;

function boxAround(points, margin = 0) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs) - margin, Math.min(...ys) - margin, Math.max(...xs) + margin, Math.max(...ys) + margin];
}

const middleOf = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];

class Viewer {
  constructor(element, movable) {
    this.map = L.map(element, {
      crs: L.CRS.Simple, zoomSnap: 0, zoomDelta: 0.5, wheelPxPerZoomLevel: 90, minZoom: -30, maxZoom: 30,
      attributionControl: false, zoomControl: false, boxZoom: false, keyboard: false, fadeAnimation: false, trackResize: false,
      ...(movable ? {} : STILL),
    }).setView([0, 0], 0);
    ["paper", "writing", "marks", "rims"].forEach((name, n) => (this.map.createPane(name).style.zIndex = n && 400 + n));
    this.layers = new Map();
    if (movable) new ResizeObserver(() => element.offsetWidth && this.map.invalidateSize()).observe(element);
  }

  open(page) {
    this.map.invalidateSize({ pan: false });
    if (this.page === page) return;
    this.page = page;
    this.pixel = page.scan?.scale ?? page.unit / 40;
    this.map.eachLayer((layer) => layer.remove());
    this.layers.clear();
    if (!page.scan) return this.draw("paper", page.box, svg("rect", { class: "paper", ...rectangle(page.box) }));
    const { url, tiles, width, height } = page.scan;
    const bounds = L.latLngBounds([0, 0], [-height, width]);
    L.imageOverlay(url, bounds, { pane: "paper" }).on("error", () => complain("the scan cannot be shown")).addTo(this.map);
    if (!tiles) return;
    const coarsest = 1 - tiles.levels;
    const zooms = { minZoom: coarsest, minNativeZoom: coarsest, maxNativeZoom: 0, maxZoom: 30 };
    L.tileLayer(tiles.url, { ...zooms, bounds, tileSize: tiles.pixels, level: ({ z }) => -z }).addTo(this.map);
  }

  toMap([x, y]) {
    return L.latLng(-y / this.pixel, x / this.pixel);
  }

  toPage({ lat, lng }) {
    return [lng * this.pixel, -lat * this.pixel];
  }

  // Replaces what a pane shows by these shapes, which stay within the box.
  draw(pane, box, ...shapes) {
    this.layers.get(pane)?.remove();
    const picture = svg("svg", { viewBox: Object.values(rectangle(box)).join(" "), preserveAspectRatio: "none" }, ...shapes);
    const bounds = L.latLngBounds(this.toMap(box.slice(0, 2)), this.toMap(box.slice(2)));
    this.layers.set(pane, L.svgOverlay(picture, bounds, { pane }).addTo(this.map));
  }

  // Screen pixels to a unit of the page, now and when a box just fits.
  get scale() {
    return 2 ** this.map.getZoom() / this.pixel;
  }

  scaleToFit([left, top, right, bottom]) {
    const size = this.map.getSize();
    return Math.max(Math.min(size.x / (right - left), size.y / (bottom - top)), 1e-6);
  }

  get box() {
    const bounds = this.map.getBounds();
    return [...this.toPage(bounds.getNorthWest()), ...this.toPage(bounds.getSouthEast())];
  }

  look(centre, scale, animate = false) {
    this.map.setView(this.toMap(centre), Math.log2(scale * this.pixel), { animate });
  }

  showAll() {
    const { box, unit } = this.page;
    const zoom = (scale) => Math.log2(scale * this.pixel);
    Object.assign(this.map.options, { minZoom: zoom(this.scaleToFit(box) / 3), maxZoom: zoom(LARGEST_LINE_PIXELS / unit) });
    this.look(middleOf(box), this.scaleToFit(box));
  }

  // Moves only if part of the box is out of sight, and zooms out only if it must.
  reveal(box) {
    const [left, top, right, bottom] = this.box;
    if (box[0] >= left && box[1] >= top && box[2] <= right && box[3] <= bottom) return;
    this.look(middleOf(box), Math.min(this.scale, this.scaleToFit(box)), true);
  }
}

const rectangle = ([left, top, right, bottom]) => ({ x: left, y: top, width: right - left, height: bottom - top });
