"use strict";
// Building elements, and the commands behind keys and buttons. Strings only ever become text nodes.

const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child || child === 0) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const refill = (element, ...children) => (element.replaceChildren(), fill(element, {}, children));

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => `${Math.min(Math.round(100 * share), share < 1 ? 99 : 100)}%`;

const LEFTWARD_LETTER = /(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/gu;

// By most of the letters. The browser would go by the first, which may be a Latin siglum.
function directionOf(text, otherwise = "ltr") {
  const leftward = text.match(LEFTWARD_LETTER)?.length ?? 0;
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  return 2 * leftward === letters ? otherwise : 2 * leftward > letters ? "rtl" : "ltr";
}

function complain(message) {
  $("problem").hidden = !message;
  if (message) refill($("problem"), message[0].toUpperCase() + message.slice(1).replace(/\.?$/, "."));
}

const say = (message) => refill($("status"), message);

const KEY_NAMES = { " ": "Space", ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc", Delete: "Del" };
const keyCap = (key) => html("kbd", {}, KEY_NAMES[key] ?? (key.length > 1 ? key : key.toUpperCase()));

// A command has `keys`, `help` and `run`, and may have `enabled`. With a `bar` it gets a button there, whose `label`
// may be a function and which `pressed` may mark.
class Commands {
  all = [];

  constructor() {
    document.addEventListener("keydown", (event) => this.press(event));
    // Clicked buttons take no focus, so that Enter and Space keep their meaning.
    document.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  }

  add(topic, commands) {
    const groups = new Map();
    for (const command of commands) {
      this.all.push(Object.assign(command, { topic }));
      if (!command.bar) continue;
      if (!groups.has(command.bar)) {
        groups.set(command.bar, $(command.bar).appendChild(html("span", { class: "group", role: "group", "aria-label": topic })));
      }
      command.button = html("button", { id: command.id, title: command.help, click: (event) => command.run(event) });
      groups.get(command.bar).append(command.button);
    }
  }

  refresh() {
    for (const { button, label, keys, enabled, pressed } of this.all.filter((command) => command.button)) {
      button.disabled = enabled ? !enabled() : false;
      if (pressed) button.setAttribute("aria-pressed", Boolean(pressed()));
      const text = typeof label === "function" ? label() : label;
      if (button.firstChild?.data !== text) refill(button, text, keys.length > 0 && keyCap(keys[0]));
    }
  }

  press(event) {
    let key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.target.closest("input, select") || document.querySelector("dialog[open]")) return;
    if (event.target.closest("a, button") && ["Enter", " "].includes(key)) return;
    if ((event.ctrlKey || event.metaKey) && !event.altKey) {
      if (key !== "z" && key !== "y") return;
      if (event.shiftKey) key = "y";
    } else if (event.altKey && /^([a-z0-9]|Arrow.*)$/.test(key)) return;
    const command = this.all.find((each) => each.keys.includes(key) && (!each.enabled || each.enabled()));
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || command.repeats) command.run(event);
  }

  showHelp() {
    const topics = Map.groupBy(this.all.filter((command) => command.help && command.keys.length), (command) => command.topic);
    const lists = [...topics].map(([topic, commands]) =>
      html("section", {}, html("h3", {}, topic),
        html("dl", {}, commands.flatMap((command) => [html("dt", {}, command.keys.map(keyCap)), html("dd", {}, command.help)]))));
    refill($("help"), html("div", {}, lists), html("button", { click: () => $("help").close() }, "Close")).showModal();
  }
}

const commands = new Commands();
