// Shows how far a large file of questions has got. Without this, the browser simply waits.
"use strict";

(() => {
  const SMALL = 300 * 1024, LARGEST = 100 * 1024 * 1024; // bytes
  const ASK_EVERY_MS = 700;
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

  // The server has stored the pictures, and hands back the rest for the preview.
  function preview(fields) {
    const next = Object.assign(document.createElement("form"), { method: "post", action: form.action, hidden: true });
    for (const [name, values] of Object.entries({ ...fields, csrfmiddlewaretoken: [form.elements.csrfmiddlewaretoken.value] })) {
      next.append(...values.map((value) => Object.assign(document.createElement("input"), { type: "hidden", name, value })));
    }
    document.body.append(next);
    show(place.dataset.reading);
    next.submit();
  }

  async function askProgress(ticket, request) {
    const { done, total } = await fetch(`${place.dataset.progress}?ticket=${ticket}`).then((reply) => reply.json()).catch(() => ({}));
    if (request.readyState === XMLHttpRequest.DONE) return;
    if (total) show(place.dataset.storing.replace("{done}", done).replace("{total}", total), done, total);
    setTimeout(() => askProgress(ticket, request), ASK_EVERY_MS);
  }

  form.addEventListener("submit", (event) => {
    const [file] = form.elements.file.files;
    if (!file || file.size < SMALL) return;
    event.preventDefault();
    if (isBusy) return;
    if (file.size > LARGEST) return fail(place.dataset.tooLarge);
    isBusy = true;
    const data = new FormData(form), request = new XMLHttpRequest();
    const ticket = crypto.getRandomValues(new Uint32Array(2)).join("-");
    data.set("upload", ticket);
    request.upload.onprogress = ({ loaded, total }) => show(place.dataset.sending, loaded, total);
    request.upload.onload = () => {
      show(place.dataset.reading);
      askProgress(ticket, request);
    };
    request.onloadend = () => (request.response?.fields ? preview(request.response.fields) : fail(request.response?.error ?? place.dataset.lost));
    request.open("POST", form.action);
    request.responseType = "json";
    request.send(data);
    show(place.dataset.sending);
  });
})();
