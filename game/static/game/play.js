// Keys, focus and announcements for the play area.
"use strict";

const play = document.getElementById("play");
const keys = document.getElementById("keys");
const KEYS_SETTING = "keys";
const SECOND_DIGIT_MS = 700;
const ECHO_MS = { choice: 1500, other: 600 };

// Storage is refused in some locked-down school browsers, and then the switch just lasts for the page.
function remembered(action) {
  try { return action(localStorage); } catch { return null; }
}

keys.closest(".switches").hidden = false;
keys.checked = remembered((storage) => storage.getItem(KEYS_SETTING)) !== "off";
keys.addEventListener("change", () => remembered((storage) => storage.setItem(KEYS_SETTING, keys.checked ? "on" : "off")));

// In a practice one question follows another, and each counts as a menu of its own.
function currentMenu() {
  const form = play.querySelector("[data-menu]");
  return form?.dataset.menu === "question" ? `question ${form.elements.turn.value}` : form?.dataset.menu;
}

function controlWith(key) {
  const control = play.querySelector(`[data-key~="${CSS.escape(key)}"]`);
  return control ?? (key === "q" ? play.querySelector('.tabs [href$="/quit/"]') : null);
}

// On a keyboard with no Latin letters, or with digits only under Shift, the key's physical position is used.
function keyOf(event) {
  const key = event.key.toLowerCase();
  if (/^[a-z0-9?]$/.test(key)) return key;
  const [, letter, digit] = /^Key([A-Z])$|^Digit(\d)$/.exec(event.code) ?? [];
  if (letter && /^[\p{L}\p{M}]+$/u.test(key) && !/^\p{Script=Latin}$/u.test(key)) return letter.toLowerCase();
  return digit && !event.shiftKey ? digit : key;
}

function press(control) {
  control?.focus({ preventScroll: true });
  control?.click();
}

let firstDigit = null; // a digit that may be the start of 10 or 11, and its timer

function controlFor(event) {
  let key = keyOf(event);
  if (firstDigit) {
    clearTimeout(firstDigit.timer);
    if (/^\d$/.test(key)) key = firstDigit.key + key;
    firstDigit = null;
  }
  const onControl = event.target.closest("a, audio, button, input, summary");
  const anyKey = play.querySelector("[data-any-key]");
  if (anyKey && (key === " " || key === "enter" ? !onControl : key.length === 1)) return anyKey;
  if (/^[1-9]$/.test(key) && controlWith(key + "0")) {
    const control = controlWith(key);
    firstDigit = { key, timer: setTimeout(() => { firstDigit = null; press(control); }, SECOND_DIGIT_MS) };
    return null;
  }
  return key === " " ? null : controlWith(key);
}

// An echo is a repeat of the key that opened a question or a set of offers. It is ignored while it keeps coming,
// because keys are reused: A is both Attack and an answer, and S is both a special move and South.
let lastKey = null;
let echo = null; // the key being ignored, and until when

function isEcho(event) {
  const key = keyOf(event);
  if (echo?.key !== key || performance.now() > echo.until) return false;
  echo.until = performance.now() + echo.wait;
  const choice = keys.checked && play.querySelector(`button[data-answer][data-key="${CSS.escape(key)}"]`);
  if (choice) {
    choice.focus({ preventScroll: true });
    play.querySelector(".echo").hidden = false;
  }
  return true;
}

function expectEcho() {
  const wait = play.querySelector("[data-answer]") ? ECHO_MS.choice : ECHO_MS.other;
  const isNew = play.querySelector(".question, .offers") && currentMenu() !== menuBefore;
  echo = isNew && lastKey ? { key: lastKey, wait, until: performance.now() + wait } : null;
}

document.addEventListener("pointerdown", () => { lastKey = null; });

document.addEventListener("keydown", (event) => {
  if (!event.key) return;
  if (isEcho(event)) return event.preventDefault();
  echo = null;
  lastKey = keyOf(event);
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select");
  // A held key would walk on into the next encounter.
  if (!keys.checked || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Shift") return; // it may come between two digits
  const control = controlFor(event);
  if (!control) return;
  event.preventDefault();
  press(control);
});

// site.js blocks the second click of a double click. Longer bursts of clicks on one choice are allowed, but are
// ignored once the menu has changed.
let menuClicked = null;
let tradesWaiting = []; // ids of queued buttons, since htmx drops a click while a request is in flight
play.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (event.detail <= 1) menuClicked = currentMenu();
  const isTrade = button.closest(".ware, .kit");
  if (currentMenu() !== menuClicked) {
    event.preventDefault();
  } else if (isTrade && play.querySelector(".htmx-request")) {
    event.preventDefault();
    tradesWaiting.push(button.id);
  }
});

