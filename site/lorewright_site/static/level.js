// Steps through the frames of a level that the engine recorded. It knows no rule of the game.
(() => {
  const { size, pictures, frames } = window.lorewrightRecording;
  const player = document.querySelector(".lw-replay");
  const part = (selector) => player.querySelector(selector);
  const slider = part("input");
  const playButton = part("[data-does=play]");
  const last = frames.length - 1;
  const PAUSE = 420;
  const WIDEST_CELL = 34;
  let timer = null;

  function shape(name, parent, attributes = {}) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const pair of Object.entries(attributes)) made.setAttribute(...pair);
    return parent.appendChild(made);
  }

  function text(name, words, className = "") {
    return Object.assign(document.createElement(name), { textContent: words, className });
  }

  const viewBox = `-0.5 -0.5 ${size[0] + 1} ${size[1] + 1}`;
  const board = shape("svg", part(".lw-board"), { viewBox, role: "img", "aria-label": "The board" });
  board.style.maxWidth = `${WIDEST_CELL * (size[0] + 1)}px`;
  const [rooms, heroes] = [shape("g", board), shape("g", board)];

  // Elements are kept from frame to frame, so that they glide to their places.
  function place(layer, items, draw) {
    while (layer.children.length > items.length) layer.lastChild.remove();
    items.forEach((item, index) => draw(layer.children[index] ?? shape("g", layer), item, index));
  }

  function drawRoom(group, [picture, x, y]) {
    group.innerHTML = pictures[picture];
    group.style.transform = `translate(${x}px, ${y}px)`;
  }

  function drawHero(frame, group, { at, mood, hp }, number) {
    group.setAttribute("class", `lw-hero lw-${mood}`);
    group.style.display = at ? "" : "none";
    if (!at) return;
    const [, x, y] = frame.rooms[at[0]];
    const sharing = frame.heroes.slice(0, number).filter((other) => `${other.at}` === `${at}`);
    const aside = 0.5 + 0.28 * sharing.length;
    group.style.transform = `translate(${x + at[1] + aside}px, ${y + at[2] + aside}px)`;
    group.replaceChildren();
    shape("circle", group, { r: 0.46 });
    shape("text", group, { y: 0.2 }).textContent = { dead: "✕", asleep: "z" }[mood] ?? number;
    if (mood !== "dead") shape("text", group, { y: -0.62, class: "lw-hp" }).textContent = `${hp} HP`;
  }

  function show(step) {
    slider.value = step;
    step = slider.valueAsNumber;
    const frame = frames[step];
    place(rooms, frame.rooms, drawRoom);
    place(heroes, frame.heroes, (...parts) => drawHero(frame, ...parts));
    const world = "hasMirrors" in player.dataset ? `World ${frame.world}, step` : "Step";
    part("output").textContent = `${world} ${step} of ${last}`;
    part(".lw-said").replaceChildren(...frame.said.map((line) => text("p", line)));
    part(".lw-standing").replaceChildren(
      ...frame.heroes.map((hero) => text("li", hero.words, hero.mood === "dead" ? "lw-faint" : "")),
      ...frame.spells.map(([name, isSpent]) =>
        text("li", `${name}: ${isSpent ? "cast" : "in hand"}`, isSpent ? "lw-faint" : ""),
      ),
    );
    part("[data-does=back]").setAttribute("aria-disabled", step === 0);
    part("[data-does=next]").setAttribute("aria-disabled", step === last);
    if (step === last) stop();
  }

  function stop() {
    clearInterval(timer);
    timer = null;
    playButton.textContent = "Play";
  }

  function move(by) {
    stop();
    show(slider.valueAsNumber + by);
  }

  playButton.onclick = () => {
    if (timer) return stop();
    if (slider.valueAsNumber === last) show(0);
    playButton.textContent = "Pause";
    timer = setInterval(() => show(slider.valueAsNumber + 1), PAUSE);
  };
  part("[data-does=back]").onclick = () => move(-1);
  part("[data-does=next]").onclick = () => move(1);
  slider.oninput = () => move(0);
  player.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== slider && !event.altKey && !event.metaKey) move(by);
  });
  show(0);
})();
