import { button, card, dialog, errorLine, h, showingErrors } from "../../dom.js";
import { schemeEditor } from "../../parts/scheme.js";
import { page, remember } from "../../state.js";
import { change } from "./changes.js";

export function stepsCard(table) {
  const { edits, filters, reading } = table.setup;
  const dropped = reading.drop?.length ? [`Without ${reading.drop.join(", ")}`] : [];
  return card(
    "Filters and edits",
    group("Applied once", "They define the problem.", [
      `Target: ${table.target}`,
      ...dropped,
      ...edits,
    ]),
    group(
      "Refitted in each fold",
      "They never see test rows, and are saved with the model. This screen shows them on all rows.",
      filters,
    ),
    button("Add a filter…", () => askForFilter(table)),
  );
}

function group(title, hint, steps) {
  const items = steps.length
    ? steps.map((step) => h("li", h("code", step)))
    : h("li.hint", "None yet");
  return h("div", h("h3", title), h("p.hint", hint), h("ol.steps", { "aria-label": title }, items));
}

function askForFilter(table) {
  const error = errorLine();
  const editor = schemeEditor({
    scheme: page.filter ?? "Normalize",
    task: table.task,
    role: "filter",
    onchange: (filter) => remember({ filter }),
  });
  const apply = showingErrors(error, async () => {
    await change(table, "filter", { scheme: await editor.settled() });
    asking.close();
  });
  const asking = dialog("Add a filter", editor.element, error, button("Apply", apply, ".primary"));
}
