// Polls until the site has restarted, then reloads. Reloading sooner would show the browser's own error page.
"use strict";

(async function ask() {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.redirected) location.reload();
  else setTimeout(ask, 500);
})();
