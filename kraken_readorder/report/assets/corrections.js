"use strict";
// The pins of every page: those that the report was given, with the reviewer's changes laid over them.
// Pins are a Map from a line's id to the id of the next line, or to null for the end of a stream.
// Changes live in localStorage under a digest of the page's name and geometry, so later reports find them again.

const STORAGE_PREFIX = "kraken-readorder/1/";

// Set a pin, dropping older ones that contradict it: another way into `after`, and a way from there back to `line`.
function setPin(pins, line, after) {
  pins.delete(line);
  if (after !== null) {
    for (const [other, target] of pins) if (target === after) pins.delete(other);
    let last = after;
    while (pins.get(last) && pins.get(last) !== line) last = pins.get(last);
    if (pins.get(last) === line) pins.delete(last);
  }
  pins.set(line, after);
}

class Corrections extends EventTarget {
  constructor({ header, given }, rows) {
    super();
    this.header = header;
    this.given = new Map(given);
    this.names = new Map(rows.map((row) => [row.key, row.name]));
    this.changes = new Map();
    this.withStorage(() => Object.keys(localStorage).forEach((item) => this.recall(item)));
    addEventListener("storage", (event) => {
      this.recall(event.key);
      this.dispatchEvent(new Event("change"));
    });
  }

  withStorage(action) {
    try {
      action();
    } catch {
      this.volatile = true;
    }
  }

  recall(item) {
    const key = item?.startsWith(STORAGE_PREFIX) && item.slice(STORAGE_PREFIX.length);
    if (!this.names.has(key)) return;
    const change = JSON.parse(localStorage.getItem(item));
    if (change) this.changes.set(key, change);
    else this.changes.delete(key);
  }

  // A change is {before, after, saved}: the page's given pins, and what the reviewer made of them.
  store(key, change) {
    if (change) this.changes.set(key, change);
    else this.changes.delete(key);
    const item = STORAGE_PREFIX + key;
    this.withStorage(() => (change ? localStorage.setItem(item, JSON.stringify(change)) : localStorage.removeItem(item)));
  }

  pins(key) {
    const given = this.given.get(this.names.get(key));
    const change = this.changes.get(key);
    if (!change) return new Map(given);
    if (!given || JSON.stringify(given) === JSON.stringify(change.before)) return new Map(change.after);
    // This report was given other pins than the one in which the change was made. They are newer than a saved change.
    const [pins, before, after] = [given, change.before, change.after].map((pairs) => new Map(pairs));
    if (change.saved) return pins;
    for (const [line, target] of before) if (!after.has(line) && pins.get(line) === target) pins.delete(line);
    for (const [line, target] of after) if (before.get(line) !== target) setPin(pins, line, target);
    return pins;
  }

  edit(key, action) {
    const pins = this.pins(key);
    action(pins);
    this.store(key, { before: this.given.get(this.names.get(key)) ?? [], after: [...pins], saved: false });
    this.dispatchEvent(new Event("change"));
  }

  // [name, pins] of every corrected page, including given ones that are not in this report.
  all() {
    const pages = new Map([...this.given].map(([name, pairs]) => [name, new Map(pairs)]));
    for (const key of this.changes.keys()) pages.set(this.names.get(key), this.pins(key));
    return [...pages].filter(([, pins]) => pins.size).sort(([a], [b]) => (a < b ? -1 : 1));
  }

  get unsaved() {
    return [...this.changes.values()].some((change) => !change.saved);
  }

  save() {
    const pages = Object.fromEntries(this.all().map(([name, pins]) => [name, Object.fromEntries(pins)]));
    const file = new Blob([JSON.stringify({ ...this.header, pages }, null, 1), "\n"], { type: "application/json" });
    html("a", { href: URL.createObjectURL(file), download: "corrections.json" }).click();
    for (const [key, change] of this.changes) this.store(key, { ...change, after: [...this.pins(key)], saved: true });
    this.dispatchEvent(new Event("change"));
  }

  discard() {
    for (const key of [...this.changes.keys()]) this.store(key, null);
    this.dispatchEvent(new Event("change"));
  }
}
