// The buttons under an answer box, which type a letter or a sign into it. They are made here, because they need
// this script, and because every button in a menu's markup is a choice.
"use strict";

function showKeypad() {
  for (const keypad of document.querySelectorAll("[data-keypad][hidden]")) {
    for (const sign of keypad.dataset.keypad) {
      const key = Object.assign(document.createElement("button"), { type: "button", textContent: sign, translate: false });
      key.dataset.insert = sign;
      keypad.append(key);
    }
    keypad.hidden = false;
  }
  for (const box of document.querySelectorAll("[data-inputmode]")) box.inputMode = box.dataset.inputmode;
}

showKeypad();
document.addEventListener("htmx:afterSwap", showKeypad, { capture: true }); // before the box is given the focus

let lastBox = null; // a text may have several gaps
document.addEventListener("focusin", ({ target }) => { if (target.matches("input:not([type])")) lastBox = target; });

// The box keeps the focus, or a phone would put its keyboard away.
document.addEventListener("mousedown", (event) => event.target.closest("[data-insert]") && event.preventDefault());

document.addEventListener("click", (event) => {
  const key = event.target.closest("[data-insert]");
  if (!key) return;
  const box = key.form.contains(lastBox) ? lastBox : key.form.querySelector("input:not([type])");
  box.setRangeText(key.dataset.insert, box.selectionStart, box.selectionEnd, "end");
  box.focus();
});
