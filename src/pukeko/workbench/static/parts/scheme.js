// A scheme as a Weka line and as a form, each of which updates the other.

import * as api from "../api.js";
import { button, errorLine, field, fill, h, latest, select } from "../dom.js";
import { pick } from "./picker.js";
import { slider } from "./slider.js";

const TYPING_PAUSE = 350; // milliseconds

/**
 * `role` is null for a learner, and `choices` may give the list to pick from. `onchange` hears of
 * each valid scheme. `settled()` gives the scheme once all is checked, or fails as the form has.
 */
export function schemeEditor({ scheme, task, role = null, choices, onchange, sliders = false }) {
  const [head, options, lineError] = [h(".stack"), h(".stack"), errorLine()];
  const line = h("textarea.line", { rows: 1, spellcheck: false, value: scheme });
  const element = h(".stack", head, field("Weka line", line), lineError, options);
  let queue = Promise.resolve();
  let typing = null;

  /** One change at a time, each to the scheme that the last one left. */
  function change(request, error, draw) {
    queue = queue.then(async () => {
      try {
        const form = await api.post("form", { scheme, task, role, ...request });
        scheme = form.scheme;
        error.textContent = lineError.textContent = "";
        if (document.activeElement !== line) line.value = scheme;
        if (draw) drawForm(form);
        await onchange?.(scheme);
      } catch (failure) {
        error.textContent = failure.message;
        if (!head.firstChild) drawForm({ name: "Choose", idea: "", fields: [] });
      }
    });
    return queue;
  }

  function readLine() {
    clearTimeout(typing);
    typing = null;
    return change({ scheme: line.value }, lineError, true);
  }

  function chooser(name, ownRole, chosen) {
    const list = () =>
      ownRole === role && choices
        ? choices()
        : api.get("components", { role: ownRole ?? "classifier" });
    const choose = async () => {
      const title = `Choose a ${ownRole ?? "learner"}`.replace("a e", "an e");
      const picked = await pick(title, list());
      if (picked) chosen(picked);
    };
    return button(name, choose, ".chooser", { "aria-haspopup": "dialog" });
  }

  function drawForm(form) {
    const choose = chooser(form.name, role, (picked) =>
      change({ scheme: picked }, lineError, true),
    );
    choose.name = "scheme";
    fill(head, h(".row", choose, h("small.beside", form.idea.split("\n\n")[0])));
    fill(options, fields(form, []));
  }

  function fields(form, place) {
    const isNested = (own) => own.kind.startsWith("member");
    const [plain, nested] = [
      form.fields.filter((own) => !isNested(own)),
      form.fields.filter(isNested),
    ];
    return h(
      ".options",
      plain.map((own) => option(own, [...place, own.name])),
      nested.map((own) => members(own, [...place, own.name])),
    );
  }

  function members(own, place) {
    const error = errorLine();
    const isList = own.kind === "members";
    const set = (at, value) => change({ place: at, value }, error, true);
    const member = (form, position) => {
      const at = isList ? [...place, position] : place;
      const choose = Object.assign(
        chooser(form.name, own.role, (picked) => set(at, picked)),
        { name: at.join(".") },
      );
      const drop =
        isList && own.value.length > 1 && button("Remove", () => set(at, null), ".quiet");
      return h(".member", h(".row", title(own), choose, drop), fields(form, at));
    };
    const add =
      isList &&
      chooser("Add another", own.role, (picked) => set([...place, own.value.length], picked));
    return h("div", own.value.map(member), add, error);
  }

  function option(own, place) {
    const error = errorLine();
    const set = latest((value) => change({ place, value }, error, false));
    const input = Object.assign(control(own, set), {
      name: place.join("."),
      id: `option-${crypto.randomUUID()}`,
    });
    const slide = (value) => {
      input.value = value;
      set(value);
    };
    const label = h("label", { htmlFor: input.id }, title(own));
    const hasSlider = sliders && own.range && own.name !== "random_state";
    return h(
      ".option",
      { title: own.help },
      label,
      input,
      h("small", own.help),
      hasSlider && slider(own, slide),
      error,
    );
  }

  async function settled() {
    if (typing) readLine();
    await queue;
    if (element.querySelector(".error:not(:empty)"))
      throw new Error("Correct the scheme first, where it is marked.");
    return scheme;
  }

  line.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(readLine, TYPING_PAUSE);
  };
  line.onblur = () => typing && readLine();
  readLine();
  return { element, settled, set: (text) => change({ scheme: text }, lineError, true) };
}

const title = ({ name, flag }) =>
  h("span", name.replaceAll("_", " "), " ", h("code.clipped", { title: flag }, flag));

function control({ kind, value, choices }, set) {
  if (kind === "choice") return select(choices, value, set);
  if (kind === "switch")
    return h("input", {
      type: "checkbox",
      checked: value,
      onchange: (event) => set(event.target.checked),
    });
  return h(kind === "lines" ? "textarea" : "input", {
    value,
    spellcheck: false,
    onchange: (event) => set(event.target.value),
  });
}
