// A part of resizing.js: the text as a reader may set it. No style sheet of the page can overrule this.
(roots) => {
  const SPACING = { line: 1.5, paragraph: 2, letter: 0.12, word: 0.16 }; // in em, from WCAG 1.4.12
  let noted = [];

  function set(element, lengths) {
    for (const [name, px] of Object.entries(lengths)) if (px) element.style.setProperty(name, `${px}px`, "important");
  }

  return {
    // First, since each change to an element changes what its descendants inherit.
    noteText() {
      const elements = roots().flatMap((root) => [...root.querySelectorAll("html, body, body *, :host *")]);
      noted = elements.filter((element) => element.style && !element.closest("svg")).map((element) => {
        const { fontSize, lineHeight, letterSpacing, wordSpacing, marginBottom } = getComputedStyle(element);
        const lengths = [fontSize, lineHeight, letterSpacing, wordSpacing, marginBottom];
        const [size, line, letter, word, below] = lengths.map((length) => parseFloat(length) || 0);
        return { element, inline: element.style.cssText, size, line, letter, word, below };
      });
    },

    enlargeText(times) {
      for (const { element, size, line } of noted) {
        set(element, { "font-size": size * times, "line-height": line * times });
      }
    },

    spaceText() {
      for (const { element, size, line, letter, word, below } of noted) {
        set(element, {
          "line-height": Math.max(line, SPACING.line * size),
          "letter-spacing": Math.max(letter, SPACING.letter * size),
          "word-spacing": Math.max(word, SPACING.word * size),
          "margin-bottom": element.localName === "p" && Math.max(below, SPACING.paragraph * size),
        });
      }
    },

    restoreText() {
      for (const { element, inline } of noted.splice(0)) {
        element.style.cssText = inline;
        if (!inline && element.hasAttribute("style")) element.removeAttribute("style");
      }
    },
  };
}
