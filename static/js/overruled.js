// Notices that another desk has changed a result which was entered here. Each stays, also across a reload, until closed.

const CLOSED = "closed notices";
const REMEMBERED = 100;

const list = document.getElementById("overruled");
const closed = () => JSON.parse(localStorage.getItem(CLOSED) ?? "[]");

function show() {
  const passed = new Set(closed());
  for (const notice of list.querySelectorAll("[data-overruled]")) {
    if (passed.has(notice.dataset.overruled)) notice.remove();
    notice.hidden = false;
    passed.add(notice.dataset.overruled);
  }
}

list.addEventListener("click", (event) => {
  const notice = event.target.closest("button")?.closest("[data-overruled]");
  if (!notice) return;
  localStorage.setItem(
    CLOSED,
    JSON.stringify([...closed(), notice.dataset.overruled].slice(-REMEMBERED)),
  );
  show();
});
document.addEventListener("htmx:afterRequest", show);
show();
