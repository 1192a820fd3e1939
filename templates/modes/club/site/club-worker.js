// Keeps a copy of the club's page and of what it loads, so that it opens with no network too.
// Whenever the node answers, that answer is used.
"use strict";

/** @typedef {Event & {request: Request, respondWith: (answer: Promise<Response>) => void}} Fetching */

self.addEventListener("fetch", (event) => {
  const { request } = /** @type {Fetching} */ (event);
  if (!/\.(html|js|css|svg)$/.test(new URL(request.url).pathname)) {
    return;
  }
  const answer = async () => {
    const copies = await caches.open("chesshive-club");
    try {
      const response = await fetch(request);
      if (response.ok) {
        await copies.put(request, response.clone());
      }
      // A proxy answers so for a node that is down.
      return (response.status >= 500 && (await copies.match(request))) || response;
    } catch {
      return (await copies.match(request)) ?? Response.error();
    }
  };
  /** @type {Fetching} */ (event).respondWith(answer());
});
