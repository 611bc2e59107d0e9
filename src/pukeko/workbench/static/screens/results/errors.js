import * as api from "../../api.js";
import { axis, chart, colour, key, N_COLOURS, placed, plain, themed } from "../../charts.js";
import { count, field, figure, fill, h, later, select } from "../../dom.js";
import { showRow } from "./matrix.js";

const pointsOf = (run, column) => api.get(`runs/${run.id}/points`, { column });

function hint({ index, total }) {
  const sample =
    index.length < total
      ? ` These are ${count(index.length)} of the ${count(total)} tested rows.`
      : "";
  return h("p.hint", `Click a point to see its row.${sample}`);
}

export function predictedAgainstActual(run) {
  return later(async () => {
    const points = await pointsOf(run);
    const ends = [Math.min(...points.actual), Math.max(...points.actual)];
    const traces = [
      {
        mode: "lines",
        x: ends,
        y: ends,
        line: { color: themed("edge"), dash: "dot", width: 1 },
        hoverinfo: "skip",
      },
      {
        mode: "markers",
        x: points.actual,
        y: points.predicted,
        customdata: points.index,
        marker: { color: colour(0), size: 6, opacity: 0.6 },
        hoverinfo: "x+y",
      },
    ];
    const layout = { xaxis: axis("actual"), yaxis: axis("predicted"), showlegend: false };
    return [
      chart("Predicted against actual", 320, traces, layout, (point) =>
        showRow(run, point.customdata),
      ),
      hint(points),
    ];
  });
}

export function errorsView(run) {
  const element = h("div");
  const draw = async (columns) => {
    const points = await pointsOf(run, columns);
    if (points.columns.length < 2) return h("p.hint", "There are no columns to draw.");
    const [across, up] = points.columns;
    const choice = (label, value, changed) =>
      field(
        label,
        select(points.names, value, async (name) => fill(element, await draw(changed(name)))),
      );
    const [[x, xaxis], [y, yaxis]] = [placed(points, 0), placed(points, 1)];
    const groups = run.classes ? byClass(run.classes, points) : bySide(points);
    const traces = groups.map(({ rows, ...style }) => ({
      mode: "markers",
      x: rows.map((row) => x[row]),
      y: rows.map((row) => y[row]),
      customdata: rows.map((row) => points.index[row]),
      text: rows.map((row) =>
        plain(
          `Row ${points.index[row]}: ${points.actual[row]}, predicted ${figure(points.predicted[row])}`,
        ),
      ),
      hoverinfo: "text",
      ...style,
    }));
    return h(
      ".stack",
      h(
        ".row.ends",
        choice("Across", across, (name) => [name, up]),
        choice("Up", up, (name) => [across, name]),
      ),
      legend(run.classes),
      chart("Errors", 400, traces, { xaxis, yaxis, showlegend: !run.classes }, (point) =>
        showRow(run, point.customdata),
      ),
      hint(points),
    );
  };
  return fill(element, later(draw));
}

function legend(classes) {
  if (!classes) return h("p.hint", "The larger a mark, the larger its error.");
  if (classes.length > N_COLOURS) return h("p.hint", "A cross is a row that was missed.");
  return [
    key(classes),
    h("p.hint", "A cross is a row that was missed, in its own class's colour."),
  ];
}

const rowsWhere = (points, holds) =>
  [...points.index.keys()].filter((row) => holds(points.actual[row], points.predicted[row]));

function byClass(classes, points) {
  const group = (isRight) => (label, k) => ({
    rows: rowsWhere(
      points,
      (actual, predicted) => actual === label && (predicted === actual) === isRight,
    ),
    marker: {
      color: colour(classes.length > N_COLOURS ? Number(!isRight) : k),
      ...(isRight ? { size: 6, opacity: 0.45 } : { size: 9, symbol: "x" }),
    },
  });
  return [...classes.map(group(true)), ...classes.map(group(false))];
}

function bySide(points) {
  const errors = points.actual.map((actual, row) => Math.abs(points.predicted[row] - actual));
  const largest = Math.max(...errors) || 1;
  return ["too high", "too low"].map((name, k) => {
    const rows = rowsWhere(points, (actual, predicted) => predicted > actual === (k === 0));
    const size = rows.map((row) => 3 + 15 * Math.sqrt(errors[row] / largest));
    return {
      rows,
      name,
      marker: {
        color: colour(k),
        symbol: k ? "triangle-down" : "triangle-up",
        size,
        opacity: 0.7,
        line: { width: 0 },
      },
    };
  });
}
