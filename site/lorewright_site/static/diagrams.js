// Draws Mermaid diagrams with the site's own copy of Mermaid, which only such pages load.
(() => {
  const figures = [...document.querySelectorAll(".lw-diagram")];
  if (!figures.length) return;
  const sources = figures.map((figure) => figure.textContent);
  // A drawing shrinks to fit the page, but no further than this: past it, it scrolls.
  const SMALLEST_SCALE = 0.72;
  let drawn = 0;

  // An author's diagram can name a picture or a font on another host. This keeps it from loading.
  if (figures.some((figure) => !figure.dataset.links)) {
    const policy = Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy" });
    policy.content = "img-src 'self' data:; font-src 'self' data:; style-src 'self' 'unsafe-inline'";
    document.head.append(policy);
  }

  function settings(isGenerated) {
    const isDark = document.body.dataset.mdColorScheme === "slate";
    const style = getComputedStyle(document.body);
    const colour = (name) => style.getPropertyValue(`--lw-${name}`).trim();
    const fixed = {
      securityLevel: "strict",
      startOnLoad: false,
      suppressErrorRendering: true,
      maxTextSize: 200000,
      dompurifyConfig: { ALLOWED_TAGS: ["br", "b", "i", "em", "strong", "p", "span", "div", "#text"] },
      themeCSS: "",
    };
    const common = { ...fixed, secure: ["secure", "maxEdges", ...Object.keys(fixed)], look: "classic" };
    // An author's may be of any sort, such as a pie, which needs the many colours of a whole theme.
    if (!isGenerated) return { ...common, theme: isDark ? "dark" : "default" };
    return {
      ...common,
      theme: "base",
      flowchart: { nodeSpacing: 22, rankSpacing: 34, padding: 9, wrappingWidth: 190 },
      themeVariables: {
        darkMode: isDark,
        fontFamily: style.fontFamily,
        fontSize: "14px",
        background: colour("panel"),
        primaryColor: colour("paper"),
        primaryTextColor: colour("ink"),
        primaryBorderColor: colour("faint"),
        lineColor: colour("faint"),
        edgeLabelBackground: colour("panel"),
      },
    };
  }

  function linkBoxes(svg, links) {
    for (const box of svg.querySelectorAll("g.node")) {
      const address = links[box.id.match(/flowchart-(n\d+)-/)?.[1]];
      if (!address) continue;
      const link = document.createElementNS(svg.namespaceURI, "a");
      link.setAttribute("href", address);
      box.replaceWith(link);
      link.append(box);
    }
  }

  async function draw(figure, source) {
    mermaid.initialize(settings("links" in figure.dataset));
    try {
      figure.innerHTML = (await mermaid.render(`lw-diagram-${drawn++}`, source)).svg;
    } catch (error) {
      const [why, text] = ["p", "pre"].map((name) => document.createElement(name));
      why.textContent = `This diagram could not be drawn: ${error.message}`;
      text.textContent = source;
      figure.replaceChildren(why, text);
      return;
    }
    const svg = figure.querySelector("svg");
    svg.style.minWidth = `${SMALLEST_SCALE * (svg.viewBox.baseVal?.width ?? 0)}px`;
    linkBoxes(svg, JSON.parse(figure.dataset.links ?? "{}"));
    figure.tabIndex = 0;
    const start = figure.dataset.links && svg.querySelector("g.node")?.getBoundingClientRect();
    if (start) figure.scrollLeft += start.x + start.width / 2 - figure.getBoundingClientRect().x - figure.clientWidth / 2;
  }

  async function drawAll() {
    for (const [index, figure] of figures.entries()) await draw(figure, sources[index]);
  }

  const script = document.createElement("script");
  script.src = new URL("mermaid.js", document.currentScript.src);
  script.onload = () => {
    let scheme = document.body.dataset.mdColorScheme;
    let work = drawAll();
    new MutationObserver(() => {
      if (scheme !== (scheme = document.body.dataset.mdColorScheme)) work = work.then(drawAll);
    }).observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
  };
  document.head.append(script);
})();
