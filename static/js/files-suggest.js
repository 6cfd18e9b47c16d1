// Suggestions of members and from the rating list under a name input, as a combobox. templates/files/suggest.html is the markup.
import { fold } from "./fold.js";

const PERSONAL = ["member", "title", "federation", "fide_id", "national_id", "sex", "birth"];
const USUAL = ["club", "grade"]; // Only a member brings these, so what was typed stays otherwise.
const boxes = new WeakMap();
let made = 0;

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text ?? "" });
}

class Box {
  players = [];
  active = -1;
  chosen = null;
  asked = 0;

  constructor(input, holder) {
    Object.assign(this, {
      input,
      url: holder.dataset.suggest,
      list: holder.querySelector("ul"),
      note: holder.querySelector("p"),
    });
    this.list.id = `suggestions-${++made}`;
    Object.assign(input, {
      role: "combobox",
      ariaAutoComplete: "list",
      ariaExpanded: "false",
      autocomplete: "off",
    });
    input.setAttribute("aria-controls", this.list.id);
    input.addEventListener("keydown", (event) => this.press(event));
    input.addEventListener("blur", () => this.close());
    this.list.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays in the input.
    this.list.addEventListener("click", (event) =>
      this.choose([...this.list.children].indexOf(event.target.closest("li"))),
    );
  }

  async ask() {
    this.letGo();
    const turn = ++this.asked;
    const url = new URL(this.url, location.href);
    url.searchParams.set("q", this.input.value);
    const found = await fetch(url)
      .then((reply) => reply.json())
      .catch(() => ({ players: [] }));
    if (turn !== this.asked) return;
    if (!this.chosen) this.note.textContent = found.problem ?? "";
    this.show(found.players);
  }

  // Another name must not keep the ID of the one chosen before. Turning it round or adding accents may.
  letGo() {
    const words = (text) => fold(text).split(" ").sort().join();
    if (!this.chosen || !this.chosen.name || words(this.input.value) === words(this.chosen.name))
      return;
    for (const name of [...PERSONAL, ...USUAL, "rating"]) {
      const field = this.input.form.elements[name];
      if (field?.value === String(this.chosen[name] ?? "")) field.value = "";
    }
    this.chosen = null;
  }

  show(players) {
    this.players = players;
    this.list.replaceChildren(
      ...players.map(({ values, about }, index) => {
        const option = Object.assign(element("li"), {
          id: `${this.list.id}-${index}`,
          role: "option",
        });
        option.append(
          element("span", `${values.title} ${values.name}`.trim()),
          element("b", values.rating),
          element("small", about),
        );
        return option;
      }),
    );
    this.list.hidden = !players.length;
    this.input.ariaExpanded = String(players.length > 0);
    this.mark(-1);
  }

  close() {
    this.asked++;
    this.show([]);
  }

  mark(index) {
    this.active = index;
    [...this.list.children].forEach(
      (option, place) => (option.ariaSelected = String(place === index)),
    );
    const option = this.list.children[index];
    if (!option) return this.input.removeAttribute("aria-activedescendant");
    this.input.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  // Enter takes a suggestion only after the arrows have marked one, or for an ID: a newcomer's name goes in as typed.
  press(event) {
    const count = this.players.length;
    if (!count) return;
    const typed = this.input.value.trim().toUpperCase();
    const byId = this.players.findIndex(({ values }) =>
      [values.fide_id, values.national_id].includes(typed),
    );
    if (event.key === "ArrowDown") this.mark((this.active + 1) % count);
    else if (event.key === "ArrowUp") this.mark((Math.max(this.active, 0) + count - 1) % count);
    else if (event.key === "Enter" && Math.max(this.active, byId) >= 0)
      this.choose(this.active >= 0 ? this.active : byId);
    else if (event.key === "Escape") this.close();
    else return;
    event.preventDefault();
  }

  choose(index) {
    if (index < 0) return;
    const { values, about } = this.players[index];
    for (const name of ["name", "rating", ...PERSONAL, ...USUAL.filter((name) => values[name])]) {
      const field = this.input.form.elements[name];
      if (field) field.value = values[name] ?? "";
    }
    this.chosen = values;
    this.note.textContent = about;
    this.close();
  }
}

document.addEventListener("input", (event) => {
  const input = event.target;
  const holder =
    input.name === "name" && input.parentElement.querySelector(":scope > [data-suggest]");
  if (!holder) return;
  if (!boxes.has(input)) boxes.set(input, new Box(input, holder));
  boxes.get(input).ask();
});
