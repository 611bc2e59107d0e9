import { dialog, fill, h } from "../dom.js";

/** Let the user search a list, which may be on its way. It gives the chosen name, or nothing. */
export async function pick(title, coming) {
  const list = h(".list", h("p.hint", "Loading…"));
  const search = h("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search",
    autofocus: true,
  });
  let entries = [];

  function item({ name, family = "", summary, objection }) {
    const onclick = () => objection || asking.close(name);
    return h(
      "button",
      { onclick, "aria-disabled": Boolean(objection) },
      h("span", name, " ", h("small", family)),
      h("small", objection ? `Does not fit. ${objection}` : summary),
    );
  }

  function narrow() {
    const words = search.value.toLowerCase().split(/\s+/);
    const has = (text) => words.every((word) => text.toLowerCase().includes(word));
    const rank = ({ name, objection }) =>
      4 * Boolean(objection) + 2 * !has(name) + (name.toLowerCase() !== words[0]);
    const found = entries.filter((own) => has(`${own.name} ${own.family ?? ""} ${own.summary}`));
    found.sort((one, other) => rank(one) - rank(other));
    fill(list, found.length ? found.map(item) : h("p.hint", "Nothing has those words."));
  }

  function onkeydown(event) {
    const stops = [search, ...list.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(document.activeElement) + step]?.focus();
    else if (event.key === "Enter" && event.target === search) stops[1]?.click();
    else return;
    event.preventDefault();
  }

  const asking = Object.assign(dialog(title, search, list), { onkeydown });
  const chosen = new Promise((resolve) => {
    asking.onclose = () => resolve(asking.returnValue);
  });
  try {
    entries = await coming;
    search.oninput = narrow;
    narrow();
  } catch (error) {
    fill(list, h("p.error", { role: "alert" }, error.message));
  }
  return chosen;
}
