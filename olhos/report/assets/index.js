const LISTS = { Changes: [...run.groups], Screens: run.screens };

const index = { list: "Changes", state: null, shown: [], current: null, onselect: () => {} };

for (const group of run.groups) {
  for (const [at, number] of group.members) run.screens[at].entries[number].group = group;
  group.screens = new Set(group.members.map(([at]) => at)).size;
  // What was decided before the page was opened comes last.
  const isDecided = ([at, number]) => stateOfEntry(run.screens[at], number) !== "pending";
  group.members.sort((a, b) => isDecided(a) - isDecided(b));
}

function stateOfEntry(screen, number) {
  const state = screen.states?.[number] ?? "failed";
  return screen.entries[number].status === "note" && ["failed", "pending"].includes(state) ? "noted" : state;
}

function stateOf(item) {
  if (!item.members) return item.state ?? (item.ok ? "passed" : "failed");
  const states = new Set(item.members.map(([at, number]) => stateOfEntry(run.screens[at], number)));
  const hasAny = (...some) => some.some((state) => states.has(state));
  if (hasAny("approved", "varies") && hasAny("rejected", "stale")) states.add("partly");
  return Object.keys(STATES).find((state) => states.has(state));
}

const kindOf = (item) => (item.members ? item.label.split(",")[0] : item.job);
const badge = (state) => element(`span.badge.${state}`, {}, STATES[state][0]);

/** All that its details say, folded or not. */
function wordsOf(item) {
  const ofScreen = (screen) => [screen.title, screen.target, screen.view, screen.notes];
  const ofPart = ([screen, number]) => {
    const { label, text, details, rules, notation, shapes } = screen.entries[number];
    return [label, text, details, rules, notation, shapes, item.members && ofScreen(screen)];
  };
  const own = item.members ? item.text : [item.job, item.summary, ofScreen(item)];
  return (item.words ??= [item.id, own, partsOf(item).map(ofPart)].flat(Infinity).join(" ").toLowerCase());
}

function tally(items, key) {
  const counts = new Map();
  for (const item of items) counts.set(key(item), (counts.get(key(item)) ?? 0) + 1);
  return counts;
}

function setList(list, wanted) {
  Object.assign(index, { list, state: null });
  const names = Object.keys(LISTS);
  fillChoices($("tabs"), names.map((name) => choice(name, LISTS[name].length, name === list, () => setList(name))));
  const kinds = [...tally(LISTS[list], kindOf)].map(([kind, count]) => new Option(`${kind} (${count})`, kind));
  fill($("kind"), new Option("All kinds", ""), kinds);
  if (wanted) $("search").value = "";
  drawIndex(wanted);
}

const jumpTo = (item) => setList(item.members ? "Changes" : "Screens", item);

function drawIndex(wanted = index.current) {
  const terms = $("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const kind = $("kind").value;
  const found = LISTS[index.list].filter(
    (item) => (!kind || kindOf(item) === kind) && terms.every((term) => wordsOf(item).includes(term)),
  );
  const counts = tally(found, stateOf);
  const filter = (state, label, count) =>
    choice(label, count, index.state === state, () => ((index.state = state), drawIndex()));
  const kept = [index.state, ...(run.served ? ["pending", "rejected", "approved"] : [])]; // so the index stays put
  const states = Object.keys(STATES).filter((state) => counts.has(state) || kept.includes(state));
  fillChoices($("filters"), [
    filter(null, "All", found.length),
    ...states.map((state) => filter(state, STATES[state][0], counts.get(state) ?? 0)),
  ]);
  index.shown = found.filter((item) => !index.state || stateOf(item) === index.state);
  const [focused, { scrollTop }] = [$("index").contains(document.activeElement), $("index")];
  const lines = document.createDocumentFragment();
  for (const item of index.shown) lines.append(indexLine(item));
  $("index").replaceChildren(lines);
  $("index").scrollTop = scrollTop;
  select(index.shown.includes(wanted) ? wanted : (index.shown.find((item) => stateOf(item) === "pending") ?? index.shown[0]), focused);
}

function indexLine(item) {
  const state = stateOf(item);
  if (item.drawnAs !== state) {
    const [name, file] = nameAndFile((item.members ? run.screens[item.members[0][0]] : item).title);
    const [text, more] = item.members
      ? [withSwatches(item.text), dotted(kindOf(item), item.screens > 1 ? item.extent : dotted(name, item.members.length > 1 && counted(item.places, "place")))]
      : [element("bdi", {}, name), dotted(item.job, item.summary, file)];
    const lines = element("span.lines", {}, element("span.text", {}, text), element("span.more", {}, more));
    item.button = element("button", { tabIndex: -1, onclick: () => (showIndex(false), select(item)) }, sign(state), lines);
    Object.assign(item, { drawnAs: state, line: element("li", {}, item.button) });
  }
  return item.line;
}

function select(item, focus = $("index").contains(document.activeElement)) {
  if (index.current?.button) Object.assign(index.current.button, { ariaCurrent: null, tabIndex: -1 });
  index.current = item;
  for (const part of document.querySelectorAll("main > div")) part.hidden = !item;
  $("empty").hidden = Boolean(item);
  if (!item) {
    const none = run.screens.length ? "Nothing has changed." : "There is nothing to show.";
    return fill($("empty"), LISTS[index.list].length ? "Nothing matches the filters." : none);
  }
  Object.assign(item.button, { ariaCurrent: "true", tabIndex: 0 });
  if (focus) item.button.focus({ preventScroll: true });
  reveal(item.line, $("index"));
  fill($("show-index"), `☰ ${index.shown.indexOf(item) + 1} of ${index.shown.length.toLocaleString("en")}`);
  const [name, file] = nameAndFile(item.title ?? "");
  const facts = item.members ? dotted(item.label, item.extent) : dotted(item.job, file);
  const id = run.screens[0].id && item.job !== "unread" && element("code", { title: "Its id for olhos approve" }, item.id);
  fill(
    $("subject"),
    element("h2", {}, item.members ? withSwatches(item.text) : element("bdi", {}, name)),
    element("p.facts", {}, badge(stateOf(item)), element("span", {}, facts), id),
  );
  showDetails(item);
  scrollTo(0, 0);
  index.onselect(item);
}

/** On a narrow screen the index takes the place of the pictures. */
function showIndex(isShown) {
  $("app").classList.toggle("listing", isShown);
  $("show-index").setAttribute("aria-expanded", isShown);
}

function step(by) {
  const next = index.shown[index.shown.indexOf(index.current) + by];
  if (next) select(next);
}
