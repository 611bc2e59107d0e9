// The confusion matrix, and the rows behind a cell or a point.

import * as api from "../../api.js";
import { button, count, figure, fill, h, later } from "../../dom.js";
import { table } from "../../parts/table.js";

const [MOST_CLASSES, PAGE] = [40, 100];

/** A click on a cell shows its rows in `detail`. `decision` is any positive class and threshold. */
export function matrixView(run, counts, detail, decision = {}) {
  const { classes } = run;
  if (classes.length > MOST_CLASSES)
    return h("p.hint", `The matrix of ${classes.length} classes is under Text.`);
  const cell = (i, j) => {
    const share = counts[i][j] / (counts[i].reduce((sum, own) => sum + own) || 1);
    const [actual, predicted] = [classes[i], classes[j]];
    return button(
      figure(counts[i][j], 5),
      () => showCell(run, { actual, predicted, ...decision }, detail),
      "",
      {
        name: `cell ${i} ${j}`,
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
    table(frame, { corner: "Predicted →\nActual ↓", kind: ".matrix" }),
    h("p.hint", "Click a cell to see its rows."),
  ];
}

function showCell(run, query, detail, start = 0) {
  fill(
    detail,
    later(async () => {
      const found = await api.get(`runs/${run.id}/cell`, { ...query, start });
      const turn = (text, to) =>
        to >= 0 &&
        to < found.total &&
        button(text, () => showCell(run, query, detail, to), ".quiet");
      const title = h(
        "h3.grow",
        `${count(found.total)} row(s) of ${query.actual} that were called ${query.predicted}`,
      );
      return [
        h(".row", title, turn("Earlier", start - PAGE), turn("More", start + PAGE)),
        found.total > 0 && table(found, { corner: "Row" }),
      ];
    }),
  );
  detail.scrollIntoView({ block: "nearest" });
}

export function showRow(run, number, detail) {
  fill(
    detail,
    later(async () => table(await api.get(`runs/${run.id}/row`, { number }), { corner: "Row" })),
  );
}
