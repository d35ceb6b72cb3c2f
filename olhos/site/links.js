// A page's links, shown or not: the address, the words, and whether a click would do anything but open it.
(() => {
  const ACTING = /^(data-)?(method|turbo-method|confirm|turbo-confirm|hx-(post|put|patch|delete|confirm))$/;
  const found = [];
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      if (element.contentDocument) roots.push(element.contentDocument);
      if (!element.matches("a[href], area[href]")) continue;
      const alt = element.querySelector("img[alt]")?.alt;
      const names = [element.textContent, element.ariaLabel, element.getAttribute("title"), alt];
      found.push({
        url: typeof element.href === "string" ? element.href : URL.parse(element.href.baseVal, element.baseURI)?.href,
        names: names.filter(Boolean).map((name) => name.trim().slice(0, 80)),
        downloads: element.hasAttribute("download"),
        acts: [...element.attributes].some(({ name, value }) => ACTING.test(name) && value.toLowerCase() !== "get"),
      });
    }
  }
  return found.filter(({ url }) => url?.startsWith("http"));
})();
