// A part of page.js: the elements that are masked.
({ select, isShown, override, visibleBoxes }) => {
  const GREY = "rgb(128, 128, 128)";
  const LARGE = 0.25; // of the window
  const PICTURES = "img, video, canvas, iframe, embed, object, svg";
  let masked = [];

  function isLifted(element) {
    return ["modal", "popover-open"].some((state) => CSS.supports(`selector(:${state})`) && element.matches(`:${state}`));
  }

  const childrenOf = (element) => [...(element.shadowRoot?.children ?? []), ...element.children];

  // A sheet that is laid over the page only to place its children, as the holder of toasts is.
  function isClearSheet(element) {
    const style = getComputedStyle(element);
    const { width, height } = element.getBoundingClientRect();
    const written = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
    return (
      /fixed|absolute/.test(style.position) &&
      width * height >= LARGE * innerWidth * innerHeight &&
      style.backgroundColor === "rgba(0, 0, 0, 0)" &&
      style.backgroundImage === "none" &&
      !element.matches(`${PICTURES}, input, textarea, select`) &&
      !element.localName.includes("-") &&
      !element.shadowRoot &&
      ![...element.childNodes].some(written) &&
      ["::before", "::after"].every((part) => getComputedStyle(element, part).content === "none")
    );
  }

  // The elements that paint for this one.
  function painters(element) {
    if (!element.checkVisibility({ opacityProperty: true })) return [];
    const paints = getComputedStyle(element).visibility === "visible" && !isClearSheet(element);
    return paints ? [element] : childrenOf(element).flatMap(painters);
  }

  // An outline that is turned inwards covers an element without moving it in the order of painting. It leaves a line
  // across an odd height, so pictures are taken out as well.
  function paintOver(element) {
    const { width, height } = element.getBoundingClientRect();
    const depth = Math.floor(Math.min(element.offsetWidth ?? width, element.offsetHeight ?? height) / 2);
    const outline = { outlineStyle: "solid", outlineColor: GREY, outlineWidth: `${depth}px`, outlineOffset: `${-depth}px` };
    const picture = element.matches("img, video, canvas") ? { objectPosition: "-100000px 0" } : {};
    override(element, { ...outline, ...picture, backgroundImage: "none" });
    const { outlineStyle, outlineColor, outlineOffset } = getComputedStyle(element);
    return outlineStyle === "solid" && outlineColor === GREY && parseFloat(outlineOffset) <= 1 - depth; // no !important won
  }

  function grey(element) {
    const box = element.getBoundingClientRect();
    let greyed = paintOver(element);
    for (const pending = childrenOf(element); pending.length; ) {
      const inner = pending.pop();
      if (isLifted(inner)) continue;
      if (!inner.matches("svg")) for (const child of childrenOf(inner)) pending.push(child);
      const { position, transform, opacity, filter, zIndex } = getComputedStyle(inner);
      const layered = `${position} ${transform} ${opacity} ${filter} ${zIndex}` !== "static none 1 none auto";
      if (!(layered || inner.matches(PICTURES)) || !isShown(inner)) continue;
      const { left, top, right, bottom } = inner.getBoundingClientRect();
      if (left >= box.right || right <= box.left || top >= box.bottom || bottom <= box.top) continue;
      const inside = left >= box.left - 1 && right <= box.right + 1 && top >= box.top - 1 && bottom <= box.bottom + 1;
      greyed = (inside || getComputedStyle(element).overflow !== "visible") && paintOver(inner) && greyed;
    }
    return greyed;
  }

  return {
    // Draws the masked elements grey, and returns them, and those of them of which nothing can show through.
    conceal(selectors) {
      const found = selectors.flatMap((selector) => select(selector));
      masked = [...new Set(found.flatMap(painters))];
      return [masked, masked.filter(grey)];
    },

    // For each of them its box; for one that runs over several lines, theirs.
    async maskBoxes() {
      const boxes = await visibleBoxes(masked);
      return masked.map((element, index) => {
        const lines = [...element.getClientRects()];
        if (lines.length < 2 || element.querySelector("*")) return [boxes[index]];
        const [x, y, width, height] = boxes[index];
        return lines.map((line) => {
          const [left, top] = [Math.max(x, line.left + scrollX), Math.max(y, line.top + scrollY)];
          const [right, bottom] = [Math.min(x + width, line.right + scrollX), Math.min(y + height, line.bottom + scrollY)];
          return [left, top, Math.max(0, right - left), Math.max(0, bottom - top)];
        });
      });
    },
  };
}
