// The confusion matrix, and the rows behind a cell or a point.

import * as api from "../../api.js";
import { button, count, dialog, figure, fill, h, later } from "../../dom.js";
import { table } from "../../parts/table.js";

export const CORNER = "Predicted →\nActual ↓";
export const FEW_CLASSES = 4;
const [MOST_CLASSES, PAGE] = [40, 100];

/** A click on a cell shows its rows. `decision` is any positive class and threshold. */
export function matrixView(run, counts, decision = {}) {
  const { classes } = run;
  if (classes.length > MOST_CLASSES)
    return h("p.hint", `The matrix of ${classes.length} classes is under Text.`);
  const cell = (i, j) => {
    const share = counts[i][j] / (counts[i].reduce((sum, own) => sum + own) || 1);
    const [actual, predicted] = [classes[i], classes[j]];
    return button(
      figure(counts[i][j], 5),
      () => showCell(run, { actual, predicted, ...decision }),
      "",
      {
        name: `cell ${i} ${j}`,
        title: `${actual} called ${predicted}`,
        disabled: !counts[i][j],
        "aria-label": `${figure(counts[i][j], 5)} of ${actual} called ${predicted}`,
        style: `background: color-mix(in srgb, ${i === j ? "#0072b2" : "#e69f00"} ${Math.round(55 * Math.sqrt(share))}%, transparent)`,
      },
    );
  };
  const frame = {
    columns: classes,
    index: classes,
    rows: counts.map((row, i) => row.map((_, j) => cell(i, j))),
  };
  return [
    table(frame, {
      corner: CORNER,
      kind: classes.length > FEW_CLASSES ? ".matrix.dense" : ".matrix",
    }),
    h("p.hint", "Click a cell to see its rows."),
  ];
}

function showCell(run, query) {
  const element = h("div");
  const rowsFrom = async (start) => {
    const found = await api.get(`runs/${run.id}/cell`, { ...query, start });
    const turn = (text, to) =>
      to >= 0 && to < found.total && button(text, () => draw(to), ".quiet");
    const place = `${count(start + 1)} to ${count(start + found.rows.length)} of ${count(found.total)}`;
    return [
      h(".row", h("p.hint.grow", place), turn("Earlier", start - PAGE), turn("More", start + PAGE)),
      table(found, { corner: "Row" }),
    ];
  };
  const draw = (start) =>
    fill(
      element,
      later(() => rowsFrom(start)),
    );
  dialog(`Rows of ${query.actual} that were called ${query.predicted}`, draw(0)).classList.add(
    "wide",
  );
}

export function showRow(run, number) {
  const cells = later(async () => {
    const { columns, rows } = await api.get(`runs/${run.id}/row`, { number });
    const frame = { columns: ["Value"], index: columns, rows: rows[0].map((value) => [value]) };
    return table(frame, { corner: "Column", kind: ".full.record", digits: 7 });
  });
  dialog(`Row ${number}`, cells);
}
