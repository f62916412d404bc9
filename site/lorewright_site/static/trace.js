// Lights the lines of a box of the traceability graph, and the boxes at their other ends.
for (const graph of document.querySelectorAll(".lw-trace")) {
  const light = (key) => {
    const keys = new Set([key]);
    for (const line of graph.querySelectorAll("[data-ends]")) {
      const ends = line.dataset.ends.split(" ");
      if (line.classList.toggle("lw-lit", ends.includes(key))) ends.forEach((end) => keys.add(end));
    }
    for (const box of graph.querySelectorAll("[data-key]")) {
      box.classList.toggle("lw-lit", keys.has(box.dataset.key));
    }
  };
  for (const name of ["pointerover", "focusin"]) {
    graph.addEventListener(name, (event) => light(event.target.closest("[data-key]")?.dataset.key));
  }
  for (const name of ["pointerleave", "focusout"]) graph.addEventListener(name, () => light());
}
