import * as api from "../api.js";
import { button, card, emptyState, errorLine, fill, h, showingErrors } from "../dom.js";
import { onRuns, repeatView, runView, when } from "../parts/runs.js";
import { tabs } from "../parts/tabs.js";
import { page, reload, show, state } from "../state.js";
import { curvesView } from "./results/curves.js";
import { errorsView } from "./results/errors.js";
import { autoView, figuresView, importanceView } from "./results/figures.js";
import { modelView } from "./results/model.js";

export function resultsScreen() {
  const runs = state.runs.filter((run) => run.kind === "evaluation");
  if (!runs.length) {
    return emptyState(
      "No runs yet",
      h("p", "Each run is kept here, with its figures, curves and model."),
      h("a", { href: "#model" }, "Run a learner on the Model screen"),
    );
  }
  const run = runs.find((own) => own.id === page.run) ?? runs.at(-1);
  return h(
    ".split.narrow",
    card(
      "History",
      history("evaluation", run.id, (id) => show("results", { run: id })),
    ),
    card("", heading(run, "results"), runView(run.id, views)),
  );
}

/** The runs of a kind, the latest first. */
export function history(kind, current, choose) {
  const list = h(".list.history");
  const item = (run) =>
    h(
      "button",
      {
        name: run.id,
        title: `${run.title} on ${run.tables.join(", ")}`,
        "aria-pressed": run.id === current,
        onclick: () => choose(run.id),
      },
      h("span.clipped", run.title),
      h(
        "small.clipped",
        [run.headline || (run.state !== "done" && run.state), run.tables.join(", ")]
          .filter(Boolean)
          .join(" · "),
      ),
    );
  const draw = () =>
    fill(
      list,
      state.runs
        .filter((run) => run.kind === kind)
        .reverse()
        .map(item),
    );
  onRuns(
    list,
    (run) => (run.state !== "running" || !list.querySelector(`[name="${run.id}"]`)) && draw(),
  );
  return draw();
}

export function heading(run, screen) {
  const error = errorLine();
  const forget = showingErrors(error, async () => {
    if (!confirm("Delete this run, and its model?")) return;
    await api.remove(`runs/${run.id}`);
    await reload();
    show(screen);
  });
  const title = h(
    ".grow",
    h("h1", run.title),
    h("p.hint", `${run.tables.join(", ")} · ${when(run)}`),
  );
  return [h(".row", title, button("Delete", forget, ".quiet")), error];
}

function views(run) {
  const hasClasses = Boolean(run.classes);
  const [{ edits, filters }] = Object.values(run.setups);
  const steps = (title, own) =>
    own.length > 0 && h("p.hint", `${title}: `, h("code", own.join("; ")));
  const panels = tabs("resultTab", {
    Figures: () => figuresView(run),
    Auto: run.found.auto && (() => autoView(run)),
    Curves: hasClasses && (() => curvesView(run)),
    Errors: () => errorsView(run),
    Model: () => modelView(run.id, run.classes),
    Importance: () => importanceView(run),
    Text: () => h("pre", { tabIndex: 0 }, run.found.text),
    Repeat: () => repeatView(run),
  });
  return [steps("Applied once", edits), steps("Refitted in each fold", filters), panels];
}
