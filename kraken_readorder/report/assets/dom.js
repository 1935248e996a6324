"use strict";
// Elements are built from nodes and never from markup, so that transcriptions and file names stay text.

const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function button(label, action) {
  const element = html("button", {}, label);
  element.addEventListener("click", action);
  return element;
}

function complain(message) {
  byId("problem").textContent = message;
  byId("problem").hidden = !message;
}

const number = (value) => value.toLocaleString("en");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const percent = (share) => `${Math.floor(100 * share + 1e-6)}%`;

// Most letters decide. The browser's own rule, the first letter, fails on an Arabic line that opens with a siglum.
function directionOf(text, otherwise) {
  const letters = text.match(/\p{L}/gu) ?? [];
  if (!letters.length) return otherwise;
  const leftward = letters.filter((letter) => /[\u0590-\u08ff\ufb1d-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(letter));
  return 2 * leftward.length >= letters.length ? "rtl" : "ltr";
}
