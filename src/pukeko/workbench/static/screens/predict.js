import * as api from "../api.js";
import {
  button,
  card,
  count,
  emptyState,
  errorLine,
  field,
  figure,
  fill,
  findings,
  h,
  later,
  latest,
  percent,
  select,
  showingErrors,
} from "../dom.js";
import { fileChoice, isModel, uploadButton } from "../parts/files.js";
import { repeatDetails, runView, start, when } from "../parts/runs.js";
import { table } from "../parts/table.js";
import { page, reload, remember, show, state } from "../state.js";
import { headline } from "./results/figures.js";
import { modelView } from "./results/model.js";

const MOST_CLASSES = 5;

export function predictScreen() {
  const runs = state.runs.filter((run) => run.kind === "evaluation" && run.state === "done");
  const files = state.files.filter(isModel);
  const models = [
    ...runs.map((run) => [run.id, `${run.title.slice(0, 60)} on ${run.tables[0]}, ${when(run)}`]),
    ...files.map((file) => [file.id, file.name]),
  ];
  const error = errorLine();
  const open = uploadButton("Open a model file…", error, async (file) => {
    if (!isModel(file))
      throw new Error(`${file.name} is no model file. Choose one whose name ends in .pukeko.`);
    show("predict", { model: file.id });
  });
  if (!models.length) {
    return emptyState(
      "No model yet",
      h("p", "Every run leaves a model that is trained on all rows."),
      h("a", { href: "#model" }, "Run a learner on the Model screen"),
      open,
      error,
    );
  }
  const id = models.some(([own]) => own === page.model) ? page.model : models.at(-1)[0];
  const about = api.get(`models/${id}`);
  const save = showingErrors(error, async () =>
    api.download(`models/${id}/file`, (await about).name),
  );
  const close = showingErrors(error, async () => {
    await api.remove(`files/${id}`);
    await reload();
    show("predict");
  });
  const choice = field(
    "Model",
    select(models.toReversed(), id, (model) => show("predict", { model })),
  );
  return h(
    ".stack",
    card(
      "",
      h(
        ".row.ends",
        h(".grow", choice),
        button("Save the model", save),
        open,
        files.some((file) => file.id === id) && button("Close", close, ".quiet"),
      ),
      error,
    ),
    later(async () => {
      const model = await about;
      const reading = h(
        "details.card",
        { ontoggle: () => reading.children.length < 2 && reading.append(modelView(id)) },
        h("summary", "Read the model"),
      );
      return [
        findings(
          model.holds.length
            ? [
                `Its file holds ${[...new Set(model.holds)].join(" and ")}, so share it as you would the data.`,
              ]
            : [],
        ),
        h(".split.even", rowCard(id, model), fileCard(id)),
        reading,
      ];
    }),
  );
}

function rowCard(id, { target, columns, nColumns }) {
  const [error, answer, cells] = [errorLine(), h(".stack", { role: "status" }), new Map()];
  const predict = latest(
    showingErrors(error, async () => {
      const said = await api
        .post(`models/${id}/row`, Object.fromEntries(cells))
        .catch((failure) => {
          fill(answer);
          throw failure;
        });
      const [prediction, ...shares] = said.rows[0];
      const likeliest = shares
        .map((share, k) => [said.columns[k + 1].replace("probability_", ""), share])
        .sort((one, other) => other[1] - one[1]);
      const line = ([label, share]) =>
        h(
          ".thirds",
          h("span.clipped", label),
          h("progress", { value: share, "aria-label": label }),
          h("span", percent(share)),
        );
      fill(
        answer,
        headline({ [`Predicted ${target}`]: figure(prediction, 6) }),
        h("div", likeliest.slice(0, MOST_CLASSES).map(line)),
        findings(said.warnings),
      );
    }),
  );
  const input = ({ name, kind, labels }) => {
    const set = (text) => predict(cells.set(name, text));
    const typed = {
      placeholder: kind === "date" ? "as 2024-01-31" : "missing",
      oninput: (event) => set(event.target.value),
    };
    return field(name, labels ? select([["", "missing"], ...labels], "", set) : h("input", typed));
  };
  predict();
  const hidden =
    nColumns > columns.length &&
    h(
      "p.hint",
      `${count(nColumns - columns.length)} more columns are taken as missing. For those, score a file.`,
    );
  return card(
    "Type one row",
    h(".stack.pinned", answer, error),
    h(".gallery.small", columns.map(input)),
    hidden,
  );
}

function fileCard(model) {
  const [error, choice, outcome] = [errorLine(), h("div"), h("div")];
  const keep = h("textarea", { rows: 1 });
  const drawChoice = () =>
    fill(
      choice,
      fileChoice("File to score", page.scored, error, (scored) => {
        remember({ scored });
        drawChoice();
      }),
    );
  const score = showingErrors(error, async () => {
    const file = state.files.find((own) => own.id === page.scored);
    if (!file) throw new Error("Choose or upload a file first.");
    const order = {
      kind: "scoring",
      model,
      file: file.id,
      keep: keep.value.split("\n").filter(Boolean),
    };
    const run = await start({ order, title: file.name });
    remember({ scoring: [model, run.id] });
    fill(outcome, runView(run.id, scores));
  });
  const [lastModel, last] = page.scoring ?? [];
  if (lastModel === model && state.runs.some((run) => run.id === last))
    fill(outcome, runView(last, scores));
  return card(
    "Score a file",
    drawChoice(),
    field("Columns to copy", keep, "Such as an id, one on each line"),
    h(".row", button("Score", score, ".primary")),
    error,
    outcome,
  );
}

function scores(run) {
  const error = errorLine();
  const download = showingErrors(error, () =>
    api.download(`runs/${run.id}/predictions`, "predictions.csv"),
  );
  return [
    h(".row", h("h3.grow", `${run.title}: ${run.headline}`), button("Download", download)),
    error,
    table(run.found.head, { corner: "Row" }),
    repeatDetails(run),
  ];
}
