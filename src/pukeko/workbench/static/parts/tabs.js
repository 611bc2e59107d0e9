import { fill, h } from "../dom.js";
import { page, remember } from "../state.js";

/** `panels` has a function that makes each, by its title. The page remembers the choice as `name`. */
export function tabs(name, panels) {
  const titles = Object.keys(panels).filter((title) => panels[title]);
  const panel = h(".stack", { role: "tabpanel" });
  const buttons = titles.map((title) =>
    h("button", { role: "tab", name: title, onclick: () => choose(title) }, title),
  );

  function open(title) {
    for (const tab of buttons) {
      tab.ariaSelected = tab.name === title;
      tab.tabIndex = tab.name === title ? 0 : -1;
    }
    panel.ariaLabel = title;
    fill(panel, panels[title]());
  }

  function choose(title) {
    remember({ [name]: title });
    open(title);
  }

  function onkeydown(event) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const next = buttons.at((buttons.indexOf(event.target) + step) % buttons.length);
    next.focus();
    choose(next.name);
  }

  open(titles.includes(page[name]) ? page[name] : titles[0]);
  return h(".stack", h("div", { role: "tablist", onkeydown }, buttons), panel);
}
