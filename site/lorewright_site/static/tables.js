// Sorts and filters tables. One that is spread over pages loads all of its rows when first asked.
(() => {
  const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

  function compare(first, second) {
    const difference = Number(first) - Number(second);
    return Number.isNaN(difference) ? collator.compare(first, second) : difference;
  }

  function loadRows(address) {
    return new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: address });
      script.onerror = reject;
      script.onload = () => {
        const template = document.createElement("template");
        template.innerHTML = window.lorewrightRows.join("");
        resolve([...template.content.children]);
      };
      document.head.append(script);
    });
  }

  function enliven(listing) {
    const body = listing.querySelector("tbody");
    const heads = [...listing.querySelectorAll("thead th")];
    const chips = [...listing.querySelectorAll(".lw-chip")];
    const box = listing.querySelector(".lw-filter");
    const pageSize = Number(listing.dataset.most);
    const more = Object.assign(document.createElement("button"), { className: "lw-button" });
    Object.assign(more, { textContent: "Show more", hidden: true, onclick: () => show(most + pageSize) });
    listing.append(more);
    let [allRows, group, column, direction, most] = [null, "", -1, 1, pageSize];

    function sorted(rows) {
      if (column < 0) return rows;
      const keyed = rows.map((row) => [row.cells[column].textContent.trim(), row]);
      // Empty cells go last, whichever way it is sorted.
      keyed.sort(([a], [b]) => (a && b ? direction * compare(a, b) : !a - !b));
      return keyed.map(([, row]) => row);
    }

    async function show(count = pageSize) {
      most = count;
      allRows ??= listing.dataset.allRows ? loadRows(listing.dataset.allRows) : [...body.rows];
      const rows = await allRows;
      const words = (box?.value ?? "").toLowerCase().split(/\s+/);
      const kept = rows.filter(
        (row) =>
          (!group || row.dataset.group === group) &&
          words.every((word) => row.textContent.toLowerCase().includes(word)),
      );
      body.replaceChildren(...sorted(kept).slice(0, most));
      more.hidden = kept.length <= most;
      listing.querySelector(".lw-pager")?.remove();
      const status = listing.querySelector("[role=status]");
      if (status) status.textContent = `${kept.length} of ${rows.length}`;
    }

    heads.forEach((head, index) => {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      button.append(...head.childNodes);
      head.append(button);
      button.onclick = () => {
        [column, direction] = [index, column === index ? -direction : 1];
        heads.forEach((each) => each.removeAttribute("aria-sort"));
        head.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
        show();
      };
    });
    for (const chip of chips) {
      chip.onclick = () => {
        group = chip.dataset.group;
        chips.forEach((each) => each.setAttribute("aria-pressed", each === chip));
        show();
      };
    }
    box?.addEventListener("input", () => show());
    box?.form.addEventListener("submit", (event) => event.preventDefault());
  }

  document.querySelectorAll(".lw-listing").forEach(enliven);
})();
