import * as api from "../api.js";
import {
  button,
  card,
  check,
  dialog,
  errorLine,
  field,
  figure,
  fill,
  h,
  numberInput,
  select,
  showingErrors,
} from "../dom.js";
import { repeatDetails, runView, start } from "../parts/runs.js";
import { table as tableOf } from "../parts/table.js";
import { currentTable, page, remember, show, state } from "../state.js";
import { learnerEditor, needsTable } from "./model.js";
import { heading, history } from "./results.js";

const USUAL_SCHEMES = {
  classification: ["ZeroR", "J48", "NaiveBayes"],
  regression: ["ZeroR", "LinearRegression", "M5P"],
};
const FORMATS = {
  CSV: ["csv", "csv"],
  Markdown: ["markdown", "md"],
  LaTeX: ["latex", "tex"],
  Text: ["text", "txt"],
};
const MARKS = { win: " ▲", loss: " ▼" };

export async function compareScreen() {
  const table = await currentTable();
  if (!table || table.problem)
    return needsTable("A comparison runs several learners on one or more tables.");
  const runs = state.runs.filter((run) => run.kind === "comparison");
  const run = runs.find((own) => own.id === page.comparison) ?? runs.at(-1);
  const outcome = run
    ? card("", heading(run, "compare"), runView(run.id, found))
    : card(
        "No comparison yet",
        h(
          "p",
          "Every learner gets the same folds, again and again. The corrected resampled t-test then says which differ from the first by more than chance.",
        ),
      );
  const earlier =
    runs.length > 1 &&
    card(
      "History",
      history("comparison", run.id, (comparison) => show("compare", { comparison })),
    );
  return h(".split", contestCard(table), h(".stack", outcome, earlier));
}

function contestCard(table) {
  const contest = {
    schemes: USUAL_SCHEMES[table.task],
    without: [],
    folds: 10,
    runs: 10,
    alpha: 0.05,
    measure: "",
    ...page.contest,
  };
  const [error, list] = [errorLine(), h("ol.steps", { "aria-label": "Learners" })];
  const set = (changes) => remember({ contest: Object.assign(contest, changes) });

  function drawList(schemes) {
    contest.schemes = schemes;
    const without = (scheme) => setList(schemes.filter((own) => own !== scheme));
    const item = (scheme, place) =>
      h(
        "li.row",
        h("code.grow", scheme),
        place === 0
          ? h("small", "baseline")
          : button("↑", () => setList([...new Set([scheme, ...schemes])]), ".quiet", {
              title: "Make it the baseline",
              "aria-label": `Make ${scheme} the baseline`,
            }),
        button("✕", () => without(scheme), ".quiet", { "aria-label": `Remove ${scheme}` }),
      );
    fill(list, schemes.map(item));
  }

  function setList(schemes) {
    set({ schemes });
    drawList(schemes);
  }

  function askForLearner() {
    const [editor, ownError] = [learnerEditor(table), errorLine()];
    const add = showingErrors(ownError, async () => {
      setList([...new Set([...contest.schemes, await editor.settled()])]);
      asking.close();
    });
    const asking = dialog(
      "Add a learner",
      editor.element,
      ownError,
      button("Add", add, ".primary"),
    );
  }

  const compare = showingErrors(error, async () => {
    const { schemes, without, measure, ...settings } = contest;
    const tables = state.tables.map((own) => own.id).filter((id) => !without.includes(id));
    const order = { kind: "comparison", schemes, measure: measure || null, ...settings };
    const run = await start({
      order,
      tables,
      title: schemes.map((scheme) => scheme.split(" ")[0]).join(", "),
    });
    show("compare", { comparison: run.id });
    scrollTo(0, 0);
  });
  const tableBox = ({ id, name }) =>
    check(name, !contest.without.includes(id), (isTicked) =>
      set({
        without: isTicked ? contest.without.filter((own) => own !== id) : [...contest.without, id],
      }),
    );
  const number = (label, name) =>
    field(
      label,
      numberInput(contest[name], (value) => set({ [name]: value })),
    );
  drawList(contest.schemes);
  return card(
    "Learners",
    list,
    button("Add a learner…", askForLearner),
    h("h2", "Tables"),
    h("div", state.tables.map(tableBox)),
    h("p.hint", "Each brings its own target and filters. Open more on the Data screen."),
    h(
      ".row.ends",
      number("Folds", "folds"),
      number("Runs", "runs"),
      number("Level", "alpha"),
      field(
        "Measure",
        select([["", "The usual"], ...state.measures], contest.measure, (measure) =>
          set({ measure }),
        ),
      ),
    ),
    button("Compare", compare, ".primary"),
    error,
  );
}

/** The mean to four digits, and its deviation to as many decimals. */
function meanAndDeviation(mean, std) {
  const decimals = Math.min(Math.max(3 - Math.floor(Math.log10(Math.abs(mean) || 1)), 0), 12);
  const fixed = (value) => value?.toFixed(decimals) ?? "?";
  return [fixed(mean), h("small", ` ± ${fixed(std)}`)];
}

function found(run) {
  const { summary, tally, ranking, exports, heading: words } = run.found;
  const [tables, models] = ["data", "model"].map((name) => [
    ...new Set(summary.map((row) => row[name])),
  ]);
  const at = (data, model) => summary.find((row) => row.data === data && row.model === model);
  const cell = ({ mean, std, verdict, p_value }) =>
    h(
      `td.${verdict}`,
      { title: p_value === null ? verdict : `${verdict}, p = ${figure(p_value, 2)}` },
      verdict === "failed" ? "failed" : [meanAndDeviation(mean, std), MARKS[verdict]],
    );
  const counts = (model) =>
    Object.hasOwn(tally, model) ? Object.values(tally[model]).join(" / ") : "baseline";
  const frame = {
    columns: models,
    index: [
      ...tables.map((data) => `${data} (${at(data, models[0]).measure})`),
      "Wins / ties / losses",
    ],
    rows: [
      ...tables.map((data) => models.map((model) => cell(at(data, model)))),
      models.map(counts),
    ],
  };
  const exportsOf = (name) =>
    h(
      ".row",
      h("small", "Export as"),
      Object.entries(FORMATS).map(([label, [format, ending]]) =>
        button(label, () => api.save(exports[`${name}.${format}`], `${name}.${ending}`), "", {
          "aria-label": `Export the ${name} as ${label}`,
        }),
      ),
    );
  return [
    h("p.hint", words.replace("+ and -", "▲ and ▼")),
    tableOf(frame, { kind: ".full.contest" }),
    exportsOf("means"),
    h("h3", "Ranking, by the tests of all pairs"),
    tableOf(ranking),
    exportsOf("ranking"),
    repeatDetails(run),
  ];
}
