// What every page shares. Nothing here is needed to play.
"use strict";

// A page restored by Back could belong to somebody who has since logged out.
addEventListener("pagehide", () => { document.body.hidden = true; });
addEventListener("pageshow", (event) => { if (event.persisted) location.reload(); });

document.querySelector("[data-errors]")?.focus();

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

// Of a form's lists of topics, only that of the chosen world is needed.
for (const part of document.querySelectorAll("[data-only-for]")) {
  const world = part.form.elements.world;
  const follow = () => { part.hidden = part.dataset.onlyFor !== world.value; };
  world.addEventListener("change", follow);
  follow();
}

// An in-page turn can change the address, which the footer's way back was drawn with.
document.addEventListener("htmx:replacedInHistory", () => {
  const link = document.querySelector("[data-comes-back]");
  if (link) link.search = new URLSearchParams({ next: location.pathname + location.search });
});

// Back to a page that answered a post would show the browser's error page, so leaving one turns it into a plain visit.
// Password slips are left as they are, since sending their form again is the way to get them back.
function forgetPost(address = location.href) {
  if (!document.querySelector("[data-password]")) history.replaceState(history.state, "", address);
}

document.addEventListener("submit", ({ target }) => target.hasAttribute("hx-post") || forgetPost(target.dataset.backTo));
document.addEventListener("click", ({ target }) => target.closest("a[href]:not([href^='#'])") && forgetPost());

// Whoever corrects a name means to add it.
document.addEventListener("input", (event) => {
  const tick = event.target.matches(".listed [type=text]") && event.target.parentNode.querySelector("[type=checkbox]");
  if (tick) tick.checked = true;
});

// Escape leads back to the game, from a box too. Where there is no way back, it leaves the box, so keys play again.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.isComposing) return;
  const wayBack = document.querySelector("[data-escape]");
  if (wayBack) {
    event.preventDefault(); // or Firefox would stop the very page that it asked for
    wayBack.click();
  } else if (event.target.matches(".typed input")) {
    event.target.value = "";
    document.getElementById("choices").focus({ preventScroll: true });
  }
});

// One double click is one action. The answer to its first half often arrives before its second, so the spot is covered.
// Keys, and clicks anywhere else, do not wait.
const DOUBLE_CLICK_MS = 500;

function coverSpot({ clientX, clientY }) {
  const cover = document.createElement("div");
  cover.className = "click-cover";
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  cover.addEventListener("mousedown", (event) => event.preventDefault()); // so that focus stays where it is
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_CLICK_MS);
}

document.addEventListener("click", (event) => {
  const clicked = event.target.closest("a, button, label, input");
  const acts = (clicked?.control ?? clicked)?.matches("a, button, input[hx-post]");
  if (!acts || !event.detail) return; // a key's click has no count
  if (event.detail === 2) { // a slower one, from somebody whose computer is set to allow that
    event.preventDefault();
    event.stopPropagation();
  } else {
    coverSpot(event);
  }
}, { capture: true });

// On a slow network, a later click would throw away the first answer, which may hold a link that is shown only once.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("hx-post")) return;
  if (form.dataset.sent) event.preventDefault();
  form.dataset.sent = "yes";
  setTimeout(() => delete form.dataset.sent, 5000);
});

// The page holds the words for each kind, in its own language.
function reportTrouble(kind) {
  const trouble = document.getElementById("trouble");
  if (trouble.dataset.showing === kind) return;
  trouble.dataset.showing = kind;
  trouble.textContent = trouble.dataset[kind] ?? "";
}

for (const name of ["htmx:sendError", "htmx:timeout"]) document.addEventListener(name, () => reportTrouble("lost"));

document.addEventListener("htmx:responseError", (event) => {
  reportTrouble([403, 404].includes(event.detail.xhr.status) ? "stale" : "busy");
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) reportTrouble("none");
});

// The language was changed in another tab, or by the teacher, so the rest of this page must follow what was swapped in.
const drawnIn = document.documentElement.lang;
document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  const isThisPage = successful && new URL(xhr.responseURL).pathname === location.pathname;
  if (isThisPage && xhr.getResponseHeader("Content-Language") !== drawnIn) location.reload();
});
