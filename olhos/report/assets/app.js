const isAlone = run.screens.length < 2 && !run.served; // one check needs no index

// The keys, what they do, and the action.
const KEYS = [
  [["j", "ArrowDown"], "Next in the index", () => step(1)],
  [["k", "ArrowUp"], "Previous in the index", () => step(-1)],
  [["n", "ArrowRight"], "Next in the details", () => stepRow(1)],
  [["p", "ArrowLeft"], "Previous in the details", () => stepRow(-1)],
  [["g"], "List changes or screens", () => isAlone || setList(index.list === "Changes" ? "Screens" : "Changes")],
  ...Object.keys(VIEWS).map((view, at) => [[String(at + 1)], view, () => viewer.screen && setView(view)]),
  [["t"], "Flip between the two pictures", () => viewer.screen && flip()],
  [["b"], "Show or hide the boxes", () => $("show-boxes").click()],
  [["f"], "Full size", () => $("full-size").click()],
  [["/"], "Search", () => (showIndex(true), $("search").select(), $("search").focus())],
  [["?"], "These keys", () => $("keys").showModal()],
];
const ARROWS = { ArrowDown: "↓", ArrowUp: "↑", ArrowRight: "→", ArrowLeft: "←" };

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || $("keys").open) return;
  if (target.matches("#search, #kind")) {
    if (key === "Escape" || (key === "Enter" && target === $("search"))) leaveField(event);
    return;
  }
  if (key in ARROWS && target.matches(".sheet, #split")) return;
  const [, , action] = KEYS.find(([keys]) => keys.includes(key) || keys.includes(key.toLowerCase())) ?? [];
  if (!action) return;
  event.preventDefault();
  action(event);
}

/** Letters go to a field while it has the keyboard, so it hands the keyboard back when it is done. */
function leaveField(event) {
  event.preventDefault();
  event.target.blur();
  if (!index.current && event.key === "Escape") setList(index.list, LISTS[index.list][0]);
  index.current?.button.focus();
}

function say(text, isProblem = false) {
  clearTimeout(say.timer);
  fill($("message"), text).className = isProblem ? "problem" : "";
  if (!isProblem) say.timer = setTimeout(() => fill($("message")), 4000);
}

function start() {
  const term = (keys) => element("dt", {}, keys.map((key) => element("kbd", {}, ARROWS[key] ?? key[0].toUpperCase() + key.slice(1))));
  fill($("keys").querySelector("dl"), KEYS.flatMap(([keys, what]) => [term(keys), element("dd", {}, what)]));
  document.onkeydown = onKey;
  $("show-keys").onclick = () => $("keys").showModal();
  $("search").oninput = () => drawIndex();
  $("kind").onchange = (event) => {
    drawIndex();
    if (event.target.byPointer) leaveField(event);
  };
  $("kind").onpointerdown = $("kind").onkeydown = (event) => void (event.target.byPointer = event.type === "pointerdown");
  $("full-size").onchange = () => light(viewer.entry, true);
  $("message").onclick = () => fill($("message"));
  $("show-index").onclick = () => showIndex(!$("app").classList.contains("listing"));
  $("show-index").hidden = isAlone;
  $("app").hidden = false;
  $("app").classList.toggle("alone", isAlone);
  setList(!isAlone && LISTS.Changes.some((item) => !item.members || item.status === "fail") ? "Changes" : "Screens");
}
