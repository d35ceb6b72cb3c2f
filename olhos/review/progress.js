// The review's talk with its server, which alone knows how things stand. These scripts run after the report's.

const MOST_REFUSALS = 3;
const REPLACED = "A later run has taken the place of this.";

/** Post a decision, and take in how all things stand. Gives the answer; or null, having said why there is none. */
async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => null);
  if (!response?.ok) {
    say(response ? await response.text() : "The review has stopped: start `olhos review` again.", true);
    return null;
  }
  const answer = await response.json();
  const known = new Map(answer.screens.map((progress) => [progress.id, progress]));
  let isOutdated = answer.screens.length !== run.screens.length;
  for (const screen of run.screens) {
    isOutdated ||= !known.has(screen.id);
    const replaced = { state: "stale", states: screen.entries.map(() => "stale"), notes: [REPLACED] };
    Object.assign(screen, known.get(screen.id) ?? replaced);
  }
  const reload = element("button", { onclick: () => location.reload() }, "Reload");
  const outdated = isOutdated && element("p", {}, "A later run has changed what is pending.", reload);
  fill($("problems"), outdated, answer.problems.map((problem) => element("p", {}, problem)));
  fill(document.querySelector("h1"), answer.headline);
  document.title = `${answer.headline} · olhos`;
  drawProgress();
  return answer;
}

/** Say that it is done, unless any of it was refused. */
function report({ refused }, done) {
  const more = refused.length - MOST_REFUSALS;
  if (!refused.length) return say(done);
  say([...refused.slice(0, MOST_REFUSALS), more > 0 ? `And ${more} more.` : ""].join(" ").trim(), true);
}

function drawProgress() {
  const failing = run.groups.filter((group) => group.status === "fail");
  const counts = tally(failing, stateOf);
  const part = (state) => element(`span.${state}`, { style: `width: ${(100 * (counts.get(state) ?? 0)) / failing.length}%` });
  fill($("progress"), failing.length ? ["approved", "varies", "partly", "rejected"].map(part) : []);
}

drawProgress();
