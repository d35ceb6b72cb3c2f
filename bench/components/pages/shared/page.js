import "./layout.css";

export const TABLE_HEIGHT = 520;
export const sections = Object.entries(PAGE.sections);
export const slug = (text) => text.toLowerCase().replace(/\W+/g, "-");
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const namesOf = (items, flag) => items.filter((item) => item[flag]).map((item) => item.name);

let failed = false;
addEventListener("error", (event) => (failed ||= Boolean(event.error)));
addEventListener("unhandledrejection", () => (failed = true));

// Marks the page once its transitions have ended. A page that threw is never marked, so it is never scored.
export async function ready() {
  await pause(400);
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  if (!failed) document.body.dataset.ready = "";
}

// For libraries that are used as markup: each component is a function from its part to HTML.
export function write(components) {
  const drawn = (parts) => parts.map((part) => `<div>${components[part.component](part)}</div>`).join("");
  const columns = sections.map(([title, parts]) => `<section><h2>${title}</h2>${drawn(parts)}</section>`);
  document.getElementById("root").innerHTML =
    `<main><h1>${PAGE.title}</h1><div class="columns">${columns.join("")}</div></main>`;
}

export const each = (items, draw) => items.map(draw).join("");
export const flags = (named) => Object.keys(named).filter((name) => named[name]).join(" ");
