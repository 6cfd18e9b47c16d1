// Importing: a preview that follows each choice, and uploads that are sent once.
import "./files-suggest.js";

const PARTS = ["summary", "columns", "rows"];
let asked = 0;
let pressed = Promise.resolve();

// Replacing a button between press and release would swallow the click.
document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("[data-preview]") || event.target.closest("select")) return;
  pressed = new Promise((resolve) => {
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => setTimeout(resolve), { once: true });
  });
});

const stateOf = (form) => JSON.stringify([...new FormData(form)]);

async function readAgain(form) {
  const turn = ++asked;
  const sent = stateOf(form);
  const reply = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(
    () => null,
  );
  const page = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
  await pressed;
  // Something newer has been chosen or is being typed, and will ask in its turn. Without a reply, the form stays as it is.
  if (turn !== asked || sent !== stateOf(form) || !reply) return;
  if (!page.querySelector("[data-preview]")) return form.submit();
  const { id, selectionStart, selectionEnd } = document.activeElement;
  const scrolled = form.querySelector("#rows").scrollLeft;
  for (const part of PARTS) document.getElementById(part).replaceWith(page.getElementById(part));
  form.querySelector("#rows").scrollLeft = scrolled;
  const focused = id && document.getElementById(id);
  if (focused) focused.focus({ preventScroll: true });
  if (focused && typeof selectionStart === "number")
    focused.setSelectionRange(selectionStart, selectionEnd);
}

document.addEventListener("change", (event) => {
  const form = event.target.closest("[data-preview]");
  if (form) readAgain(form);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[data-preview]") && !event.submitter?.name) {
    event.preventDefault();
    readAgain(form);
  } else if (form.matches("[data-slow]")) {
    if (form.ariaBusy === "true") event.preventDefault();
    form.ariaBusy = "true";
  }
});

addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("[data-slow]")) form.ariaBusy = null;
});
