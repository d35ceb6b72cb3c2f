for (const check of document.querySelectorAll(".check")) {
  const view = check.querySelector(".window");
  const stage = check.querySelector(".stage");
  const slider = check.querySelector(".slider input");
  const entries = check.querySelector(".entries");

  if (slider) {
    const split = () => stage.style.setProperty("--split", `${slider.value}%`);
    const drag = (event) => {
      if (event.buttons !== 1) return;
      const { left, width } = stage.getBoundingClientRect();
      slider.value = (100 * (event.clientX - left)) / width;
      split();
    };
    slider.addEventListener("input", split);
    stage.addEventListener("pointerdown", drag);
    stage.addEventListener("pointermove", drag);
  }

  if (entries) {
    let lit = null;
    const light = (node) => {
      lit?.classList.remove("lit");
      lit = document.getElementById(node?.closest("li")?.dataset.boxes);
      lit?.classList.add("lit");
    };
    entries.addEventListener("pointerover", (event) => light(event.target));
    entries.addEventListener("pointerleave", () => light(entries.querySelector(":focus")));
    entries.addEventListener("focusout", () => light(null));
    entries.addEventListener("focusin", (event) => {
      light(event.target);
      if (!lit) return;
      // scrollIntoView would move the page too, and with it the entry that the reader is on.
      const [box, frame] = [lit.getBoundingClientRect(), view.getBoundingClientRect()];
      view.scrollBy(
        box.left - frame.left - Math.max(0, frame.width - box.width) / 2,
        box.top - frame.top - Math.max(0, frame.height - box.height) / 2,
      );
    });
  }
}
