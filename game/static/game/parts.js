// Quicker ways to fill in a question that has several parts, and to close an enlarged picture. Its lists and boxes work
// without them.
"use strict";

(() => {
  const listsIn = (form) => [...form.querySelectorAll("select[data-part]")];
  const offers = (list, chip) => [...list.options].some((each) => each.value === chip.dataset.chip);

  // They are made here because every button in a menu's markup is a choice.
  function makeChips() {
    for (const item of document.querySelectorAll("form .bank > [data-option]:not(.has-chip)")) {
      if (!listsIn(item.closest("form")).length) continue;
      const chip = Object.assign(document.createElement("button"), { type: "button", draggable: true });
      chip.dataset.chip = item.dataset.option;
      chip.append(...item.childNodes);
      item.append(chip);
      item.classList.add("has-chip");
    }
    for (const form of document.querySelectorAll("form.question")) showPicked(form);
  }

  // Of two chips that are alike, only as many are dimmed as have been used. A pick that its list cuts short, or
  // shows as LaTeX, is drawn whole under it.
  function showPicked(form) {
    const picked = listsIn(form).map((list) => list.value);
    const chips = [...form.querySelectorAll("[data-chip]")];
    for (const chip of chips) {
      const at = picked.indexOf(chip.dataset.chip);
      chip.classList.toggle("used", at >= 0);
      if (at >= 0) picked.splice(at, 1);
    }
    for (const list of form.querySelectorAll(".parts select")) {
      list.parentElement.querySelector(".whole")?.remove();
      const chip = chips.find((each) => each.dataset.chip === list.value);
      if (!chip || !(list.selectedOptions[0].text.includes("\\") || chip.offsetWidth > list.offsetWidth)) continue;
      const whole = Object.assign(document.createElement("span"), { className: "whole own-words", dir: "auto" });
      whole.setAttribute("aria-hidden", "true");
      whole.append(...chip.cloneNode(true).childNodes);
      list.after(whole);
    }
  }

  function put(chip, list) {
    const form = chip.form;
    if (form.dataset.kind === "order" && chip.classList.contains("used")) takeBack(chip);
    list.value = chip.dataset.chip;
    showPicked(form);
  }

  function takeBack(chip) {
    const holder = listsIn(chip.form).reverse().find((list) => list.value === chip.dataset.chip);
    if (holder) holder.value = "";
  }

  // A tap fills the first empty list. In an order, or when all are full, a second tap takes the word back.
  document.addEventListener("click", (event) => {
    const chip = event.target.closest("[data-chip]");
    if (!chip) return;
    const empty = listsIn(chip.form).find((list) => !list.value && offers(list, chip));
    const isSpent = chip.classList.contains("used") && (chip.form.dataset.kind === "order" || !empty);
    if (isSpent) takeBack(chip);
    else if (empty) put(chip, empty);
    showPicked(chip.form);
  });

  let dragged = null;
  const listUnder = ({ target }) => dragged && (target.closest("select[data-part]") ?? target.closest(".parts > li")?.querySelector("select"));
  document.addEventListener("dragstart", (event) => {
    dragged = event.target.closest?.("[data-chip]");
    if (dragged) event.dataTransfer.setData("text/plain", dragged.dataset.chip);
  });
  document.addEventListener("dragend", () => { dragged = null; });
  document.addEventListener("dragover", (event) => listUnder(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    const list = listUnder(event);
    if (!list || !offers(list, dragged)) return;
    event.preventDefault();
    put(dragged, list);
  });

  document.addEventListener("change", (event) => event.target.matches("select[data-part]") && showPicked(event.target.form));

  document.addEventListener("keydown", (event) => {
    const enlarged = document.querySelector(".enlarge[open]");
    if (enlarged) {
      if (event.key === "Escape") {
        enlarged.open = false;
        enlarged.querySelector("summary").focus();
      }
      return event.stopPropagation(); // or a key would answer the question underneath
    }
    // Enter goes on to the next empty part, and answers only when there is none.
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input[data-part]")) return;
    const next = [...event.target.form.querySelectorAll("[data-part]")].find((part) => !part.value.trim() && part !== event.target);
    if (!next) return;
    event.preventDefault();
    next.focus();
  }, { capture: true });

  makeChips();
  document.addEventListener("htmx:afterSwap", makeChips);
})();
