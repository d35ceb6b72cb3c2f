// What tells whether a page may have asked something before olhos came: if its scripts can, and what would make them.
() => {
  const asks = /\b(fetch|XMLHttpRequest|import|Worker)\b|<script[^>]*\ssrc=|<iframe/i;
  const loaded = performance.getEntriesByType("navigation")[0]?.loadEventEnd;
  return {
    canAsk: asks.test(document.documentElement?.outerHTML ?? "") || performance.getEntriesByType("resource").some(
      (entry) => /^(script|fetch|xmlhttprequest)$/.test(entry.initiatorType),
    ),
    sinceLoad: loaded ? (performance.now() - loaded) / 1000 : 0,
    afterInput: Boolean(navigator.userActivation?.isActive), // true for a few seconds after a click or a key
  };
}
