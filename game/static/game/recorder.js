// Records a question's sound. It is sent as WAV, because no format that browsers record in plays in all of them.
"use strict";

(() => {
  const RATE = 22050; // samples a second
  const LONGEST_MS = 3 * 60 * 1000; // which keeps it under the limit on a sound
  const button = document.querySelector("[data-record]");
  if (!button || !navigator.mediaDevices?.getUserMedia || !window.MediaRecorder) return;
  const labels = { start: button.textContent, stop: button.dataset.stop };
  let recorder = null;
  let isAsking = false;

  function asWav(samples) {
    const view = new DataView(new ArrayBuffer(44 + 2 * samples.length));
    const words = { 0: "RIFF", 8: "WAVEfmt ", 36: "data" };
    const numbers = { 4: view.byteLength - 8, 16: 16, 20: 0x10001, 24: RATE, 28: 2 * RATE, 32: 0x100002, 40: 2 * samples.length };
    for (const [at, word] of Object.entries(words)) [...word].forEach((letter, step) => view.setUint8(Number(at) + step, letter.charCodeAt(0)));
    for (const [at, number] of Object.entries(numbers)) view.setUint32(Number(at), number, true);
    samples.forEach((sample, at) => view.setInt16(44 + 2 * at, Math.max(-1, Math.min(1, sample)) * 0x7fff, true));
    return new File([view], "recording.wav", { type: "audio/wav" });
  }

  async function record() {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } });
    const pieces = [];
    recorder = new MediaRecorder(stream);
    recorder.ondataavailable = (event) => pieces.push(event.data);
    const stopped = new Promise((resolve) => { recorder.onstop = resolve; });
    const timer = setTimeout(() => recorder.stop(), LONGEST_MS);
    recorder.start();
    button.textContent = labels.stop;
    await stopped;
    clearTimeout(timer);
    for (const track of stream.getTracks()) track.stop();
    const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await new Blob(pieces).arrayBuffer());
    button.dispatchEvent(new CustomEvent("recorded", { bubbles: true, detail: asWav(sound.getChannelData(0)) }));
  }

  button.hidden = false;
  button.addEventListener("click", async () => {
    if (recorder?.state === "recording") return recorder.stop();
    if (isAsking) return;
    isAsking = true;
    await record().catch(() => {
      const status = button.closest("[data-slot]").querySelector("[role=status]");
      Object.assign(status, { textContent: button.closest("[data-slots]").dataset.noMicrophone, className: "errorlist" });
    });
    isAsking = false;
    button.textContent = labels.start;
  });
})();
