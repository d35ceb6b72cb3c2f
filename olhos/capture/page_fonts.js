// A part of page.js: the fonts that are awaited, have failed or are in use.
() => {
  const unquoted = (family) => family.trim().replace(/^"|"$/g, "");

  return {
    fontsThatAre(status) {
      const families = [];
      document.fonts.forEach((font) => font.status === status && families.push(unquoted(font.family)));
      return families;
    },

    // The first family of each list that exists here: the width of a text in it does not depend on what follows it.
    firstFamilies(lists) {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      const width = (families) => ((context.font = `64px ${families}`), context.measureText("Wimlj 01").width);
      const exists = (family) => width(`${family}, monospace`) === width(`${family}, serif`);
      return lists.map((list) => unquoted(list.match(/"[^"]*"|[^,"\s][^,]*/g)?.find(exists) ?? "serif"));
    },
  };
}
