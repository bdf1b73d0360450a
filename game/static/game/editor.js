// Writing questions from the keyboard: type, Enter, type, Enter. Without this, the buttons do the same.
// It also shows only the help and the boxes that the chosen kind needs.
"use strict";

const editor = document.querySelector("form[data-editor]");

function hasEndedWithAnEmptyLine(box) {
  return box.selectionStart === box.value.length && /(^|\n)$/.test(box.value);
}

if (editor) {
  const { kind, text, right, wrong, explanation } = editor.elements;
  const chosen = () => editor.querySelector(`[data-help-for="${kind.value}"]`);
  const uses = (box) => !chosen() || chosen().dataset.boxes.split(" ").includes(box.name);

  const showKind = () => {
    const help = editor.querySelector(".kind-help");
    Object.assign(help, { hidden: false, textContent: chosen()?.textContent ?? help.dataset.usualHelp });
    // A stored question's kind is worked out again when it gains wrong answers, so that box stays.
    const isNeeded = (box) => uses(box) || box.value.trim() || !chosen().hasAttribute("data-has-parts");
    for (const box of [right, wrong]) box.closest(".field").hidden = !isNeeded(box);
  };

  editor.querySelector("[data-keys]").hidden = false;
  editor.querySelector("[data-kinds]").hidden = true;
  kind.addEventListener("change", showKind);
  showKind();

  editor.addEventListener("keydown", (event) => {
    const box = event.target;
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    const isAList = box === wrong || (box === right && chosen()?.hasAttribute("data-has-parts"));
    const saves = isAList ? hasEndedWithAnEmptyLine(box) : box === right || box === explanation;
    if (box !== text && !saves) return;
    event.preventDefault();
    if (saves) editor.querySelector("button.primary").click();
    else (uses(right) ? right : wrong).focus();
  });
}
