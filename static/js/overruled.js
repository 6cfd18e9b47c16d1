// Notices that another desk has changed a result which was entered here. Each stays, also across a
// reload, until it is closed.

const STORAGE_KEY = "closed notices";
const MOST_REMEMBERED = 100;

const list = document.getElementById("overruled");

function closedIds() {
  return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]");
}

// Show each notice once, unless it was closed.
function showNotices() {
  const seen = new Set(closedIds());
  for (const notice of list.querySelectorAll("[data-overruled]")) {
    const id = notice.dataset.overruled;
    if (seen.has(id)) {
      notice.remove();
    } else {
      notice.hidden = false;
      seen.add(id);
    }
  }
}

list.addEventListener("click", (event) => {
  const notice = event.target.closest("button")?.closest("[data-overruled]");
  if (!notice) return;
  const ids = [...closedIds(), notice.dataset.overruled];
  localStorage.setItem(STORAGE_KEY, JSON.stringify(ids.slice(-MOST_REMEMBERED)));
  showNotices();
});

document.addEventListener("htmx:afterRequest", showNotices);
showNotices();
