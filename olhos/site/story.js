// Runs in a story's frame, and tells how far Storybook has come.
(() => {
  const shows = (what) => document.body?.classList.contains(`sb-show-${what}`);
  if (shows("errordisplay")) return { error: document.getElementById("error-message")?.textContent ?? "" };
  if (shows("nopreview")) return { error: "No Preview" };
  const render = window.__STORYBOOK_PREVIEW__?.currentRender;
  if (render) return { done: ["completed", "finished", "errored", "aborted"].includes(render.phase) };
  const isPreparing = window.__STORYBOOK_PREVIEW__ || document.querySelector(".sb-preparing-story");
  return { done: Boolean(shows("main") || !isPreparing) };
})();
