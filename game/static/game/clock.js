// The server asks no time server, so the owner's browser is the only other clock that it can be compared with.
"use strict";

(() => {
  const MOST_SECONDS = 300;
  const warning = document.querySelector("[data-clock]");
  warning.hidden = Math.abs(Date.now() / 1000 - warning.dataset.clock) < MOST_SECONDS;
  if (!warning.hidden) document.querySelector("[data-all-well]")?.remove();
})();
