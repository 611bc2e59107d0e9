import * as api from "../api.js";
import {
  button,
  card,
  count,
  emptyState,
  errorLine,
  field,
  h,
  select,
  showingErrors,
} from "../dom.js";
import { isModel, uploadButton } from "../parts/files.js";
import { pick } from "../parts/picker.js";
import { tabs } from "../parts/tabs.js";
import { currentTable, page, reload, show, state, tell, upload, whileBusy } from "../state.js";
import { change, choose } from "./data/changes.js";
import { columnsView } from "./data/columns.js";
import { histograms, scatterMatrix } from "./data/plots.js";
import { rankingView } from "./data/ranking.js";
import { findingsView, readingView } from "./data/reading.js";
import { rowsView } from "./data/rows.js";
import { stepsCard } from "./data/steps.js";

const MOST_OPEN_NOTES = 4;

export async function dataScreen() {
  const table = await currentTable();
  if (!table) return welcome();
  const problem = table.problem && h("p.error", { role: "alert" }, table.problem);
  const views = problem
    ? card("This table cannot be read yet", problem, readingView(table))
    : card(
        "",
        findingsView(table),
        table.notes.length > 0 &&
          h(
            "details",
            { open: table.notes.length <= MOST_OPEN_NOTES },
            h("summary", "How it was read"),
            table.notes.map((note) => h("p.hint", note)),
          ),
        tabs("dataTab", {
          Columns: () => columnsView(table),
          Rows: () => rowsView(table),
          Histograms: () => histograms(table),
          "Scatter matrix": () => scatterMatrix(table),
          "Select attributes": () => rankingView(table),
          Reading: () => readingView(table),
        }),
      );
  return h(
    ".split",
    h(".stack", tableCard(table), !problem && stepsCard(table), openCard()),
    views,
  );
}

async function open(source) {
  state.table = await whileBusy(() => api.post("tables", { source }));
  await reload();
  show("data", { table: state.table.id });
}

const openFile = (file) => (isModel(file) ? show("predict", { model: file.id }) : open(file.id));

function welcome() {
  const error = errorLine();
  const sample = ([name, credit]) =>
    h(
      "button",
      { onclick: showingErrors(error, () => open(`sample:${name}`)) },
      name,
      h("small", credit),
    );
  return emptyState(
    "Start with a table",
    h(
      ".drop.stack",
      h("h2", "Drop a file here"),
      uploadButton("Choose a file…", error, openFile, ".primary"),
      h(
        "p.hint",
        `ARFF, CSV, TSV, Excel or Parquet, of up to ${count(state.uploadLimit / 1e6)} MB. It stays on this machine.`,
      ),
    ),
    error,
    h("h2", "Or pick a sample"),
    h(".list.card", Object.entries(state.samples).map(sample)),
  );
}

function tableCard(table) {
  const error = errorLine();
  const set = showingErrors(error, (changes) => choose(table, changes));
  const stem = table.name.replace(/\..*/, "");
  const download = (ending) =>
    button(
      ending.toUpperCase(),
      showingErrors(error, () =>
        whileBusy(() => api.download(`tables/${table.id}/file`, `${stem}.${ending}`, { ending })),
      ),
    );
  const close = async () => {
    if (!confirm(`Close ${table.name}, and forget its steps? Its results stay.`)) return;
    await api.remove(`tables/${table.id}`);
    await reload();
    show("data");
  };
  const tasks = [
    ["classification", "Classes"],
    ["regression", "Numbers"],
  ];
  const undo = button(
    "Undo",
    showingErrors(error, () => change(table, "undo")),
    "",
    { disabled: !table.canUndo },
  );
  return card(
    "",
    h(".row", h("h1.grow", table.name), button("Close", showingErrors(error, close), ".quiet")),
    !table.problem && [
      h("p", `${count(table.rows)} rows, ${count(table.nColumns)} columns`),
      table.credit && h("p.hint", table.credit),
      h(
        ".row.ends",
        h(
          ".grow",
          field(
            "Target",
            select(table.names, table.target, (target) => set({ target, task: null })),
          ),
        ),
        field(
          "Taken as",
          select(tasks, table.task, (task) => set({ task })),
        ),
      ),
    ],
    h(".row", undo, !table.problem && [h("small", "Save as"), download("arff"), download("csv")]),
    error,
  );
}

function openCard() {
  const error = errorLine();
  const samples = Object.entries(state.samples).map(([name, summary]) => ({ name, summary }));
  const openSample = showingErrors(error, async () => {
    const name = await pick("Choose a sample", samples);
    if (name) await open(`sample:${name}`);
  });
  return card(
    "Open another",
    h(".row", uploadButton("Choose a file…", error, openFile), button("A sample…", openSample)),
    error,
  );
}

// A file may be dropped anywhere. Left to itself, the browser would leave the page for it.
const main = document.querySelector("main");
addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  main.classList.toggle("dropping", page.screen === "data");
});
addEventListener("dragleave", () => main.classList.remove("dropping"));
addEventListener("drop", async (event) => {
  const [file] = event.dataTransfer.files;
  main.classList.remove("dropping");
  if (!file) return;
  event.preventDefault();
  await whileBusy(async () => openFile(await upload(file))).catch((error) =>
    tell("trouble", error.message),
  );
});
