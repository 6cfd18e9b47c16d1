// Results on their way to the server, one at a time and in order. Every director's page sends them.
//
// A result leaves the browser's storage in two ways only: the server says that its board holds it,
// or the director answers the question about it. A question itself is not stored. Each page asks
// the server for it again, so that it describes the board as it is now.
//
// An item has `game`, `result`, `seen` (what the board was known to hold) and `at`. It may have:
//   id        makes sending it twice harmless
//   title     names the game, should the server not know it
//   ask       it is not to be saved without a yes
//   refused   it cannot be saved, so the next result typed for its board replaces it
//   discards  how many board results of a team match the director has agreed to lose
import { createRequestSource } from "./dom.js";

// Each result has its own key, so that two tabs cannot overwrite each other's.
const KEY_PREFIX = "result ";
const RETRY_MS = 2000;
const OLD_MS = 24 * 3600 * 1000;

// crypto.randomUUID is there only over HTTPS or on localhost, and a hall's network is neither.
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function needsYes(item) {
  const isOld = Math.abs(Date.now() - item.at) > OLD_MS;
  return Boolean(item.ask) || isOld;
}

// Signing in again in another tab changes the token, and the cookie has the new one.
function csrfHeaders() {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  return token ? { "X-CSRFToken": token } : {};
}

// The element in which the server asks about a result, if its response is such a question.
function questionIn(xhr) {
  if (xhr.status !== 409) return null;
  const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
  return page.querySelector("[data-question]");
}

function store({ key, ...fields }) {
  localStorage.setItem(key, JSON.stringify(fields));
}

// The items in the browser's storage, the oldest first.
function storedItems() {
  const items = [];
  for (const key of Object.keys(localStorage)) {
    if (!key.startsWith(KEY_PREFIX)) continue;
    const fields = JSON.parse(localStorage.getItem(key));
    if (fields?.game) items.push({ ...fields, key }); // Another tab may just have sent it.
  }
  return items.sort((one, other) => one.at - other.at);
}

// Dispatches "change", and "answer" with the item and either its `question` or the `game` and
// `result` as saved.
class Outbox extends EventTarget {
  items = [];
  questions = new Map(); // Elements, by the key of their item.
  failing = false;
  desk = null; // On a desk, its `url` and `round`: results sent there are answered with its boards.
  #sending = null;
  #keysToAskAgain = new Set();
  #failedGames = new Set(); // Their result has just failed, and must not hold up the others.

  constructor(url) {
    super();
    this.url = url;
    this.source = createRequestSource();
    this.source.addEventListener("htmx:afterRequest", (event) => this.#receive(event.detail.xhr));
    window.addEventListener("storage", () => this.refresh());
  }

  // The items that will be saved without a question, if nothing stands in their way.
  get waiting() {
    return this.items.filter((item) => !needsYes(item));
  }

  latestFor(game) {
    return this.waiting.findLast((item) => item.game === game);
  }

  // `replacing` are the items that this one answers. They go only once it is stored.
  add(fields, replacing = []) {
    const id = newId();
    const lastAt = this.waiting.at(-1)?.at ?? 0;
    const at = Math.max(Date.now(), lastAt + 1);
    const item = { ...fields, id, at, key: KEY_PREFIX + id };
    store(item);
    this.discard(...replacing);
    return item;
  }

  discard(...items) {
    for (const item of items) {
      localStorage.removeItem(item.key);
    }
    this.refresh();
  }

  // Fetch an item's question anew, because its board has changed.
  askAgain(item) {
    this.#keysToAskAgain.add(item.key);
    this.#sendNext();
  }

  // Read the storage again, and send whatever is due.
  refresh() {
    this.items = storedItems();
    const keys = new Set(this.items.map((item) => item.key));
    for (const key of this.questions.keys()) {
      if (!keys.has(key)) this.questions.delete(key);
    }
    if (!this.items.length) this.failing = false;
    this.dispatchEvent(new Event("change"));
    this.#sendNext();
  }

  #needsQuestion(item) {
    if (!needsYes(item)) return false;
    return !this.questions.has(item.key) || this.#keysToAskAgain.has(item.key);
  }

  #nextItem() {
    const toAskAbout = this.items.filter((item) => this.#needsQuestion(item));
    const due = [...this.waiting, ...toAskAbout];
    const hasFailed = (item) => this.#failedGames.has(item.game);
    if (due.every(hasFailed)) this.#failedGames.clear();
    return due.find((item) => !hasFailed(item));
  }

  #sendNext() {
    if (this.#sending || !this.url) return;
    const item = this.#nextItem();
    if (!item) return;
    this.#sending = item;
    this.#keysToAskAgain.delete(item.key);

    const { game, result, seen, id = "", discards = "" } = item;
    const values = { game, result, seen, id, discards, round: this.desk?.round ?? "" };
    if (needsYes(item)) values.ask = "1";
    const url = this.desk?.url ?? this.url;
    const request = { source: this.source, swap: "none", values, headers: csrfHeaders() };
    htmx.ajax("POST", url, request).catch(() => {}); // #receive hears of a failure too.
  }

  #receive(xhr) {
    const item = this.#sending;
    const saved = xhr.getResponseHeader("Saved-Result");
    const question = questionIn(xhr);
    this.failing = !saved && !question;
    // The event has another address now, or the section is gone.
    if (xhr.status === 404) this.desk = null;
    if (xhr.status === 500) this.#failedGames.add(item.game);

    if (saved) {
      this.#noteSaved(item, saved);
    } else if (question && localStorage.getItem(item.key)) {
      this.#noteQuestion(item, question);
    }
    this.refresh();

    const pauseMs = this.failing ? RETRY_MS : 0;
    setTimeout(() => {
      this.#sending = null;
      this.refresh();
    }, pauseMs);
  }

  #noteSaved(item, header) {
    const [game, result] = header.split(" ");
    localStorage.removeItem(item.key);
    for (const other of this.items) {
      if (other.game === item.game) this.#keysToAskAgain.add(other.key);
    }
    this.dispatchEvent(new CustomEvent("answer", { detail: { item, game, result } }));
  }

  #noteQuestion(item, question) {
    store({ ...item, ask: true, refused: !question.dataset.current });
    this.questions.set(item.key, question);
    this.dispatchEvent(new CustomEvent("answer", { detail: { item, question } }));
  }
}

export const outbox = new Outbox(document.getElementById("outbox").dataset.url);
const boards = document.getElementById("boards");
if (boards) outbox.desk = { url: boards.dataset.url, round: boards.dataset.round };
outbox.refresh();
