// Keeping a public page up to date by polling. Each element with `data-region` is updated in place.
import { morph } from "../morph.js";

const TIMEOUT_MS = 12000;

// Fetch a page, and return the response and its document. Throw when the server cannot be reached
// or fails.
export async function loadPage(address) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(address, { signal: controller.signal });
    if (response.status >= 500) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return { response, page };
  } finally {
    clearTimeout(timer);
  }
}

// Say that there is no connection, and that the page may be out of date.
export function showStaleNotice() {
  document.getElementById("stale")?.removeAttribute("hidden");
}

function revisionOf(page) {
  return page.querySelector("[data-since]")?.dataset.since;
}

function updateRegions(page) {
  document.title = page.title;
  for (const region of document.querySelectorAll("[data-region]")) {
    const fresh = page.getElementById(region.id);
    if (fresh) morph(region, fresh);
  }
}

// Poll with the page's revision, which the server answers with 204 until something has changed.
// `onAnswer(changed, response)` hears of every answer, and `onGone` that the page is there no more.
export function keepLive({ everyMs, onAnswer, onGone = () => location.reload() }) {
  let revision = revisionOf(document);
  if (revision === undefined) return;
  let timer;
  let busy = false;

  async function fetchChanges() {
    const address = new URL(location.href);
    address.searchParams.set("since", revision);
    const { response, page } = await loadPage(address);
    const latest = revisionOf(page);
    const changed = latest !== undefined;
    if (response.status !== 204 && (response.redirected || !changed)) {
      onGone();
      return;
    }
    document.getElementById("stale").hidden = true;
    if (changed) {
      revision = latest;
      updateRegions(page);
    }
    onAnswer(changed, response);
  }

  async function poll() {
    if (busy) return;
    clearTimeout(timer);
    busy = true;
    if (!document.hidden) await fetchChanges().catch(showStaleNotice);
    busy = false;
    const jitter = 0.8 + 0.4 * Math.random(); // So that a hall of phones does not ask in step.
    timer = setTimeout(poll, everyMs * jitter);
  }

  timer = setTimeout(poll, everyMs);
  document.addEventListener("visibilitychange", poll);
  window.addEventListener("online", poll);
}
