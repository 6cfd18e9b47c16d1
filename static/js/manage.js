// What all of the director's pages share: dialogs, menus, filters and the state of the connection.
import { matches } from "./fold.js";
import "./outbox-panel.js";
import "./overruled.js";

export const dialog = document.getElementById("dialog");
const offline = document.getElementById("offline");
const NO_CONNECTION = offline.textContent;

export function openDialog(url) {
  return htmx.ajax("GET", url, { source: dialog, target: dialog, swap: "innerHTML" });
}

export function showDialog() {
  if (!dialog.open) dialog.showModal();
  const wanted = dialog.querySelector('[aria-invalid="true"], [autofocus]');
  (
    wanted ?? dialog.querySelector("form > .fields > :first-child > :is(input, select, textarea)")
  )?.focus();
}

// The rows under a filter box that its text leaves showing.
export function applyFilter(box) {
  const rows = [...document.querySelectorAll(`${box.dataset.filter} [data-text]`)];
  for (const row of rows) row.hidden = !matches(box.value, row.dataset.text);
  box.dispatchEvent(new Event("filtered", { bubbles: true }));
  return rows.filter((row) => !row.hidden);
}

document.addEventListener("click", (event) => {
  const within = (selector) => event.target.closest(selector);
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target) || within(".menu > div :is(a, button):not([data-copy])"))
      menu.open = false;
  }
  const link = within("a[data-dialog]");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    openDialog(link.href);
  }
  if (within("[data-close]")) dialog.close();
  const all = within("[data-set-all]");
  for (const radio of all?.form.querySelectorAll(`[type="radio"][value="${all.dataset.setAll}"]`) ??
    [])
    radio.checked = true;
});

document.addEventListener(
  "input",
  (event) => event.target.dataset.filter && applyFilter(event.target),
);

document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
  if (event.key !== "Enter" || !box.dataset?.filter) return;
  event.preventDefault();
  const shown = applyFilter(box);
  if (shown.length !== 1 || !box.value.trim()) return;
  const choice = shown[0].matches("[data-choose]")
    ? shown[0]
    : shown[0].querySelector("[data-choose], a");
  if (choice?.getAttribute("aria-pressed") !== "true") choice?.click();
  box.value = "";
  applyFilter(box);
});

// A long row of rounds or settings scrolls, and starts with its current one in the middle.
function revealCurrent(within) {
  for (const current of within.querySelectorAll("nav:is(.switch, .groups) > [aria-current]")) {
    const [own, row] = [
      current.getBoundingClientRect(),
      current.parentNode.getBoundingClientRect(),
    ];
    current.parentNode.scrollLeft += (own.left + own.right - row.left - row.right) / 2;
  }
}
revealCurrent(document);
document.addEventListener("htmx:load", (event) => revealCurrent(event.target));

document.addEventListener(
  "htmx:afterSwap",
  (event) => event.detail.target === dialog && showDialog(),
);
document.addEventListener("htmx:afterSettle", () => {
  for (const box of document.querySelectorAll("[data-filter]")) if (box.value) applyFilter(box);
});

// A live list waits while one of its menus is open, rather than closing it under the pointer.
for (const moment of ["htmx:beforeRequest", "htmx:beforeSwap"]) {
  document.addEventListener(moment, (event) => {
    const list = event.detail.target;
    if (list?.matches("[data-live]") && list.querySelector(".menu[open]")) event.preventDefault();
  });
}

// A live update keeps open whatever was unfolded.
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const incoming = event.detail.fragment.querySelectorAll("details.fold");
  event.detail.target.querySelectorAll("details.fold").forEach((fold, index) => {
    if (fold.open && incoming[index]) incoming[index].open = true;
  });
});

document.addEventListener("htmx:afterRequest", (event) => {
  const status = event.detail.xhr.status;
  offline.hidden = status > 0 && status < 500;
  // A full disk, or a database that is away, is answered with a sentence.
  const explained =
    status >= 500 && event.detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const trouble = explained ? event.detail.xhr.responseText : NO_CONNECTION;
  if (offline.textContent !== trouble) offline.textContent = trouble;
  // Something that this page shows is gone, or the session has ended. Results that wait are kept by the outbox.
  if ((status === 403 || status === 404) && event.detail.requestConfig.verb === "get")
    location.reload();
});

const asked = document.querySelector("[data-open-now]");
if (asked) {
  const round = new URLSearchParams(location.search).get("round");
  history.replaceState(
    null,
    "",
    location.pathname + (round ? `?${new URLSearchParams({ round })}` : ""),
  );
  openDialog(asked.href);
}
document.getElementById(location.hash.slice(1))?.focus();
