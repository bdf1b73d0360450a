// Shows how much of a large file of questions has been sent. Without this, the browser simply waits.
"use strict";

(() => {
  const SMALL = 300 * 1024, LARGEST = 100 * 1024 * 1024; // bytes
  const form = document.querySelector("form[data-bring]");
  const place = form.querySelector("[data-progress]");
  const [words, bar] = place.children;
  let isBusy = false;

  function show(text, done, total) {
    place.hidden = bar.hidden = false;
    place.className = "";
    words.textContent = text;
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
  }

  function fail(text) {
    show(text);
    place.className = "note error";
    bar.hidden = true;
    isBusy = false;
    delete form.dataset.sent;
  }

  form.addEventListener("submit", (event) => {
    const [file] = form.elements.file.files;
    if (!file || file.size < SMALL) return;
    event.preventDefault();
    if (isBusy) return;
    if (file.size > LARGEST) return fail(place.dataset.tooLarge);
    isBusy = true;
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => show(place.dataset.sending, loaded, total);
    request.onerror = () => fail(place.dataset.lost);
    // 202 names the page that shows the rest of the work. Any other answer is got again as a page, to be read.
    request.onload = () => (request.status === 202 ? location.assign(request.getResponseHeader("Location")) : form.submit());
    request.open("POST", form.action);
    request.setRequestHeader("Prefer", "respond-async");
    request.send(new FormData(form));
    show(place.dataset.sending);
  });
})();
