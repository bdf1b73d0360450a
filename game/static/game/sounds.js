// Sound effects. A turn's reply names them in `data-sounds`. The generator is fetched only once they are wanted.
"use strict";

(() => {
  const GENERATOR = document.currentScript.dataset.generator;
  const BETWEEN_MS = 230; // as on the stage, where the foe's blow follows the hero's
  // ZzFX's parameters, in its order, with their defaults.
  const PLAIN = {
    volume: 1, randomness: 0, frequency: 220, attack: 0, sustain: 0, release: .1, shape: 0, shapeCurve: 1, slide: 0,
    deltaSlide: 0, pitchJump: 0, pitchJumpTime: 0, repeatTime: 0, noise: 0,
  };
  const TRIANGLE = 1;
  const [C, E, G, HIGH_C] = [523, 659, 784, 1047];

  // A sound is a list of notes, each of which may wait for `after` milliseconds.
  const tune = (gap, last, ...pitches) => pitches.map((frequency, at) => (
    { after: at * gap, volume: .55, frequency, shape: TRIANGLE, sustain: .05, release: at === pitches.length - 1 ? last : .08 }));
  // A bell's overtones are not multiples of its note, and the higher ones die first.
  const clang = (after) => [[1, .5, .9], [2.4, .22, .5], [4.1, .1, .25]].map(
    ([times, volume, release]) => ({ after, volume, frequency: G * times, release }));
  const thump = { volume: .9, randomness: .08, frequency: 260, sustain: .02, release: .13, shape: TRIANGLE, slide: -3, noise: 1.2 };
  const stomp = (after, frequency) => ({ after, frequency, sustain: .1, release: .25, shape: TRIANGLE, shapeCurve: .6, slide: -.1, noise: .15 });
  const SOUNDS = {
    blow: [thump],
    spark: [{ volume: .4, frequency: 700, attack: .01, sustain: .06, release: .14, slide: 14 }, { ...thump, after: 90 }],
    hurt: [{ volume: .7, randomness: .05, frequency: 190, sustain: .05, release: .16, shape: TRIANGLE, slide: -1, noise: .3 }],
    block: [{ volume: .45, frequency: 620, release: .12, shape: TRIANGLE }, { volume: .25, frequency: 1710, release: .2 }],
    answer: tune(90, .12, G, G),
    catch: [{ volume: .5, frequency: 300, sustain: .1, release: .08, slide: 6 }, ...tune(80, .25, E, G, HIGH_C).map((note) => ({ ...note, after: note.after + 300 }))],
    level: tune(85, .4, C, E, G, HIGH_C, 2 * E),
    win: tune(100, .25, G, G, HIGH_C),
    boss: [stomp(0, 165), stomp(260, 156), stomp(520, 110)],
    bell: [...tune(110, .3, C, E, G, HIGH_C), ...[500, 760, 1020].flatMap(clang)],
  };

  const area = document.getElementById("play");
  const box = () => document.getElementById("sounds");
  const isWanted = () => box().checked && !box().disabled;
  let generator = null;

  function load() {
    generator ??= new Promise((loaded) => {
      const onerror = () => { generator = null; }; // so that the next turn tries again
      document.head.append(Object.assign(document.createElement("script"), { src: GENERATOR, onload: loaded, onerror }));
    });
    return generator;
  }

  async function sound(names) {
    if (!isWanted()) return;
    await load();
    names.forEach((name, at) => {
      for (const { after = 0, ...note } of SOUNDS[name]) {
        setTimeout(() => zzfx(...Object.values({ ...PLAIN, ...note })), at * BETWEEN_MS + after);
      }
    });
  }

  // A browser lets a page make sounds only once it has been clicked or typed in.
  for (const name of ["click", "keydown"]) {
    document.addEventListener(name, () => isWanted() && load().then(() => zzfxX.resume()), { capture: true });
  }

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id === "sound-switch") sound(["answer"]); // so that the pupil can set the volume
    if (target !== area) return;
    if (!box().form.elements.public) { // in a public world, the page learnt of any silence when it was loaded
      box().disabled = Boolean(area.querySelector("[data-silenced]"));
      document.getElementById("why-silent").hidden = !box().disabled;
    }
    const cue = area.querySelector("[data-sounds]");
    if (cue) sound(cue.dataset.sounds.split(" "));
  });

  if (isWanted()) load();
})();
