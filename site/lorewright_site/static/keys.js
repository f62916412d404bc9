// The theme's menu, search and colour buttons are labels, which a keyboard cannot press.
(() => {
  const NAMES = { __drawer: "Menu", __search: "Search" };
  for (const label of document.querySelectorAll("label.md-header__button")) {
    label.tabIndex = 0;
    label.setAttribute("role", "button");
    label.setAttribute("aria-label", NAMES[label.htmlFor] ?? label.title);
    label.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      // The theme has a listener of its own on the colours' form, which would switch them back.
      event.stopPropagation();
      label.click();
      setTimeout(() => label.closest("form")?.querySelector("label:not([hidden])")?.focus());
    });
  }
  document.querySelectorAll(".md-header__option input").forEach((input) => (input.tabIndex = -1));
})();
