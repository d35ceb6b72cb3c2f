// What makes the report's page a review.

const PAUSE = 500; // ms after a decision in which no other is taken: the longest that a double click lasts
const DONE = { approved: "Approved", varies: "The reference now lets it vary", rejected: "Rejected", pending: "Reopened" };

const undoable = []; // for each decision that was made here, its item and the request that takes it back
let queue = Promise.resolve(); // requests go one at a time, so that undo meets them in order
let readyAt = 0;

const once = (action) => (event) => event.repeat || event.detail > 1 || action(event);
const deciding = (decision) => once((event) => decide(decision, event));

KEYS.unshift(
  [["a"], "Approve", deciding("approved")],
  [["r"], "Reject", deciding("rejected")],
  [["v"], "This varies: keep only its shape", deciding("varies")],
  [["u"], "Undo the last decision", once(undo)],
  [["Escape"], "Decide on all of the details, not on the one picked", () => index.current && select(index.current)],
);

/** The row that a decision is kept to, if the user has picked one of several. */
const narrowedTo = () => details.parts.length > 1 && details.picked;
const stateOfPart = ([screen, number]) => screen.states[number];

const hasShape = ([screen, number]) => screen.entries[number].shapes.length > 0;

/** What a decision would change. A decision on many leaves those that have had another, if there are more. */
function partsFor(decision) {
  const row = narrowedTo();
  const parts = (row ? [[row.screen, row.number]] : details.parts).filter((part) => stateOfPart(part) !== "stale");
  const kept = { approved: ["rejected", "varies"], varies: ["rejected", "approved"], rejected: ["approved", "varies"] }[decision] ?? [];
  const others = parts.filter((part) => !kept.includes(stateOfPart(part)));
  return (others.length ? others : parts).filter((part) => stateOfPart(part) !== decision && (decision !== "varies" || hasShape(part)));
}

function actionButton(decision, label, key) {
  return element(`button.${decision}`, { value: decision, onclick: deciding(decision) }, label, key && element("kbd", {}, key));
}

function drawActions() {
  const { item, parts } = details;
  if (isSentence(item)) return drawSentenceActions(item);
  const row = narrowedTo();
  const button = (decision, verb, key) => {
    const { length } = partsFor(decision);
    const extent = row ? "this one" : parts.length < 2 ? "" : `${length === parts.length ? "all " : ""}${length}`;
    return length && actionButton(decision, [verb, extent].filter(Boolean).join(decision === "varies" ? ": " : " "), key);
  };
  const noun = !item.members ? (item.job === "audit" ? "finding" : "change") : item.screens < parts.length ? "place" : "screen";
  const shown = $("rows").querySelector("[aria-current]") ?? rowAt(0);
  const only = noun === "screen" ? nameAndFile(shown.screen.title)[0] : `number ${shown.number + 1}`;
  const scope = [
    choice(`All ${counted(parts.length, noun)}`, null, !row, () => select(item)),
    choice(`Only ${only}`, null, Boolean(row), () => pickRow(shown)),
  ];
  const buttons = [
    parts.length > 1 && element("div.segments", { id: "scope", role: "group", ariaLabel: "Decide on" }, scope),
    button("pending", "Reopen"),
    button("rejected", "Reject", "R"),
    button("varies", "Varies", "V"),
    button("approved", item.job === "audit" ? "Accept" : "Approve", "A"),
  ];
  fillChoices($("actions"), buttons.filter(Boolean));
}

/** Run a request in its turn. Until a moment after it, what the page then shows cannot have been seen. */
function request(send) {
  readyAt = Infinity;
  $("actions").classList.add("resting");
  const failed = (error) => say(`${error.message}. Reload this page to see how things stand.`, true);
  const last = (queue = queue.then(send).catch(failed).then(() => {
    if (queue !== last) return;
    readyAt = performance.now() + PAUSE;
    setTimeout(() => queue === last && $("actions").classList.remove("resting"), PAUSE);
  }));
}

