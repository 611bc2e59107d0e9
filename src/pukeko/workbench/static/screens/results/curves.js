// ROC, lift and cost curves, with a threshold that moves the matrix, and other runs laid over them.

import * as api from "../../api.js";
import { axis, chart, colour, plain, themed } from "../../charts.js";
import {
  button,
  check,
  errorLine,
  field,
  figure,
  fill,
  h,
  later,
  latest,
  percent,
  select,
  showingErrors,
} from "../../dom.js";
import { page, remember, state } from "../../state.js";
import { headline } from "./figures.js";
import { FEW_CLASSES, matrixView } from "./matrix.js";

const DASHES = [
  ["solid", "solid"],
  ["dash", "dashed"],
  ["dot", "dotted"],
]; // in Plotly, and in CSS
const dash = (place) => DASHES[place % DASHES.length];
const stroke = (place) =>
  h("span.stroke", { style: `border-top: 3px ${dash(place)[1]} ${colour(place)}` });
const errorRate = ({ accuracy }) =>
  Array.isArray(accuracy) ? accuracy.map((own) => 1 - own) : 1 - accuracy;

export function curvesView(run) {
  const element = h(".stack");
  // It outlives each drawing, whose controls stay in use until the next is ready.
  const wanted = { positive: undefined, threshold: 0.5 };
  const draw = () => curvesOf(run, wanted, redraw);
  const error = errorLine();
  const redraw = latest(showingErrors(error, async () => fill(element, await draw())));
  return [error, fill(element, later(draw))];
}

async function curvesOf(run, wanted, redraw) {
  const own = await api.get(`runs/${run.id}/curves`, { positive: wanted.positive });
  const { positive } = own;
  const others = state.runs.filter(
    (other) => other.id !== run.id && other.classes?.includes(positive),
  );
  const laidOver = others.filter((other) => page.overlay?.includes(other.id));
  const all = [
    own,
    ...(await Promise.all(
      laidOver.map((other) => api.get(`runs/${other.id}/curves`, { positive })),
    )),
  ];
  const names = [run, ...laidOver].map(
    (other, k) => `${other.title.slice(0, 40)} (area ${figure(all[k].area, 3)})`,
  );
  const kinds = [
    ["ROC curve", "false positive rate", "true positive rate", (t) => t.fp_rate, (t) => t.recall],
    ["Lift", "share of rows flagged", "lift", (t) => t.flagged, (t) => t.lift],
    own.table.average_cost
      ? ["Cost", "threshold", "average cost", (t) => t.threshold, (t) => t.average_cost]
      : ["Cost", "threshold", "error rate", (t) => t.threshold, errorRate],
  ];
  const [matrix, figures, error, shown] = [h(".stack"), h("div"), errorLine(), h("b.threshold")];
  const charts = kinds.map(([title]) =>
    chart(
      title,
      230,
      null,
      null,
      (point) => point.customdata !== undefined && move(point.customdata),
    ),
  );
  const slider = h("input.grow", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.01,
    "aria-label": "Threshold",
    oninput: () => move(slider.valueAsNumber),
  });

  const update = latest(
    showingErrors(error, async (threshold) => {
      const at = await api.get(`runs/${run.id}/matrix`, { positive, threshold });
      const { precision, recall, accuracy, average_cost } = at.figures;
      fill(matrix, matrixView(run, at.confusion, { positive, threshold }));
      fill(
        figures,
        headline({
          Precision: percent(precision),
          Recall: percent(recall),
          Accuracy: percent(accuracy),
          "Average cost": figure(average_cost),
        }),
      );
      await Promise.all(
        kinds.map(([, across, up, x, y], k) => {
          const start = k === 0 ? [0] : []; // where no row is flagged
          const lines = all.map(({ table }, place) => ({
            mode: "lines",
            name: plain(names[place]),
            x: [...start, ...x(table)],
            y: [...start, ...y(table)],
            customdata: place ? undefined : [...start.map(() => 1), ...table.threshold],
            line: { color: colour(place), dash: dash(place)[0] },
            hoverinfo: "x+y",
          }));
          const here = { ...at.figures, threshold };
          const mark = {
            mode: "markers",
            x: [x(here)],
            y: [y(here)],
            marker: { size: 11, color: themed("ink") },
            hoverinfo: "skip",
          };
          return charts[k].draw([...lines, mark], {
            xaxis: axis(across, { range: [-0.03, 1.03] }),
            yaxis: axis(up, { rangemode: "tozero" }),
            showlegend: false,
          });
        }),
      );
    }),
  );

  function move(threshold) {
    [slider.value, shown.textContent] = [threshold, figure(threshold, 3)];
    wanted.threshold = threshold;
    update(threshold);
  }

  const overlay = (other) =>
    check(
      `${other.title} on ${other.tables[0]}, ${other.headline}`,
      laidOver.includes(other),
      (isTicked) => {
        remember({
          overlay: isTicked
            ? [...(page.overlay ?? []), other.id]
            : page.overlay.filter((id) => id !== other.id),
        });
        redraw();
      },
      { name: other.id },
    );
  const choose = (name) => {
    Object.assign(wanted, { positive: name, threshold: 0.5 });
    redraw();
  };
  move(wanted.threshold);
  return [
    h(
      ".row.ends",
      field("Positive class", select(run.classes, positive, choose)),
      h(
        ".row.grow",
        h("span", "Threshold ", shown),
        slider,
        button("Best", () => move(own.best), "", { title: "The threshold of the least cost" }),
      ),
    ),
    error,
    h(
      ".key",
      names.map((name, k) => h("span", stroke(k), name)),
    ),
    h(
      ".thirds",
      charts.map((picture, k) => h("figure", h("h3", kinds[k][0]), picture)),
    ),
    h(
      run.classes.length > FEW_CLASSES ? ".stack" : ".pair",
      matrix,
      h(
        ".stack",
        figures,
        others.length > 0 && [
          h("h3", "Overlay other runs"),
          h(".scroll", others.toReversed().map(overlay)),
        ],
      ),
    ),
  ];
}
