// Writing questions from the keyboard: type, Enter, type, Enter. Without this, the buttons do the same.
"use strict";

const editor = document.querySelector("form[data-editor]");

function hasEndedWithAnEmptyLine(box) {
  return box.selectionStart === box.value.length && /(^|\n)$/.test(box.value);
}

if (editor) {
  const { text, right, wrong, explanation } = editor.elements;
  editor.querySelector("[data-keys]").hidden = false;
  editor.addEventListener("keydown", (event) => {
    const box = event.target;
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    const saves = box === right || box === explanation || (box === wrong && hasEndedWithAnEmptyLine(box));
    if (box !== text && !saves) return;
    event.preventDefault();
    if (saves) editor.requestSubmit();
    else right.focus();
  });
}
