"""A stand-in for the browser's speech, which notes what it is asked to say."""

import json

OWN = {"name": "Own", "lang": "en_GB", "localService": True}
ONLINE = {"name": "Online", "lang": "en-GB", "localService": False, "default": True}
FRENCH = {"name": "French", "lang": "fr-FR", "localService": True}
STAND_IN = """voices => {
  const synthesis = Object.assign(new EventTarget(), {
    queue: [],
    getVoices: () => voices,
    speak: (utterance) => synthesis.queue.push(utterance),
    cancel() {
      sessionStorage.cutShort = synthesis.queue.length;
      for (const utterance of synthesis.queue.splice(0)) setTimeout(() => utterance.onerror());
    },
    finish: () => synthesis.queue.splice(0).forEach((utterance) => utterance.onend()),
    load(late) {
      voices = late;
      synthesis.dispatchEvent(new Event("voiceschanged"));
    },
  });
  Object.defineProperty(window, "speechSynthesis", { value: synthesis, configurable: true });
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
}"""


def with_voices(person, *voices):
    person.page.add_init_script(f"({STAND_IN})({json.dumps(voices)})")
    return person


def being_said(person):
    return person.page.evaluate("speechSynthesis.queue.map(utterance => utterance.text)")
