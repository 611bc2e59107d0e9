import * as api from "../api.js";
import {
  button,
  card,
  check,
  emptyState,
  errorLine,
  field,
  fill,
  h,
  numberInput,
  showingErrors,
} from "../dom.js";
import { fileChoice, uploadButton } from "../parts/files.js";
import { start } from "../parts/runs.js";
import { schemeEditor } from "../parts/scheme.js";
import { table as tableOf } from "../parts/table.js";
import { currentTable, page, remember, show } from "../state.js";
import { columnChoice } from "./data/reading.js";
import { CORNER } from "./results/matrix.js";

const USUAL_TEST = {
  method: "folds",
  folds: 10,
  percentage: 66,
  seed: 1,
  test_file: null,
  cheapest: false,
  importance: false,
};
const METHODS = { folds: "Cross-validation", split: "A percentage split", test: "A test file" };
const MOST_COSTED_CLASSES = 12;

export const needsTable = (purpose) =>
  emptyState(
    "No table is ready",
    h("p", purpose),
    h("a", { href: "#data" }, "Open one on the Data screen"),
  );

export function learnerEditor(table) {
  const name = `learner of ${table.task}`;
  return schemeEditor({
    scheme: page[name] ?? (table.task === "classification" ? "J48" : "LinearRegression"),
    task: table.task,
    choices: () => api.get(`tables/${table.id}/learners`),
    onchange: (scheme) => remember({ [name]: scheme }),
  });
}

export async function modelScreen() {
  const table = await currentTable();
  if (!table || table.problem) return needsTable("A learner needs rows to learn from.");
  const editor = learnerEditor(table);
  const [error, autoError, fileError, uploaded] = [
    errorLine(),
    errorLine(),
    errorLine(),
    h("small", { role: "status" }),
  ];

  async function run(scheme) {
    const cost = costsOf(table) && JSON.stringify(costsOf(table));
    const test = { ...USUAL_TEST, ...page.test };
    if (test.method === "test" && !test.test_file)
      throw new Error("Choose or upload a test file first.");
    const order = {
      kind: "evaluation",
      scheme,
      ...test,
      cost,
      cheapest: test.cheapest && Boolean(cost),
    };
    if (test.method !== "test") order.test_file = null;
    show("results", { run: (await start({ order, tables: [table.id], title: scheme })).id });
  }

  const { filters } = table.setup;
  const received = (file) => fill(uploaded, `A scheme can now name ${file.name}.`);
  return h(
    ".split.wide",
    card(
      "Learner",
      editor.element,
      h(
        ".row",
        uploadButton("Upload a file for a scheme…", fileError, received, ".quiet"),
        uploaded,
      ),
      fileError,
    ),
    h(
      ".stack",
      card(
        "Test",
        testForm(table),
        filters.length > 0 &&
          h("p.hint", `Refitted in each fold, and saved with the model: ${filters.join("; ")}.`),
        button(
          "Run",
          showingErrors(error, async () => run(await editor.settled())),
          ".primary",
        ),
        error,
      ),
      card(
        "Or let Auto choose",
        h(
          "p.hint",
          "It tries many learners and blends the best. In place of folds, it holds back 20% of the rows for a fair test.",
        ),
        h(
          ".row.ends",
          field(
            "Seconds",
            numberInput(page.seconds ?? 30, (seconds) => remember({ seconds })),
          ),
          button(
            "Run Auto",
            showingErrors(autoError, () => run(`Auto -time ${page.seconds ?? 30}`)),
          ),
        ),
        autoError,
      ),
    ),
  );
}

function testForm(table) {
  const [element, error] = [h(".stack"), errorLine()];
  const keep = (changes) => remember({ test: { ...page.test, ...changes } });
  const set = (changes) => {
    keep(changes);
    draw();
  };

  function draw() {
    const test = { ...USUAL_TEST, ...page.test };
    const number = (label, name) =>
      field(
        label,
        numberInput(test[name], (value) => keep({ [name]: value })),
      );
    const method = ([name, label]) =>
      h(
        "label.check",
        h("input", {
          type: "radio",
          name: "method",
          checked: test.method === name,
          onchange: () => choose(name),
        }),
        label,
      );
    fill(
      settings,
      test.method === "test"
        ? [
            fileChoice("Test file", test.test_file, error, (id) => set({ test_file: id || null })),
            error,
          ]
        : h(
            ".row.ends",
            test.method === "folds"
              ? number("Folds", "folds")
              : number("Percent to train on", "percentage"),
            number("Seed", "seed"),
          ),
    );
    if (element.firstChild) return;
    fill(
      element,
      h("div", { role: "radiogroup", "aria-label": "Method" }, Object.entries(METHODS).map(method)),
      settings,
      h(
        "details",
        { open: "group" in table.setup.reading || "time" in table.setup.reading },
        h("summary", "Groups and time"),
        h(
          ".stack",
          columnChoice(table, "group", "Groups", "Rows that share this column stay together."),
          columnChoice(table, "time", "Time", "Tests are only on later rows."),
        ),
      ),
      table.task === "classification" &&
        costsForm(
          table,
          check("Predict the cheapest class", test.cheapest, (cheapest) => keep({ cheapest })),
        ),
      check("Measure the columns' importance", test.importance, (importance) =>
        keep({ importance }),
      ),
    );
  }

  const settings = h(".stack");
  const choose = (method) => set({ method });
  draw();
  return element;
}

const costsKey = (table) => `costs of ${table.id} ${table.classes.join("|")}`;

/** By the actual label and then the predicted one, or null if they are the usual ones. */
function costsOf(table) {
  const rows = page[costsKey(table)];
  if (!rows || rows.every((row, i) => row.every((cost, j) => cost === Number(i !== j))))
    return null;
  const byLabel = (values) =>
    Object.fromEntries(table.classes.map((label, k) => [label, values[k]]));
  return byLabel(rows.map(byLabel));
}

function costsForm(table, decision) {
  const { classes } = table;
  if (classes.length > MOST_COSTED_CLASSES)
    return h(
      "p.hint",
      "For costs among this many classes, use CostSensitiveClassifier with a file.",
    );
  const costs =
    page[costsKey(table)] ?? classes.map((_, i) => classes.map((_, j) => Number(i !== j)));
  const input = (i, j) => {
    const set = (cost) => {
      costs[i][j] = cost;
      remember({ [costsKey(table)]: costs });
    };
    return Object.assign(numberInput(costs[i][j], set), {
      ariaLabel: `Cost of calling ${classes[i]} ${classes[j]}`,
    });
  };
  const frame = {
    columns: classes,
    index: classes,
    rows: costs.map((row, i) => row.map((_, j) => input(i, j))),
  };
  const matrix = tableOf(frame, { corner: CORNER, kind: ".matrix" });
  return h(
    "details",
    { open: Boolean(costsOf(table)) },
    h("summary", "Costs"),
    h(".stack", matrix, decision),
  );
}
