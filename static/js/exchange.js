// Importing: a preview that follows each choice, and uploads that are sent once.
import "./suggest.js";

const PREVIEW_PARTS = ["summary", "columns", "rows"];

let latestRequest = 0;
let pointerReleased = Promise.resolve();

// Changing a button between press and release would swallow the click.
document.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("[data-preview]") || target.closest("select")) return;
  pointerReleased = new Promise((resolve) => {
    const afterClick = () => setTimeout(resolve);
    window.addEventListener("pointerup", afterClick, { once: true });
    window.addEventListener("pointercancel", afterClick, { once: true });
  });
});

// A form's values, as a text that can be compared.
function valuesOf(form) {
  return JSON.stringify([...new FormData(form)]);
}

// Post a form, and return the page that answers it, or null without a connection.
async function postForm(form) {
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form) });
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}

async function refreshPreview(form) {
  const request = ++latestRequest;
  const sentValues = valuesOf(form);
  const page = await postForm(form);
  await pointerReleased;
  if (!page) return;
  // Something newer has been chosen or is being typed, and will ask in its turn.
  if (request !== latestRequest || sentValues !== valuesOf(form)) return;
  if (!page.querySelector("[data-preview]")) {
    form.submit(); // The answer is another page, which the browser must go to.
    return;
  }
  // The server has seen every value, so unlike in morph.js its answer overrules all of them.
  for (const id of PREVIEW_PARTS) {
    Idiomorph.morph(document.getElementById(id), page.getElementById(id));
  }
}

document.addEventListener("change", (event) => {
  const form = event.target.closest("[data-preview]");
  if (form) refreshPreview(form);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[data-preview]") && !event.submitter?.name) {
    event.preventDefault();
    refreshPreview(form);
  } else if (form.matches("[data-slow]")) {
    if (form.ariaBusy === "true") event.preventDefault();
    form.ariaBusy = "true";
  }
});

// After the Back button, an upload can be sent again.
window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("[data-slow]")) {
    form.ariaBusy = null;
  }
});