play.addEventListener("htmx:afterSettle", () => {
  if (currentMenu() !== menuClicked || play.querySelector("[data-notice]")) tradesWaiting = [];
  const next = tradesWaiting.shift();
  if (next) setTimeout(() => document.getElementById(next)?.click());
});
for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  play.addEventListener(name, () => { tradesWaiting = []; });
}

let menuBefore = null;
let wasOnStage = false;
let wasAsking = false;
let before = null; // what the last turn showed that the next one keeps

const barsIn = (area) => [...area.querySelectorAll(".bar progress")].map((bar) => [`${bar.parentElement.classList[1]} ${bar.max}`, bar]);

function remember() {
  before = {
    pictures: new Map([...play.querySelectorAll(".set img")].map((each) => [each.src, each])),
    values: new Map(barsIn(play).map(([name, bar]) => [name, bar.value])),
    unfolded: [...play.querySelectorAll(".folded[open]")].map((each) => each.id),
    wasTyping: Boolean(document.activeElement.closest(".folded .typed")),
  };
}

function carryOver() {
  // A new <img> can be blank for a frame, even if its file is in the cache.
  for (const picture of play.querySelectorAll(".set img")) {
    const drawn = before.pictures.get(picture.src);
    if (drawn && !drawn.isConnected) picture.replaceWith(drawn);
  }
  for (const [name, bar] of barsIn(play)) {
    const { value } = bar;
    if ((before.values.get(name) ?? value) === value) continue;
    bar.value = before.values.get(name);
    bar.getBoundingClientRect(); // lays it out, so that it has somewhere to drain from
    bar.value = value;
  }
  for (const id of before.unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (before.wasTyping) document.getElementById("typed")?.focus({ preventScroll: true });
}

play.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.target !== play) return; // only a raid's figures have changed
  for (const greeting of document.querySelectorAll("main > .note")) greeting.remove(); // a phone needs the room
  remember();
  menuBefore = currentMenu();
  wasOnStage = Boolean(play.querySelector(".turn"));
  wasAsking = Boolean(play.querySelector(".question"));
});

play.addEventListener("htmx:afterSwap", (event) => {
  if (event.target !== play) return;
  carryOver();
  // htmx keeps focus on a button that is still there. When it is gone, focus goes to the menu
  // as a whole, so that one Enter too many does not play something else.
  const isOnAnOldAnswer = currentMenu() !== menuBefore && document.activeElement.matches(".answers button, .answers [type=checkbox]");
  if (document.activeElement === document.body || isOnAnOldAnswer) {
    (play.querySelector("#answer") ?? play.querySelector("#the-end, #choices") ?? document.getElementById("main")).focus({ preventScroll: true });
  }
  // From one menu of the game to the next, the page moves only if it must. Any other page starts at its top.
  const turn = play.querySelector(".turn");
  if (currentMenu() !== menuBefore) {
    if (!turn || !wasOnStage || wasAsking) scrollTo(0, 0); // a long question may have pushed the scene away
    if (turn && wasOnStage) play.querySelector(".question, #choices").scrollIntoView({ block: "nearest" });
  }
  expectEcho();
  announce();
});

// A phone's keyboard takes half of the screen. The question should be in what is left, if it fits.
window.visualViewport?.addEventListener("resize", () => {
  const box = document.getElementById("answer");
  if (!box || document.activeElement !== box) return;
  const fits = box.form.offsetHeight <= visualViewport.height;
  (fits ? box.form : box.parentElement).scrollIntoView({ block: fits ? "nearest" : "end" });
});

// As plain text, a drawn ½ would be read out as 12, and French in the page's voice. The copy holds no controls.
function spoken(part) {
  if (!part.querySelector("math, img, [lang], [role=img], input, select") && !part.lang) return part.innerText;
  const copy = Object.assign(document.createElement("span"), part.lang ? { lang: part.lang } : {});
  copy.append(...part.cloneNode(true).childNodes);
  for (const each of copy.querySelectorAll("img")) each.replaceWith(each.alt);
  for (const each of copy.querySelectorAll("input, select")) each.replaceWith(each.getAttribute("aria-label") ?? "");
  for (const each of copy.querySelectorAll("button")) each.replaceWith(...each.childNodes, ", ");
  return copy;
}

function announce() {
  const parts = [...play.querySelectorAll("[data-announce]")];
  const first = (part) => Number(part.matches("[data-first], [data-notice]"));
  const words = parts.sort((a, b) => first(b) - first(a)).map(spoken);
  if (currentMenu() !== menuBefore) {
    const labels = [...play.querySelectorAll(".choices button")].map(
      (button) => [...button.querySelectorAll(".label, .title")].map((part) => part.textContent).join(": "));
    if (labels.length) words.push(`${play.querySelector(".choices").getAttribute("aria-label")}: ${labels.join(", ")}.`);
  }
  // A new element each time, because the same words twice running would not be read again.
  const line = document.createElement("p");
  line.append(...words.flatMap((each) => [each, " "]));
  document.getElementById("announcer").replaceChildren(line);
}
