import {
  button,
  check,
  count,
  dialog,
  errorLine,
  figure,
  h,
  later,
  showingErrors,
} from "../../dom.js";
import { table as tableOf } from "../../parts/table.js";
import { change } from "./changes.js";
import { largeHistogram } from "./plots.js";

export function columnsView(table) {
  const [chosen, error] = [new Set(), errorLine()];
  const remove = button(
    "Remove the ticked columns",
    showingErrors(error, () => change(table, "drop-columns", [...chosen])),
    "",
    { disabled: true },
  );
  const tick = (name) => (isTicked) => {
    chosen[isTicked ? "add" : "delete"](name);
    remove.disabled = !chosen.size;
  };
  const line = (column) => [
    column.name === table.target
      ? h("b", `${column.name} (target)`)
      : check(column.name, false, tick(column.name)),
    column.kind,
    column.missing,
    column.distinct,
    h(
      "button.quiet.clipped",
      { onclick: () => showColumn(table, column), title: `Look at ${column.name}` },
      contents(column) || "…",
    ),
  ];
  const frame = {
    columns: ["Name", "Kind", "Missing", "Distinct", "Values"],
    index: table.columns.map((column) => column.number),
    rows: table.columns.map(line),
  };
  const nHidden = table.nColumns - table.columns.length;
  return [
    tableOf(frame, { corner: "No.", kind: ".full.columns" }),
    nHidden > 0 && h("p.hint", `${count(nHidden)} more columns are not shown, but are used.`),
    table.leftOut.length > 0 && h("p.hint", `Left out in reading: ${table.leftOut.join(", ")}.`),
    h(".row", remove),
    error,
  ];
}

function showColumn(table, column) {
  dialog(
    column.name,
    h("p", contents(column)),
    column.kind !== "text" && later(() => largeHistogram(table, column)),
  );
}

function contents({ kind, low, high, mean, std, commonest }) {
  if (kind === "labels")
    return Object.entries(commonest)
      .sort((a, b) => b[1] - a[1])
      .map(([label, n]) => `${label} (${count(n)})`)
      .join(", ");
  if (low === null) return "";
  if (kind === "dates") return `${low.slice(0, 10)} to ${high.slice(0, 10)}`;
  return `${figure(low)} to ${figure(high)}, mean ${figure(mean)} ± ${figure(std, 3)}`;
}
