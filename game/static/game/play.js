// Keys, focus and announcements for the play area.
"use strict";

const play = document.getElementById("play");
const keys = document.getElementById("keys");
const KEYS_SETTING = "keys";

// Storage is refused in some locked-down school browsers, and then the switch just lasts for the page.
function remembered(action) {
  try { return action(localStorage); } catch { return null; }
}

keys.parentElement.hidden = false;
keys.checked = remembered((storage) => storage.getItem(KEYS_SETTING)) !== "off";
keys.addEventListener("change", () => remembered((storage) => storage.setItem(KEYS_SETTING, keys.checked ? "on" : "off")));

function controlFor(event) {
  const key = event.key.toLowerCase();
  const onControl = event.target.closest("a, button, input, summary");
  const battle = play.querySelector('[data-menu="battle"] button');
  if (battle && (key === " " || key === "enter" ? !onControl : key.length === 1)) return battle;
  if (key === " ") return null;
  const control = play.querySelector(`[data-key~="${CSS.escape(key)}"]`);
  return control ?? (key === "q" ? play.querySelector('.tabs [href$="/quit/"]') : null);
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select");
  // A held key would walk on into the next encounter.
  if (!keys.checked || !event.key || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = controlFor(event);
  if (!control) return;
  event.preventDefault();
  control.focus({ preventScroll: true });
  control.click();
});

// The answer to a click often arrives before the second half of a double click. Hammering one
// choice is fair play, but that second half must not trade again, or land on another menu.
let menuClicked = null;
play.addEventListener("click", (event) => {
  if (!event.target.closest("button")) return;
  if (event.detail <= 1) menuClicked = currentMenu();
  else if (event.target.closest(".ware") || currentMenu() !== menuClicked) event.preventDefault();
});

let menuBefore = null;
const currentMenu = () => play.querySelector("[data-menu]")?.dataset.menu;

play.addEventListener("htmx:beforeSwap", () => { menuBefore = currentMenu(); });

play.addEventListener("htmx:afterSwap", () => {
  // htmx keeps focus on a button that is still there. When it is gone, focus goes to the menu
  // as a whole, so that one Enter too many does not play something else.
  if (document.activeElement === document.body) {
    (play.querySelector("#the-end, #choices") ?? document.getElementById("main")).focus({ preventScroll: true });
  }
  if (currentMenu() !== menuBefore) scrollTo(0, 0);
  announce();
});

function announce() {
  const parts = [...play.querySelectorAll("[data-announce]")];
  const first = (part) => Number(part.matches("[data-first], [data-notice]"));
  const words = parts.sort((a, b) => first(b) - first(a)).map((part) => part.innerText);
  if (currentMenu() !== menuBefore) {
    const labels = [...play.querySelectorAll(".choices .label")].map((label) => label.textContent);
    if (labels.length) words.push(`Choices: ${labels.join(", ")}.`);
  }
  // A new element each time, because the same words twice running would not be read again.
  const line = document.createElement("p");
  line.textContent = words.join(" ");
  document.getElementById("announcer").replaceChildren(line);
}
