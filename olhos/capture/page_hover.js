// A part of page.js: what is under the mouse, and how that would be styled without it. No event fires, and no frame
// is drawn in between. A style sheet of another origin cannot be read, so its hover rules stay on.
({ select }) => {
  const MOST_ELEMENTS = 300;

  function* hoverRules(holder) {
    let rules = [];
    try {
      rules = (holder.styleSheet ?? holder).cssRules ?? [];
    } catch {}
    for (const rule of rules) {
      if (rule.selectorText?.includes(":hover")) yield rule;
      yield* hoverRules(rule);
    }
  }

  function applies({ selectorText, style }, among) {
    if (style.display || style.animationName) return false; // without it, an animation would begin again
    try {
      return selectorText.includes("&") || among.some((root) => root.querySelector(selectorText));
    } catch {
      return true;
    }
  }

  return {
    // The elements under the mouse; those that it restyles; and for each of those, its resting values as JSON.
    underTheMouse(names, among) {
      const pointed = select(":hover:not(:root)", among); // alone, it picks only links in quirks mode
      const sheets = pointed.length && names.length ? among.flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]) : [];
      const rules = [...new Set(sheets)].flatMap((sheet) => [...hoverRules(sheet)]).filter((one) => applies(one, among));
      const outermost = pointed.find((element) => element.querySelectorAll("*").length < MOST_ELEMENTS);
      if (!rules.length || !outermost) return [pointed, [], []];
      const near = [...new Set([outermost, ...outermost.querySelectorAll("*"), ...pointed])];
      const read = () =>
        near.map((element) => {
          const style = getComputedStyle(element);
          return JSON.stringify(Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)])));
        });
      const still = new CSSStyleSheet();
      still.replaceSync("*, ::before, ::after { transition-duration: 0s !important; transition-delay: 0s !important }");
      const selectors = rules.map((rule) => rule.selectorText);
      const hovered = read();
      for (const root of among) root.adoptedStyleSheets.push(still);
      // As specific as it was, and never true.
      for (const rule of rules) rule.selectorText = rule.selectorText.replace(/(?<!\\):hover/g, ":nth-child(0)");
      const resting = read();
      rules.forEach((rule, index) => (rule.selectorText = selectors[index]));
      read();
      for (const root of among) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((one) => one !== still);
      const isRestyled = (_, index) => hovered[index] !== resting[index];
      return [pointed, near.filter(isRestyled), resting.filter(isRestyled)];
    },
  };
}
