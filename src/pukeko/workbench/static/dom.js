// Making elements. Whatever is not a node becomes text, so no name or label is ever read as HTML.

export function h(kind, ...content) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  const settings = content[0]?.constructor === Object ? content.shift() : {};
  element.append(...nodes(content));
  for (const [name, value] of Object.entries(settings)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else if (value !== undefined) element[name] = value;
  }
  return element;
}

function nodes(content) {
  return content.flat(Infinity).filter((item) => item !== false && item != null && item !== "");
}

/** Replace an element's content. The keyboard's focus stays with the control of the same name. */
export function fill(element, ...content) {
  const name = element.contains(document.activeElement) && document.activeElement.name;
  element.replaceChildren(...nodes(content));
  if (name) element.querySelector(`[name="${CSS.escape(name)}"]`)?.focus({ preventScroll: true });
  return element;
}

const FAILED = Symbol("failed");

export const errorLine = () => h("p.error", { role: "alert" });

/** A handler that shows its failure in `line`, which stands beside its cause. */
export function showingErrors(line, act) {
  return async (...given) => {
    line.textContent = "";
    try {
      await act(...given);
    } catch (error) {
      line.textContent = error.message;
      return FAILED;
    }
  };
}

/** An element that is filled in once `load` has given its content. */
export function later(load) {
  const element = h(".stack", h("p.hint", "Loading…"));
  load().then(
    (content) => fill(element, content),
    (error) => fill(element, h("p.error", { role: "alert" }, error.message)),
  );
  return element;
}

/** One call at a time. Of those that come meanwhile, only the last is made. */
export function latest(act) {
  let waiting = null;
  let isBusy = false;
  return async (...given) => {
    waiting = given;
    if (isBusy) return;
    isBusy = true;
    try {
      while (waiting) {
        const now = waiting;
        waiting = null;
        await act(...now);
      }
    } finally {
      isBusy = false;
    }
  };
}

export const card = (title, ...content) =>
  h("section.card.stack", title && h("h2", title), content);

export const button = (text, onclick, kind = "", more = {}) =>
  h(`button${kind}`, { type: "button", name: text, onclick, ...more }, text);

export const field = (label, control, hint) =>
  h(
    "label.field",
    label,
    Object.assign(control, { name: control.name || label }),
    hint && h("small", hint),
  );

export function check(label, checked, onchange, more = {}) {
  const changed = (event) => onchange(event.target.checked);
  return h(
    "label.check",
    h("input", { type: "checkbox", name: label, checked, onchange: changed, ...more }),
    label,
  );
}

/** `choices` are values, or pairs of a value and its text. One that is refused does not stay. */
export function select(choices, value, onchange, more = {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  const options = pairs.map(([own, text]) => h("option", { value: own }, text));
  const element = h("select", { value: value ?? "", ...more }, options);
  let accepted = element.value;
  element.onchange = async () => {
    const chosen = element.value;
    if ((await onchange(chosen)) === FAILED) element.value = accepted;
    else accepted = chosen;
  };
  return element;
}

/** One that is left without a number gets its last one back. */
export function numberInput(value, onchange) {
  const element = h("input", { type: "number", step: "any", defaultValue: value });
  element.onchange = () => {
    element.defaultValue = element.value ||= element.defaultValue;
    onchange(element.valueAsNumber);
  };
  return element;
}

export const emptyState = (title, ...content) => h(".empty.stack", h("h1", title), content);

/** It is shown at once, and is gone once it is closed. */
export function dialog(title, ...content) {
  const heading = h(
    ".row",
    h("h2.grow", title),
    button("Close", () => element.close(), ".quiet"),
  );
  const element = h("dialog.card", { "aria-label": title }, h(".stack", heading, content));
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

export const findings = (texts) => texts.map((text) => h("p.finding", text));

export function figure(value, digits = 4) {
  if (value == null) return "?";
  if (typeof value !== "number") return String(value);
  if (Number.isInteger(value) && Math.abs(value) < 1e15) return String(value);
  const isLong = Math.abs(value) >= 10 ** digits && Math.abs(value) < 1e15;
  return isLong ? value.toFixed(0) : String(Number(value.toPrecision(digits)));
}

export const count = (number) => number.toLocaleString("en");
export const percent = (share) => (share == null ? "?" : `${(100 * share).toFixed(1)}%`);
