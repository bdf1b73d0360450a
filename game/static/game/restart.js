// Waits while the site restarts, when loading a page would show the browser's own error.
"use strict";

(async function ask() {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.redirected) location.reload();
  else setTimeout(ask, 500);
})();
