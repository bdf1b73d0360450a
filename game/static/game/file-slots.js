// The editor's pictures and sound: sent as soon as they are chosen, dropped or pasted, and lettered by clicking.
// Without this, they are sent with the form, and the letters' places are typed.
"use strict";

(() => {
  const LARGEST = 20 * 1024 * 1024; // bytes
  const MOST_LETTERS = 12, MOST_ANSWERS = 12;
  const STEPS = { ArrowLeft: [-2, 0], ArrowRight: [2, 0], ArrowUp: [0, -2], ArrowDown: [0, 2] };
  const SVG = "http://www.w3.org/2000/svg";
  const slots = document.querySelector("[data-slots]");
  if (!slots) return;
  const form = slots.closest("form");
  const sending = new Set();

  const field = (slot, ending = "") => slot.querySelector(`[name="${slot.dataset.slot}${ending}"]`);
  const slotsOf = (start) => [...slots.querySelectorAll(`[data-slot^="${start}"]`)];
  const isFree = (slot) => !field(slot).value && !sending.has(slot);
  const tell = (slot, text, isError) => {
    Object.assign(slot.querySelector("[role=status]"), { textContent: text, className: isError ? "errorlist" : "quiet" });
    slot.classList.toggle("wrong", isError);
  };

  // One empty slot is offered for right answers, and one for wrong.
  function offerOneMore() {
    for (const start of ["right_picture_", "wrong_picture_"]) {
      const own = slotsOf(start);
      if (!own.some(isFree) && own.length < MOST_ANSWERS) own.push(addSlot(own, start));
      const spare = own.filter((slot) => isFree(slot) && !slot.classList.contains("wrong"));
      for (const slot of own) slot.hidden = spare.indexOf(slot) > 0;
    }
  }

  function addSlot(own, start) {
    const last = own[own.length - 1], slot = last.cloneNode(true);
    const prefix = start + (1 + Math.max(...own.map((each) => Number(each.dataset.slot.slice(start.length)))));
    for (const each of slot.querySelectorAll("input")) {
      each.name = each.name.replace(last.dataset.slot, prefix);
      if (each.type === "checkbox") each.checked = false;
      else each.value = "";
    }
    Object.assign(slot, { id: `id_${prefix}` }).dataset.slot = prefix;
    fill(slot, "", "");
    last.after(slot);
    return slot;
  }

  function fill(slot, name, html) {
    field(slot).value = name;
    field(slot, "_remove").checked = false;
    if (field(slot, "_letters")) field(slot, "_letters").value = "";
    slot.toggleAttribute("data-filled", Boolean(name));
    slot.querySelector(".slot-file").innerHTML = html; // our own server's markup
    tell(slot, "", false);
  }

  async function send(slot, file) {
    slots.open = true;
    field(slot, "_file").value = "";
    if (file.size > LARGEST) return tell(slot, slots.dataset.tooLarge, true);
    const body = new FormData();
    body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
    body.set("slot", slot.dataset.slot);
    body.set("file", file);
    sending.add(slot);
    tell(slot, slots.dataset.sending, false);
    offerOneMore();
    const reply = await fetch(slots.dataset.slots, { method: "POST", body }).then((each) => each.json()).catch(() => ({}));
    sending.delete(slot);
    if (reply.name) {
      fill(slot, reply.name, reply.html);
      field(slot, "_description")?.focus();
    } else {
      tell(slot, reply.error ?? slots.dataset.lost, true);
      wantsSaving = null;
    }
    offerOneMore();
    if (wantsSaving && !sending.size) wantsSaving.click();
  }

  // Saving waits for a file that is on its way.
  let wantsSaving = null;
  form.addEventListener("submit", (event) => {
    if (!sending.size) return;
    event.preventDefault();
    event.stopPropagation();
    wantsSaving = event.submitter ?? form.querySelector("button.primary");
  });

  function slotFor(target, file) {
    if (file.type.startsWith("audio/") || /\.(mp3|m4a|ogg|opus|wav)$/i.test(file.name)) return slotsOf("sound")[0];
    const own = target.closest("[data-slot]:not([data-slot=sound])");
    const side = own?.dataset.slot.match(/^(right|wrong)_/)?.[1] ?? target.name;
    if (own && !sending.has(own)) return own;
    if (side === "right" || side === "wrong") return slotsOf(`${side}_picture_`).find(isFree);
    return slotsOf(side === "explanation" ? "explanation_picture" : "picture")[0];
  }

  function take(event, files) {
    if (!files.length) return;
    event.preventDefault();
    for (const file of files) {
      const slot = slotFor(event.target, file);
      if (slot && !sending.has(slot)) send(slot, file);
    }
  }

  // Word copies a picture of its text along with the text, and it is the text that is meant.
  form.addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData;
    if (!types.includes("text/rtf") || !event.clipboardData.getData("text/plain").trim()) take(event, [...files]);
  });
  form.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  form.addEventListener("drop", (event) => take(event, [...event.dataTransfer.files]));
  slots.addEventListener("recorded", (event) => send(event.target.closest("[data-slot]"), event.detail));
  slots.addEventListener("change", ({ target }) => {
    if (target.type === "file" && target.files.length) send(target.closest("[data-slot]"), target.files[0]);
  });

  // Letters. Their size and their margin are those of questions/attachments.py.
  const placesOf = (slot) => field(slot, "_letters").value.split(/\s+/).filter(Boolean).map((each) => each.split(",").map(Number));
  const within = (value, least, most) => Math.max(least, Math.min(most, value));

  function setPlaces(slot, places) {
    field(slot, "_letters").value = places.map((place) => place.map((each) => within(Math.round(each), 0, 100)).join(",")).join(" ");
    const image = slot.querySelector("img");
    const [width, height] = ["width", "height"].map((name) => Number(image.getAttribute(name)));
    const radius = Math.max(4, Math.round(Math.max(width, 1.3 * height) / 30));
    const make = (name, attributes) => {
      const element = document.createElementNS(SVG, name);
      for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
      return element;
    };
    const drawing = make("svg", { viewBox: `0 0 ${width} ${height}`, "font-size": radius * 1.4, "stroke-width": radius / 6, "aria-hidden": true });
    placesOf(slot).forEach((place, at) => {
      const [x, y] = [width, height].map((length, axis) => within((length * place[axis]) / 100, radius + 2, length - radius - 2));
      const letter = Object.assign(make("text", { x, y, dy: ".35em" }), { textContent: String.fromCharCode(65 + at) });
      drawing.append(make("circle", { cx: x, cy: y, r: radius }), letter);
    });
    image.parentElement.classList.remove("in-line");
    image.parentElement.replaceChildren(image, drawing);
  }

  slots.addEventListener("click", (event) => {
    const slot = event.target.closest("[data-slot]"), image = slot?.querySelector("img");
    if (!image) return;
    const places = placesOf(slot), circles = [...slot.querySelectorAll("circle")];
    if (circles.includes(event.target)) {
      places.splice(circles.indexOf(event.target), 1);
    } else if (event.target.matches("[data-add-letter]")) {
      places.push([50, 50]);
    } else if (event.target === image && event.detail < 2) {
      // The picture is fitted inside its box, and may leave margins.
      const box = image.getBoundingClientRect();
      const scale = Math.min(box.width / image.naturalWidth, box.height / image.naturalHeight);
      const across = 50 + (100 * (event.clientX - box.left - box.width / 2)) / (image.naturalWidth * scale);
      const down = 50 + (100 * (event.clientY - box.top - box.height / 2)) / (image.naturalHeight * scale);
      if (within(across, 0, 100) === across && within(down, 0, 100) === down) places.push([across, down]);
    } else {
      return;
    }
    setPlaces(slot, places.slice(0, MOST_LETTERS));
  });

  slots.addEventListener("keydown", (event) => {
    const step = STEPS[event.key], slot = event.target.closest("[data-slot]");
    if (!step || !event.target.matches("[data-add-letter]") || !placesOf(slot).length) return;
    event.preventDefault();
    const places = placesOf(slot);
    setPlaces(slot, [...places.slice(0, -1), places[places.length - 1].map((value, axis) => value + step[axis])]);
  });

  for (const each of slots.querySelectorAll("[data-lettering], [data-dropping]")) each.hidden = false;
  for (const each of slots.querySelectorAll("[data-places]")) each.hidden = !each.closest(".wrong");
  slots.classList.add("scripted");
  offerOneMore();
})();