function decide(decision, event) {
  const item = index.current;
  if (!item || !$("subject").offsetParent || event.timeStamp < readyAt) return;
  if (!["rejected", "pending"].includes(decision) && $("window").querySelector(".loading, .lost")) {
    return say("Nothing was approved, as its picture is not showing.", true);
  }
  if (isSentence(item)) return decideSentence(item, decision);
  const [parts, row] = [partsFor(decision), narrowedTo()];
  if (!parts.length) return say(whyNot(decision, row ? stateOfPart([row.screen, row.number]) : stateOf(item)), true);
  const steps = {};
  for (const [{ id, states }, number] of parts) (steps[id] ??= { seen: states, wanted: [...states] }).wanted[number] = decision;
  request(async () => {
    const answer = await post("decide", { steps });
    if (!answer) return;
    const decided = new Set(answer.decided);
    const screens = run.screens.filter(({ id }) => decided.has(id));
    const back = screens.map(({ id, states }) => [id, { seen: states, wanted: steps[id].seen }]);
    if (back.length) remember(item, () => post("decide", { steps: Object.fromEntries(back) }));
    moveOn(item, row, decision !== "pending" && !answer.refused.length);
    report(answer, `${DONE[decision]}. ${decision === "approved" ? whatWasSaved(screens) : ""}`.trim());
  });
}

function whyNot(decision, state) {
  if (decision === "varies" && state !== "stale") {
    return `Nothing was changed: it ${state === "varies" ? "varies already" : "has no shape that could vary"}.`;
  }
  if (state === "partly") return "Nothing was changed: the rest has had another answer, or is stale. Pick it to decide on it.";
  return `Nothing was changed: it is ${state === "stale" ? state : `${state} already`}.`;
}

function whatWasSaved(screens) {
  const states = tally(screens.filter(({ job }) => job === "drift"), (screen) => (screen.gone ? "gone" : screen.state));
  const words = { approved: "saved", gone: "removed", pending: "not saved until the rest is approved", rejected: "not saved, for a rejection" };
  return [...states].map(([state, count]) => `${counted(count, "screen")} ${words[state] ?? state}.`).join(" ");
}

/** Draw the page again, and if `isDone` go to what waits next. A decision on one row is followed by one on a row. */
function moveOn(item, row, isDone) {
  if (index.current !== item) return drawIndex();
  const at = row ? [...$("rows").children].indexOf(row) : -1;
  const next = !row ? -1 : isDone ? nextAfter(at, details.parts, waits) : at;
  const waiting = nextAfter(index.shown.indexOf(item), index.shown, (other) => stateOf(other) === "pending");
  drawIndex(isDone && next < 0 ? (index.shown[waiting] ?? item) : item);
  if (row && index.current === item) pickAt(next < 0 ? at : next);
}

/** The index of the next that passes the test, going round; or -1. */
function nextAfter(at, things, test) {
  const later = things.findIndex((thing, number) => number > at && test(thing));
  return later < 0 ? things.slice(0, at).findIndex(test) : later;
}

function remember(item, takeBack) {
  undoable.push({ item, takeBack });
  $("undo").disabled = false;
}

function undo(event) {
  if (event.type === "click" && event.timeStamp < undo.clickedAt + PAUSE) return;
  if (event.type === "click") undo.clickedAt = event.timeStamp;
  request(async () => {
    if (!undoable.length) return say("Nothing was decided on this page. Reopen takes back an earlier decision.");
    const { item, takeBack } = undoable.at(-1);
    const answer = await takeBack();
    if (!answer) return;
    undoable.pop(); // even if it was refused, so that the ones before it can be reached
    $("undo").disabled = !undoable.length;
    drawIndex(item);
    if (index.current !== item) jumpTo(item);
    report(answer, "Undone.");
  });
}

index.onselect = details.onpick = drawActions;
$("undo").onclick = once(undo);
// A held Enter would click again and again.
$("actions").onkeydown = $("undo").onkeydown = (event) => void (event.repeat && event.key === "Enter" && event.preventDefault());
