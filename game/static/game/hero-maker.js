// Shows the hero as it is being made. A picture's name ends with the form's parts, in the form's order.

const form = document.querySelector("[data-hero]");
const mirror = form.querySelector("[data-mirror] img");
const parts = [...new Set([...form.querySelectorAll("[type=radio]")].map((input) => input.name))];
const ending = new RegExp(`(-[a-z]+){${parts.length}}(?=\\.svg)`);

function dress(image, look) {
  image.src = image.src.replace(ending, parts.map((part) => `-${look[part]}`).join(""));
}

form.addEventListener("change", (event) => {
  const look = Object.fromEntries(new FormData(form));
  dress(mirror, look);
  // The choices are some forty pictures, so they follow only the skin, which matters most.
  if (event.target.name !== "skin") return;
  for (const input of form.querySelectorAll("[type=radio]:not([name=skin])")) {
    dress(input.labels[0].querySelector("img"), { ...look, hat: "none", [input.name]: input.value });
  }
});
