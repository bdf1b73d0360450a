// Chooses a voice, and says a question that is to be heard instead of seen.
"use strict";

const voiceFor = (() => {
  // Apple's joke and robot voices. Safari lists them first, and calls every voice the default.
  const NOVELTY_ID = /com\.apple\.(speech\.synthesis\.voice\.(?!alex$)|eloquence)/i;
  const NOVELTY = /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Hysterical|Jester|Junior|Kathy|Organ|Pipe Organ|Princess|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
  const tagOf = (code) => code.toLowerCase().replace("_", "-");
  const languageOf = (code) => ({ no: "nb", iw: "he", tl: "fil" }[tagOf(code).split("-")[0]] ?? tagOf(code).split("-")[0]);

  // Only the device's own voices are used, since the others send the text away to be spoken.
  return (language) => {
    const own = (window.speechSynthesis?.getVoices() ?? []).filter(
      (voice) => voice.localService && languageOf(voice.lang) === languageOf(language));
    const accents = navigator.languages.map(tagOf);
    const merit = (voice) => 8 * !(NOVELTY.test(voice.name) || NOVELTY_ID.test(voice.voiceURI ?? ""))
      + 4 * Boolean(voice.default) + 2 * accents.includes(tagOf(voice.lang))
      + (tagOf(voice.lang) === `${languageOf(language)}-${languageOf(language)}`);
    return own.reduce((best, voice) => (best && merit(best) >= merit(voice) ? best : voice), undefined);
  };
})();

(() => {
  let saying = null; // held here, since a browser may otherwise collect an utterance before it ends

  const promptOf = (place) => place.nextElementSibling.querySelector(".prompt");
  const voiceOf = (place) => voiceFor(promptOf(place).lang || document.documentElement.lang);

  function say(place) {
    const voice = voiceOf(place);
    if (!voice) return; // with none named, the browser would choose, and perhaps an online one
    saying = Object.assign(new SpeechSynthesisUtterance(promptOf(place).textContent.trim()), { voice, lang: voice.lang });
    speechSynthesis.cancel();
    speechSynthesis.speak(saying);
  }

  // With no voice for its language, or with maths or a picture in it, the question stays in view.
  function offerListening() {
    for (const place of document.querySelectorAll("[data-listen][hidden]")) {
      if (!voiceOf(place) || promptOf(place).querySelector("math, img")) continue;
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: place.dataset.listen });
      button.addEventListener("click", () => say(place));
      place.append(button);
      place.hidden = place.nextElementSibling.open = place.nextElementSibling.firstElementChild.hidden = false;
    }
  }

  function hush() {
    if (saying) speechSynthesis.cancel();
    saying = null;
  }

  offerListening();
  document.addEventListener("htmx:afterSwap", offerListening, { capture: true });
  window.speechSynthesis?.addEventListener?.("voiceschanged", offerListening);
  addEventListener("submit", hush, { capture: true });
  addEventListener("pagehide", hush);
})();
