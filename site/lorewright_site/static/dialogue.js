// Steps through the states of a dialogue that the engine recorded. It knows no rule of the game.
(() => {
  const { cast, onStage, told, starts, states, pages } = window.lorewrightRecording;
  const player = document.querySelector(".lw-dialogue");
  const part = (selector) => player.querySelector(selector);
  const chooser = part("select");
  const MOST_ON_STAGE = 5;
  const ENDINGS = { ended: "The dialogue has ended.", stuck: "The dialogue is stuck." };
  let moves = [];

  function element(name, className, ...children) {
    const made = Object.assign(document.createElement(name), { className });
    made.append(...children);
    return made;
  }

  function button(label, className, action) {
    return Object.assign(element("button", className, label), { type: "button", onclick: action });
  }

  function showCast(lines, speaking) {
    const spoken = lines.map((line) => line.speaker).filter((speaker) => speaker !== null);
    // Of a large cast, those who spoke last, in the order in which they came on.
    const present = [...new Set([...spoken.reverse(), ...onStage])].slice(0, MOST_ON_STAGE);
    present.sort((a, b) => a - b);
    const faces = present.map((number) => {
      const { name, portrait } = cast[number];
      const face = portrait
        ? Object.assign(document.createElement("img"), { src: portrait, alt: "" })
        : element("span", "lw-initial", [...name][0]);
      const shown = element("div", "lw-speaker", face, element("span", "lw-name", name));
      if (number === speaking) shown.setAttribute("aria-current", "true");
      return shown;
    });
    part(".lw-cast").replaceChildren(...faces);
  }

  function speech(said) {
    if ("aside" in said) return element("span", "lw-aside", said.aside);
    if (said.speaker === null) return element("p", cast.length ? "lw-narration" : "", said.text);
    return element("p", "", element("b", "", cast[said.speaker].name), said.text);
  }

  function remarks(state) {
    if (state.ending) return [ENDINGS[state.ending]];
    if (state.ways) return state.question ? [`The game decides. Does it hold? ${state.question}`] : [];
    const page = pages.find(([id]) => id === state.dialogue);
    const stop = "The recording stops here, at its cap, though the dialogue goes on. ";
    if (!page) return [stop, "The script below has the rest."];
    return [stop, Object.assign(element("a", "", `Play ${page[1]} from its start.`), { href: page[2] })];
  }

  function ways(state) {
    if (state.ending) return [button("Play again", "lw-button", restart)];
    return (state.ways ?? []).map(({ label, move }) => {
      const style = label === null ? "lw-button lw-main" : "lw-choice";
      return button(label ?? "Continue", style, () => show([...moves, move]));
    });
  }

  function show(taken) {
    const hadFocus = part(".lw-ways").contains(document.activeElement);
    moves = taken;
    const state = states[moves.at(-1).to];
    const now = moves.at(-1).told.map((number) => told[number]);
    const lines = moves.flatMap((move) => move.told.map((n) => told[n])).filter((said) => "text" in said);
    // A choice that has no line of its own answers the last one.
    if (!state.ending && lines.length && !now.some((said) => "text" in said)) now.unshift(lines.at(-1));
    showCast(lines, state.ending ? null : lines.at(-1)?.speaker);
    const remark = remarks(state);
    const after = remark.length ? [element("p", "lw-remark", ...remark)] : [];
    part(".lw-speech").replaceChildren(...now.map(speech), ...after);
    part(".lw-ways").replaceChildren(...ways(state));
    part("[data-does=back]").setAttribute("aria-disabled", moves.length < 2);
    if (hadFocus) part(".lw-ways button, [data-does=back]").focus({ preventScroll: true });
  }

  function restart() {
    show([starts[chooser?.selectedIndex ?? 0].move]);
  }

  part("[data-does=back]").onclick = () => moves.length > 1 && show(moves.slice(0, -1));
  part("[data-does=restart]").onclick = restart;
  chooser?.addEventListener("change", restart);
  restart();
})();
