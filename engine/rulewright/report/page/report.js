// A step is a caption, the edits that make its picture from the last one, and the edits for its holdings.
for (const replay of document.querySelectorAll(".replay")) {
  const part = (selector) => replay.querySelector(selector);
  const steps = JSON.parse(part("script").textContent);
  const slider = part("input");
  const edited = (text, [start, end, words]) => text.slice(0, start) + words + text.slice(end);
  const built = (column, last) => steps.slice(0, last + 1).flatMap((step) => step[column]).reduce(edited, "");
  const show = (wanted) => {
    slider.value = wanted;
    const at = slider.valueAsNumber;
    part(".board").innerHTML = built(1, at);
    part(".holdings").textContent = built(2, at);
    part("figcaption").textContent = steps[at][0];
  };
  const leaps = { ArrowLeft: -1, ArrowRight: 1, Home: -steps.length, End: steps.length };
  slider.addEventListener("input", () => show(slider.value));
  replay.addEventListener("click", ({ target }) => {
    if (target.dataset.key) show(slider.valueAsNumber + leaps[target.dataset.key]);
  });
  replay.addEventListener("keydown", (event) => {
    if (event.key in leaps && !event.altKey && !event.metaKey) {
      event.preventDefault();
      show(slider.valueAsNumber + leaps[event.key]);
    }
  });
}
for (const controls of document.querySelectorAll(".controls")) controls.hidden = false;

// Paper cannot unfold what the page has folded for length.
addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("#findings details, #rules details, .level")) folded.open = true;
});
