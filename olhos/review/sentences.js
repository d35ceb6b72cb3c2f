// Unread sentences in a review. Each is a screen whose entries are proposals, and none of them is ticked to begin with.

const isSentence = (item) => item?.job === "unread";
const sentences = run.screens.filter(isSentence);
LISTS.Changes.push(...sentences);

for (const entry of KEYS.filter(([[key]]) => /^\d$/.test(key))) {
  const [[key], , setsView] = entry;
  entry[1] += `, or tick proposal ${key}`;
  entry[2] = () => (isSentence(index.current) ? $("details").querySelectorAll(".choice input")[key - 1]?.click() : setsView());
}

const choose = (item, proposals) => post("choose", { id: item.id, proposals });
const ticked = (item) => item.entries.flatMap((entry, at) => (entry.ticked ? [at + 1] : []));

function showChoices(item) {
  const isRead = item.state === "approved";
  for (const [at, row] of [...$("details").querySelectorAll(".rows > li")].entries()) {
    const box = element("input", { type: "checkbox", checked: Boolean(row.entry.ticked), disabled: isRead });
    box.onchange = () => (row.entry.ticked = box.checked);
    row.querySelector(".what").after(element("label.choice", {}, box, " It means this ", element("kbd", {}, String(at + 1))));
  }
  if (isRead) $("notes").before(element("p.notice", {}, `Stored as: ${item.reading}`));
  const [decision, label, key] = isRead ? ["pending", "Reopen"] : ["approved", "Store as its reading", "A"];
  const onclick = (event) => event.detail > 1 || decide(decision);
  const button = element(`button.${decision}`, { value: decision, onclick }, label, key && element("kbd", {}, key));
  fillChoices($("actions"), item.entries.length ? [button] : []);
}

function decideSentence(item, decision) {
  const proposals = decision === "approved" ? ticked(item) : [];
  if (decision === "rejected") return say("If no proposal is right, leave the sentence, and reword it in its test.", true);
  if (decision === item.state) return;
  if (decision === "approved" && !proposals.length) return say("Tick the proposals that say what it means.", true);
  busy = true;
  queue = queue.then(async () => {
    const answer = await choose(item, proposals);
    busy = false;
    if (!answer) return;
    if (proposals.length) decisions.push({ item });
    drawIndex(proposals.length && index.current === item ? nextWaiting(item) : index.current);
    drawProgress();
    say(proposals.length ? "The reading is stored." : "Reopened.");
  });
}
