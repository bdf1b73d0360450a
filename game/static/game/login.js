// Over plain HTTP, checks the name with the server before sending the password. A teacher is taken to HTTPS instead.
"use strict";

(() => {
  const form = document.getElementById("id_password").form;
  let isAsking = false;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isAsking) return;
    isAsking = true;
    const query = new URLSearchParams({ username: form.elements.username.value, next: form.elements.next.value });
    const options = { method: "HEAD", headers: { "HX-Request": "true" } }; // a redirect then comes as a header
    const answer = await fetch(`${location.pathname}?${query}`, options).catch(() => null);
    if (answer?.ok && !answer.headers.has("HX-Redirect")) form.submit();
    else location.assign(`${location.pathname}?${query}`);
  });
})();
