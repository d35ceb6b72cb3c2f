// What makes the report's page a review. It runs after the report's scripts, and before start().

const screensById = new Map(run.screens.map((screen) => [screen.id, screen]));
const decisions = []; // the items that were decided on here, for undo to go back to
let queue = Promise.resolve(); // requests go one at a time, so that undo meets them in order
let busy = false;

KEYS.unshift(
  [["a"], "Approve", (event) => event.repeat || decide("approved")],
  [["r"], "Reject", (event) => event.repeat || decide("rejected")],
  [["u"], "Undo the last decision", undo],
);

const waiting = (items) => items.filter((item) => stateOf(item) === "pending");

function nextWaiting(item) {
  const at = index.shown.indexOf(item);
  return waiting([...index.shown.slice(at + 1), ...index.shown.slice(0, at)])[0] ?? item;
}

function drawProgress() {
  const failing = run.groups.filter((group) => group.status === "fail");
  const counts = tally(failing, stateOf);
  const part = (state) => element(`span.${state}`, { style: `width: ${(100 * (counts.get(state) ?? 0)) / failing.length}%` });
  fill($("progress"), failing.length ? ["approved", "rejected", "stale"].map(part) : []);
  const screens = tally(run.screens.filter((screen) => !isSentence(screen)), stateOf);
  const left = run.screens.filter((screen) => screen.entries.some((_, at) => stateOfEntry(screen, at) === "pending"));
  const outcome = [...screens].sort().map(([state, count]) => `${counted(count, "screen")} ${state}`);
  if (sentences.length) outcome.push(`${counted(sentences.length, "sentence")} read`);
  const open = [
    counts.has("pending") && `${counted(counts.get("pending"), "change")} to review on ${counted(left.length, "screen")}`,
    waiting(sentences).length && counted(waiting(sentences).length, "unread sentence"),
  ].filter(Boolean);
  const headline = open.join("; ") || (run.screens.length ? `All done: ${outcome.join(", ")}` : "Nothing to review");
  fill(document.querySelector("h1"), headline);
  document.title = `${headline} · olhos`;
  $("undo").disabled = !decisions.length;
}

index.onselect = (item) => {
  if (isSentence(item)) return showChoices(item);
  const state = stateOf(item);
  const button = (decision, label, key) =>
    element(`button.${decision}`, { value: decision, onclick: (event) => event.detail > 1 || decide(decision) }, label, key && element("kbd", {}, key));
  const buttons = [
    ["approved", "rejected"].includes(state) && button("pending", "Reopen"),
    state !== "rejected" && button("rejected", "Reject", "R"),
    state !== "approved" && button("approved", item.job === "audit" ? "Accept" : "Approve", "A"),
  ];
  fillChoices($("actions"), state === "stale" ? [] : buttons.filter(Boolean));
};

/** Post to the server, take in the screens that it changed, and give back its answer; or null, having said why. */
async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => null);
  if (!response?.ok) {
    say(response ? await response.text() : "The review has stopped: start `olhos review` again.", true);
    return null;
  }
  const answer = await response.json();
  answer.refused ??= [];
  answer.completed = answer.screens.filter(({ id, state }) => state === "approved" && screensById.get(id).state !== state);
  for (const progress of answer.screens) Object.assign(screensById.get(progress.id), progress);
  return answer;
}

function decide(decision) {
  const item = index.current;
  if (!item || busy) return; // a second press must not fall on the next item before it has been seen
  if (isSentence(item)) return decideSentence(item, decision);
  busy = true;
  queue = queue.then(async () => {
    const answer = await post("decide", { id: item.id, decision });
    busy = false;
    if (!answer) return;
    if (answer.undo !== null) decisions.push({ item, undo: answer.undo });
    const moveOn = index.current === item && decision !== "pending" && !answer.refused.length;
    drawIndex(moveOn ? nextWaiting(item) : index.current);
    drawProgress();
    const done = { approved: "Approved.", rejected: "Rejected.", pending: "Reopened." }[decision];
    const saved = answer.completed.length ? ` ${counted(answer.completed.length, "screen")} saved.` : "";
    say(answer.refused.join(" ") || done + saved, answer.refused.length > 0);
  });
}

function undo() {
  queue = queue.then(async () => {
    const last = decisions.at(-1);
    const answer = last && (await (isSentence(last.item) ? choose(last.item, []) : post("undo", { undo: last.undo })));
    if (!answer) return;
    decisions.pop();
    if (LISTS[index.list].includes(last.item)) drawIndex(last.item);
    if (index.current !== last.item) jumpTo(last.item);
    drawProgress();
    say(answer.refused.join(" ") || "Undone.", answer.refused.length > 0);
  });
}

$("undo").onclick = undo;
drawProgress();
