// On a phone a list's rows become cards, in which each value needs its column's heading.
"use strict";

const headings = [...document.querySelectorAll("#result_list thead .text")].map((each) => each.textContent.trim());
for (const row of document.querySelectorAll("#result_list tbody tr")) {
  if (row.cells.length !== headings.length) continue;
  headings.forEach((heading, at) => { if (heading) row.cells[at].dataset.label = heading; });
}

// In a textarea Enter is a line break, so Ctrl+Enter presses the default button.
for (const tip of document.querySelectorAll("[data-ctrl-enter]")) {
  tip.hidden = false;
  tip.closest("form").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat) {
      event.preventDefault();
      tip.parentElement.querySelector(".default").click();
    }
  });
}
