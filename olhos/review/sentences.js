// Unread sentences in a review. Each is a screen whose entries are proposals, and none of them is ticked to begin with.

const isSentence = (item) => item?.job === "unread";
LISTS.Changes.push(...run.screens.filter(isSentence));

for (const entry of KEYS.filter(([[key]]) => /^\d$/.test(key))) {
  const [[key], , setsView] = entry;
  entry[1] += `, or tick proposal ${key}`;
  entry[2] = () => (isSentence(index.current) ? $("details").querySelectorAll(".choice input")[key - 1]?.click() : setsView());
}

const ticked = (item) => item.entries.flatMap((entry, at) => (entry.ticked ? [at + 1] : []));

function drawSentenceActions(item) {
  const isRead = item.state === "approved";
  for (const [at, row] of [...$("rows").children].entries()) {
    if (row.querySelector(".choice")) continue;
    const box = element("input", { type: "checkbox", checked: Boolean(row.entry.ticked), disabled: isRead });
    box.onchange = () => (row.entry.ticked = box.checked);
    row.querySelector(".what").after(element("label.choice", {}, box, " It means this ", element("kbd", {}, String(at + 1))));
  }
  if (isRead && !$("stored")) $("notes").before(element("p.notice", { id: "stored" }, `Stored as: ${item.reading}`));
  const button = isRead ? actionButton("pending", "Reopen") : actionButton("approved", "Store as its reading", "A");
  fillChoices($("actions"), item.entries.length && item.state !== "stale" ? [button] : []);
}

function decideSentence(item, decision) {
  if (!["approved", "pending"].includes(decision)) return say("If no proposal is right, leave the sentence, and reword it in its test.", true);
  const proposals = decision === "approved" ? ticked(item) : [];
  if (decision === item.state) return;
  if (decision === "approved" && !proposals.length) return say("Tick the proposals that say what it means.", true);
  const choose = (seen, proposals) => post("choose", { id: item.id, seen, proposals });
  request(async () => {
    const answer = await choose(item.reading, proposals);
    if (!answer) return;
    const [{ reading }, isStored] = [item, proposals.length > 0 && !answer.refused.length];
    if (isStored) remember(item, () => choose(reading, []));
    moveOn(item, null, isStored);
    report(answer, proposals.length ? "The reading is stored." : "Reopened.");
  });
}
