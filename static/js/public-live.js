// Keeping a page up to date. Only what differs is touched, so the focus, the scrolling and open folds stay.

const PATIENCE_MS = 12000;

const keyOf = (node) => `${node.nodeName} ${node.dataset?.of ?? node.id ?? ""}`;

function copyAttributes(shown, fresh) {
  for (const name of shown.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" && shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return shown;
  if (shown.nodeType !== Node.ELEMENT_NODE)
    return Object.assign(shown, { nodeValue: fresh.nodeValue });
  copyAttributes(shown, fresh);
  const spare = new Map();
  for (const child of shown.childNodes) {
    const key = keyOf(child);
    if (spare.has(key)) spare.get(key).push(child);
    else spare.set(key, [child]);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const same = spare.get(keyOf(child))?.shift();
    return same ? patch(same, child) : child;
  });
  for (const child of [...spare.values()].flat()) child.remove();
  let next = shown.firstChild;
  for (const child of wanted) {
    if (child === next) next = next.nextSibling;
    else shown.insertBefore(child, next);
  }
  return shown;
}

export function morph(shown, fresh) {
  const focused = document.activeElement;
  patch(shown, fresh);
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true }); // A row that moves loses it.
}

// Resolves to the response and its document. Rejects when the server cannot be reached or fails.
export async function load(address) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, { signal: timeout.signal });
    if (response.status >= 500) throw new Error(response.statusText);
    return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
  } finally {
    clearTimeout(timer);
  }
}

function update(page) {
  document.title = page.title;
  for (const region of document.querySelectorAll("[data-region]")) {
    const fresh = page.getElementById(region.id);
    if (fresh) morph(region, fresh);
  }
}

// Asks with the page's revision and gets 204 until something has changed. `answered` hears of every answer.
export function keepLive({ everyMs, answered, gone = () => location.reload() }) {
  let revision = document.querySelector("[data-since]")?.dataset.since;
  if (revision === undefined) return;
  const stale = document.getElementById("stale");
  let timer, busy;

  async function ask() {
    const address = new URL(location.href);
    address.searchParams.set("since", revision);
    const { response, page } = await load(address);
    const latest = page.querySelector("[data-since]")?.dataset.since;
    if (response.status !== 204 && (response.redirected || latest === undefined)) return gone();
    stale.hidden = true;
    if (latest !== undefined) {
      revision = latest;
      update(page);
    }
    answered(latest !== undefined, response);
  }

  async function poll() {
    if (busy) return;
    clearTimeout(timer);
    busy = true;
    if (!document.hidden) await ask().catch(() => (stale.hidden = false));
    busy = false;
    timer = setTimeout(poll, everyMs * (0.8 + 0.4 * Math.random())); // A hall of phones does not ask in step.
  }

  timer = setTimeout(poll, everyMs);
  document.addEventListener("visibilitychange", poll);
  addEventListener("online", poll);
}
