// Gives `setTimeout`, or a stand-in where scripts are disabled: no timer fires there, but a promise still settles.
(setTimeout) => {
  if (!matchMedia("(scripting: none)").matches) return setTimeout;
  return async (work, ms = 0) => {
    const until = performance.now() + ms;
    do await new Blob([" "]).text();
    while (performance.now() < until);
    work();
  };
}
