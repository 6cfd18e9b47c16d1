// The public pages and the director's Standings tab. Every link here also works without this script.

import "./printing.js";
import { refreshCards } from "./public-follow.js";
import { keepLive, load, morph } from "./public-live.js";

const sheet = document.getElementById("sheet");
let opened = "";

// A working or a pairing's reasons, taken out of the page that the link leads to.
async function fillSheet(address) {
  const fresh = (await load(address)).page.querySelector("[data-opened]");
  if (!fresh) throw new Error(address);
  if (address === opened) morph(sheet.lastElementChild, wrapped(fresh));
}

function wrapped(content) {
  const holder = document.createElement("div");
  holder.append(content);
  return holder;
}

async function openSheet(link) {
  const address = (opened = link.href);
  try {
    await fillSheet(address);
    if (!sheet.open) sheet.showModal();
  } catch {
    document.getElementById("stale")?.removeAttribute("hidden");
  }
}

function revealButtons() {
  for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-sheet]");
  if (
    link &&
    sheet?.showModal &&
    !event.ctrlKey &&
    !event.metaKey &&
    !link.closest(".card > [data-opened]")
  ) {
    event.preventDefault();
    openSheet(link);
  }
  if (!event.target.closest("#rounds")) document.getElementById("rounds")?.removeAttribute("open");
  if (event.target === sheet) sheet.close();
});

revealButtons();
for (const current of document.querySelectorAll(".switch > [aria-current]")) {
  current.parentNode.scrollLeft +=
    current.getBoundingClientRect().right - current.parentNode.getBoundingClientRect().right + 60;
}

keepLive({
  everyMs: 5000,
  answered(changed) {
    refreshCards(changed);
    if (!changed) return;
    revealButtons();
    if (sheet?.open) fillSheet(opened).catch(() => {}); // It stays as it is, and the next poll says what is wrong.
  },
});
