const MOST_RANGES = 40;
const MOST_TICKS = 5;

/** The widths that a screen was swept over, which its view names. */
const sweptOver = (screen) => screen.view?.match(/.*\bwidths (\d+)-(\d+)/)?.slice(1).map(Number);

/** A line for each of these entries, with the widths that show it drawn along a ruler. A click picks its row. */
function ruler(parts) {
  const lines = parts.map(([screen, number], at) => ({ at, screen, number, entry: screen.entries[number] }));
  const swept = lines.filter(({ screen, entry }) => entry.widths.length && sweptOver(screen)).slice(0, MOST_RANGES);
  if (!swept.length) return null;
  const ends = swept.flatMap(({ screen }) => sweptOver(screen));
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const along = (width) => `${(100 * (width - low)) / (high + 1 - low)}%`;
  const said = ([from, to]) => (from === to ? `${from}` : `${from}–${to}`);

  const step = [1, 2, 5, 10, 20, 50, 100, 200, 250, 500, 1000, 2000].find((each) => (high - low) / each <= MOST_TICKS);
  const ticks = new Set([low]);
  for (let at = Math.ceil(low / step + 0.6) * step; at <= high - 0.6 * step; at += step) ticks.add(at);
  const tick = (width) => element("span", { style: `left: ${along(width)}` }, String(width));
  const bar = ([from, to]) => element("span", { style: `left: ${along(from)}; width: ${along(low + to + 1 - from)}` });

  const line = ({ at, number, entry }) => {
    const widths = `${entry.widths.map(said).join(", ")} px`;
    return element(
      `button.${entry.status}`,
      { title: entry.text, ariaLabel: `${entry.text}: ${widths}`, onclick: () => pickAt(at) },
      element("small", {}, `${number + 1} ${entry.label.split(",")[0]}`),
      element("span.ranges", {}, entry.widths.map(bar)),
      element("small", {}, widths),
    );
  };
  const scale = element("div.ticks", { ariaHidden: "true" }, [...ticks.add(high)].map(tick));
  return element("div.ruler", { role: "group", ariaLabel: "Widths" }, scale, swept.map(line));
}
