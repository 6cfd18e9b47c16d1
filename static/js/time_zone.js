// A new club gets this browser's time zone. It is filled in on sending, since the form may come
// later, in a dialog.

function fillInTimeZone(event) {
  const field = event.target.querySelector("[data-time-zone]");
  if (field) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
}

document.addEventListener("submit", fillInTimeZone, { capture: true });
