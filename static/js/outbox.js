// Results on their way to the server, one at a time and in order. Every director's page sends them.
//
// A result leaves the browser's storage in two ways only: the server says that its board holds it, or the director
// answers the question about it. A question itself is not stored. Each page asks the server for it again, so that it
// describes the board as it is now.
//
// An item has `game`, `result`, `seen` (what the board was known to hold) and `at`. It may have:
//   id        makes sending it twice harmless
//   title     names the game, should the server not know it
//   ask       it is not to be saved without a yes
//   refused   it cannot be saved, so the next result typed for its board replaces it
//   discards  how many board results of a team match the director has agreed to lose

const PREFIX = "result "; // A key for each result, so that two tabs cannot overwrite each other's.
const RETRY_MS = 2000;
const OLD_MS = 24 * 3600 * 1000;

const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
const needsYes = (item) => Boolean(item.ask) || Math.abs(Date.now() - item.at) > OLD_MS;
const csrfCookie = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

// Dispatches "change", and "answer" with the item and either its `question` or the `game` and `result` as saved.
class Outbox extends EventTarget {
  items = [];
  questions = new Map(); // Elements, by the key of their item.
  failing = false;
  desk = null; // On a desk, its `url` and `round`: results sent there are answered with its boards.
  #sending = null;
  #askAgain = new Set();
  #passedOver = new Set(); // Games whose result has just failed, and must not hold up the others.

  constructor(url) {
    super();
    this.url = url;
    // Polls replace most of the page, and htmx drops a request whose source has gone.
    this.source = document.body.appendChild(
      Object.assign(document.createElement("div"), { hidden: true }),
    );
    this.source.addEventListener("htmx:afterRequest", (event) => this.#answered(event.detail.xhr));
    window.addEventListener("storage", () => this.refresh());
  }

  // Those that will be saved without a question, if nothing stands in their way.
  get waiting() {
    return this.items.filter((item) => !needsYes(item));
  }

  latestFor(game) {
    return this.waiting.findLast((item) => item.game === game);
  }

  // `replacing` are the items that this one answers. They go only once it is stored.
  add(fields, replacing = []) {
    const id = newId();
    const at = Math.max(Date.now(), (this.waiting.at(-1)?.at ?? 0) + 1);
    const item = { ...fields, id, at, key: PREFIX + id };
    this.#store(item);
    this.discard(...replacing);
    return item;
  }

  discard(...items) {
    for (const { key } of items) localStorage.removeItem(key);
    this.refresh();
  }

  // For a question whose board has changed.
  askAgain(item) {
    this.#askAgain.add(item.key);
    this.#send();
  }

  refresh() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const stored = keys.map((key) => ({ ...JSON.parse(localStorage.getItem(key)), key }));
    this.items = stored.filter((item) => item.game).sort((a, b) => a.at - b.at); // Another tab may just have sent one.
    for (const key of this.questions.keys()) if (!keys.includes(key)) this.questions.delete(key);
    if (!this.items.length) this.failing = false;
    this.dispatchEvent(new Event("change"));
    this.#send();
  }

  #store({ key, ...fields }) {
    localStorage.setItem(key, JSON.stringify(fields));
  }

  #next() {
    const toAsk = this.items.filter(
      (item) => needsYes(item) && (!this.questions.has(item.key) || this.#askAgain.has(item.key)),
    );
    const due = [...this.waiting, ...toAsk];
    if (due.every((item) => this.#passedOver.has(item.game))) this.#passedOver.clear();
    return due.find((item) => !this.#passedOver.has(item.game));
  }

  #send() {
    if (this.#sending || !this.url) return;
    this.#sending = this.#next();
    if (!this.#sending) return;
    const { key, game, result, seen, id = "", discards = "" } = this.#sending;
    const values = { game, result, seen, id, discards, round: this.desk?.round ?? "" };
    if (needsYes(this.#sending)) values.ask = "1";
    this.#askAgain.delete(key);
    // Signing in again in another tab changes the token, and the cookie has the new one.
    const headers = csrfCookie() ? { "X-CSRFToken": csrfCookie() } : {};
    htmx
      .ajax("POST", this.desk?.url ?? this.url, {
        source: this.source,
        swap: "none",
        values,
        headers,
      })
      .catch(() => {});
  }

  #answered(xhr) {
    const item = this.#sending;
    const saved = xhr.getResponseHeader("Saved-Result");
    const page =
      xhr.status === 409 ? new DOMParser().parseFromString(xhr.responseText, "text/html") : null;
    const question = page?.querySelector("[data-question]");
    this.failing = !saved && !question;
    if (xhr.status === 404) this.desk = null; // The event has another address now, or the section is gone.
    if (xhr.status === 500) this.#passedOver.add(item.game);

    let detail = null;
    if (saved) {
      const [game, result] = saved.split(" ");
      detail = { item, game, result };
      localStorage.removeItem(item.key);
      for (const other of this.items) if (other.game === item.game) this.#askAgain.add(other.key);
    } else if (question && localStorage.getItem(item.key)) {
      detail = { item, question };
      this.#store({ ...item, ask: true, refused: !question.dataset.current });
      this.questions.set(item.key, question);
    }
    if (detail) this.dispatchEvent(new CustomEvent("answer", { detail }));
    this.refresh();
    setTimeout(
      () => {
        this.#sending = null;
        this.refresh();
      },
      this.failing ? RETRY_MS : 0,
    );
  }
}

export const outbox = new Outbox(document.getElementById("outbox").dataset.url);
const boards = document.getElementById("boards");
if (boards) outbox.desk = { url: boards.dataset.url, round: boards.dataset.round };
outbox.refresh();
