// Keeps links, forms and window.open in the one tab that is being looked at.
if (window === top) {
  const opensTab = (name) => !["_self", "_top", "_parent"].includes(name) && !window.frames[name];
  for (const [kind, selector] of [["click", "a[target], area[target]"], ["submit", "form[target]"]]) {
    addEventListener(kind, (event) => {
      const element = event.composedPath().find((node) => node.matches?.(selector));
      if (element && opensTab(element.getAttribute("target"))) element.setAttribute("target", "_self");
    }, true);
  }
  window.open = new Proxy(window.open, {
    apply: (original, self, [url, name, ...rest]) =>
      original.call(self, url, url && navigator.userActivation.isActive && opensTab(name) ? "_self" : name, ...rest),
  });
}
