// Buttons that print the page, or copy a table as text.

const CONFIRMATION_MS = 2000;

async function fetchText(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

// navigator.clipboard is there only over HTTPS or on localhost, and a hall's network is neither.
function copyBySelecting(text, button) {
  const area = document.createElement("textarea");
  area.className = "unseen";
  area.readOnly = true;
  area.style.whiteSpace = "pre"; // Otherwise the tabs would be copied as spaces.
  area.value = text;
  button.after(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  button.focus();
  if (!copied) throw new Error("The browser would not copy.");
}

async function copyTable(button) {
  const pendingText = fetchText(button.dataset.copy);
  if (navigator.clipboard && window.ClipboardItem) {
    // Safari allows the write only within the click, so it is handed the promise of the text.
    const pendingBlob = pendingText.then((text) => new Blob([text], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": pendingBlob })]);
  } else {
    copyBySelecting(await pendingText, button);
  }
}

function confirmCopy(button) {
  button.dataset.label ??= button.textContent;
  button.setAttribute("aria-live", "polite");
  button.textContent = button.dataset.done;
  setTimeout(() => {
    button.textContent = button.dataset.label;
  }, CONFIRMATION_MS);
}

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-print]")) window.print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  try {
    await copyTable(button);
    confirmCopy(button);
  } catch {
    // Where the browser refuses, the text opens as a page, from which it can be copied by hand.
    location.assign(button.dataset.copy);
  }
});
