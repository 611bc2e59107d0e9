import { bars } from "../../charts.js";
import { button, errorLine, fill, h, showingErrors } from "../../dom.js";
import { repeatDetails, runView, start } from "../../parts/runs.js";
import { schemeEditor } from "../../parts/scheme.js";
import { page, remember, state } from "../../state.js";
import { change } from "./changes.js";

const MOST_BARS = 30;
const USUAL = {
  classification: 'AttributeSelection -E InfoGainAttributeEval -S "Ranker -N 5"',
  regression: 'AttributeSelection -E CorrelationAttributeEval -S "Ranker -N 5"',
};

export function rankingView(table) {
  const [error, outcome, name] = [errorLine(), h("div"), `selector of ${table.task}`];
  const choices = () => [
    { name: "AttributeSelection", family: "selection", summary: "An evaluator, and a search." },
  ];
  const onchange = (scheme) => remember({ [name]: scheme });
  const editor = schemeEditor({
    scheme: page[name] ?? USUAL[table.task],
    task: table.task,
    role: "filter",
    choices,
    onchange,
  });
  const rank = showingErrors(error, async () => {
    const selector = await editor.settled();
    const run = await start({
      order: { kind: "selection", selector },
      tables: [table.id],
      title: selector,
    });
    fill(outcome, runView(run.id, found));
  });
  const use = showingErrors(error, async () =>
    change(table, "filter", { scheme: await editor.settled() }),
  );
  const last = state.runs.findLast(
    (run) => run.kind === "selection" && run.tables[0] === table.name,
  );
  if (last) fill(outcome, runView(last.id, found));
  return [
    h(
      ".row",
      button("Rank the columns", rank, ".primary"),
      button("Select in each fold", use),
      h("small.beside", "Selecting adds a filter, so test rows never take part in the choice."),
    ),
    h("details", h("summary", "Evaluator and search"), editor.element),
    error,
    outcome,
  ];
}

function found(run) {
  const { columns, selected, evaluator } = run.found;
  const shown = columns.slice(0, MOST_BARS);
  const names = shown.map((own) => (own.selected ? "✓ " : "") + Object.values(own)[0]);
  return [
    h("p", h("b", "Selected on all rows: "), selected.join(", ") || "none"),
    bars("Scores of the columns", names, { score: shown.map((own) => own.score) }, evaluator),
    repeatDetails(run),
  ];
}
