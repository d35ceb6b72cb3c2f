"use strict";

const $ = (id) => document.getElementById(id);
const run = JSON.parse($("run").textContent);

/** An element such as "span.label". Strings become text nodes, so nothing from a checked page is read as markup. */
function element(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  return fill(node, ...children);
}

function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter(Boolean));
  return node;
}

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Text with a swatch before each colour that it names. */
function withSwatches(text) {
  const parts = text.split(/(?<![\w"])(#[0-9a-f]{6}|#[0-9a-f]{3})\b(?=[^"]*(?:"[^"]*"[^"]*)*$)/);
  const swatch = (colour) => element("span.colour", { style: `--colour: ${colour}` }, colour);
  return element("bdi", {}, parts.map((part, at) => (at % 2 ? swatch(part) : part)));
}

/** A test's name, and the file that its id begins with; any other title is all name. */
function nameAndFile(title) {
  const [, file, name] = title.match(/^([^\s:]+\.\w+)::(.+)$/) ?? [title, "", title];
  return [name, file];
}

const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** One of several buttons, of which one is pressed. */
function choice(label, count, pressed, onclick) {
  const number = count === null ? null : element("span.count", {}, count.toLocaleString("en"));
  return element("button", { ariaPressed: String(pressed), onclick, value: label }, label, number && " ", number);
}

/** Draw a row of choices again, without taking the keyboard's place from it. */
function fillChoices(row, buttons) {
  const focused = row.contains(document.activeElement) ? document.activeElement.value : null;
  fill(row, buttons);
  [...row.querySelectorAll("button")].find((button) => button.value === focused)?.focus();
}

/** Scroll one pane, and not the page around it as scrollIntoView would. */
function reveal(node, pane, centred = false) {
  const [box, frame] = [node.getBoundingClientRect(), pane.getBoundingClientRect()];
  const way = (start, size, from, room) => {
    if (start >= from && start + size <= from + room) return 0;
    if (size >= room) return start - from;
    if (centred) return start - from - (room - size) / 2;
    return start < from ? start - from : start + size - from - room;
  };
  pane.scrollBy(
    way(box.left, box.width, frame.left, pane.clientWidth),
    way(box.top, box.height, frame.top, pane.clientHeight),
  );
}

const STATES = {
  failed: ["Failed", "✕"],
  pending: ["To review", ""],
  partly: ["Partly approved", "½"],
  rejected: ["Rejected", "✕"],
  stale: ["Stale", "!"],
  approved: ["Approved", "✓"],
  varies: ["Varies", "≈"],
  noted: ["Not failing", "–"],
  passed: ["Passed", "✓"],
};

const sign = (state) =>
  element(`span.sign.${state}`, { role: "img", ariaLabel: STATES[state][0], title: STATES[state][0] }, STATES[state][1]);
