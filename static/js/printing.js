// Buttons that print the page, or copy a table as text.

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

// The clipboard interface is only there over HTTPS or on localhost, and a hall's network is neither.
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

async function copy(button) {
  const text = fetched(button.dataset.copy);
  if (navigator.clipboard && window.ClipboardItem) {
    // Safari allows the write only within the click, so it is handed the promise of the text.
    const blob = text.then((words) => new Blob([words], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } else {
    copyBySelecting(await text, button);
  }
}

function confirmCopy(button) {
  button.dataset.label ??= button.textContent;
  button.setAttribute("aria-live", "polite");
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  // Where the browser refuses, the text opens as a page, from which it can be copied by hand.
  if (button)
    copy(button).then(
      () => confirmCopy(button),
      () => location.assign(button.dataset.copy),
    );
});
