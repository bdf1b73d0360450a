// Polls for the teacher's Pause, today's world or a raid. Without this script, the pupil's next click finds out.
"use strict";

(() => {
  const EVERY_MS = 4000;
  const bell = document.getElementById("bell");
  const playArea = document.getElementById("play");
  let timer = null;
  let isWanted = true;
  let halfTyped = null; // an answer, and its turn, kept through a pause

  function askLater() {
    clearTimeout(timer);
    if (isWanted) timer = setTimeout(ask, EVERY_MS);
  }

  async function ask() {
    askLater();
    if (document.hidden || playArea?.querySelector("[data-paused]")) return; // a paused page does its own polling
    const headers = { "HX-Request": "true" }; // so that the poll leaves the session's one-request flag alone
    const response = await fetch(bell.dataset.url, { headers, signal: AbortSignal.timeout?.(EVERY_MS) }).catch(() => null);
    if (response?.status === 200) obey(await response.json());
    if (response?.status === 204) {
      isWanted = false;
      clearTimeout(timer);
    }
  }

  function invite(invitation) {
    const shown = document.querySelector("[data-invitation]");
    if (!invitation) shown?.remove();
    else if (!shown) (playArea ?? bell).insertAdjacentHTML("afterbegin", invitation);
  }

  function obey({ go, paused, state, invitation }) {
    invite(invitation);
    if (go) {
      location.assign(go);
    } else if ("state" in bell.dataset) {
      if (state !== bell.dataset.state) location.replace(location.pathname + location.search);
    } else if (paused && playArea?.querySelector("[name=turn]")) {
      halfTyped = { text: playArea.querySelector("#answer")?.value, turn: playArea.querySelector("[name=turn]").value };
      htmx.ajax("GET", `${location.pathname}?pausing`, { source: playArea, target: playArea });
    } else {
      bell.querySelector(".note").hidden = !paused;
    }
  }

  playArea?.addEventListener("htmx:afterSwap", () => {
    askLater(); // a turn's response brings the same news, so a busy player never polls
    const box = playArea.querySelector("#answer");
    if (box && halfTyped?.text && halfTyped.turn === playArea.querySelector("[name=turn]").value) box.value ||= halfTyped.text;
  });
  document.addEventListener("visibilitychange", () => isWanted && ask());
  askLater();
})();
