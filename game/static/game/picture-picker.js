// Brings the gallery's search into the form. Choosing a tile fills in the box, which is all that the server reads.
"use strict";

for (const picker of document.querySelectorAll(".picture-picker")) {
  const PAUSE = 250; // milliseconds after the last key
  const find = (selector) => picker.querySelector(selector);
  const [box, search, status] = ["[name=picture]", "[type=search]", "[role=status]"].map(find);
  const [results, more, fromName] = ["[data-results]", "[data-more]", "[data-from-name]"].map(find);
  const field = (name) => box.form.elements.namedItem(name);
  let page = 0, latest = 0, timer;

  const tick = () => {
    const radios = [...picker.querySelectorAll("[type=radio]")];
    const chosen = radios.find((radio) => radio.value === box.value.trim());
    for (const radio of radios) Object.assign(radio, { disabled: false, checked: radio === chosen });
  };

  const tileOf = (found) => {
    const tile = Object.assign(document.createElement("label"), { className: "tile" });
    const radio = Object.assign(document.createElement("input"), { type: "radio", name: "picture-tile" });
    radio.value = found.dataset.name;
    tile.append(radio, found.querySelector(".pic"), found.querySelector("span"));
    return tile;
  };

  const fetchGallery = async (wanted) => {
    const query = { q: search.value, page: wanted, model: picker.dataset.model };
    for (const name of ["name", "kind"]) query[name] = field(name)?.value ?? "";
    const reply = await fetch(`${picker.dataset.gallery}?${new URLSearchParams(query)}`).catch(() => null);
    const gallery = new DOMParser().parseFromString(await reply?.text().catch(() => "") ?? "", "text/html");
    return gallery.querySelector("[data-count]") && gallery; // and not the login page
  };

  const load = async (wanted) => {
    const asked = ++latest;
    const gallery = await fetchGallery(wanted);
    if (asked !== latest) return;
    status.textContent = gallery ? gallery.querySelector("[data-count]").textContent : status.dataset.failed;
    if (!gallery) return;
    page = wanted;
    fromName?.querySelector(".pic").replaceWith(gallery.querySelector("[data-from-name] .pic"));
    const tiles = [...gallery.querySelectorAll("[data-name]")].map(tileOf);
    if (page === 1) results.replaceChildren();
    results.append(...tiles);
    more.hidden = !gallery.querySelector("[rel=next]");
    tick();
    if (page > 1) tiles[0]?.firstChild.focus();
  };

  const loadSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(load, PAUSE, 1);
  };

  for (const input of [search, field("name"), field("kind")]) input?.addEventListener("input", loadSoon);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // which would save the form
    loadSoon();
  });
  more.addEventListener("click", () => load(page + 1));
  box.addEventListener("input", tick);
  picker.addEventListener("change", ({ target }) => { if (target.type === "radio") box.value = target.value; });
  find("[data-search]").hidden = false;
  tick();
  load(1);
}
