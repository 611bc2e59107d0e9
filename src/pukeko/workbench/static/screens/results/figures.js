import * as api from "../../api.js";
import { bars } from "../../charts.js";
import {
  button,
  count,
  errorLine,
  figure,
  findings,
  h,
  later,
  percent,
  showingErrors,
} from "../../dom.js";
import { start } from "../../parts/runs.js";
import { table } from "../../parts/table.js";
import { show } from "../../state.js";
import { predictedAgainstActual } from "./errors.js";
import { CORNER, FEW_CLASSES, matrixView } from "./matrix.js";

const MOST_BARS = 25;

export const headline = (figures) =>
  h(
    ".figures",
    Object.entries(figures)
      .filter(([, text]) => text !== "?")
      .map(([name, text]) => h("p", h("b", text), h("small", name))),
  );

export function figuresView(run) {
  const { figures: own, tables } = run.found;
  const error = errorLine();
  const main = run.classes
    ? {
        Accuracy: percent(own.accuracy),
        Kappa: figure(own.kappa, 3),
        "ROC area": figure(own.weighted_average.roc_area, 3),
        "Average cost": figure(own.average_cost),
      }
    : {
        RMSE: figure(own.rmse),
        "Mean absolute error": figure(own.mae),
        Correlation: figure(own.correlation),
        "R²": figure(own.r2),
      };
  const picture = run.classes
    ? [
        h("h3", "Confusion matrix"),
        matrixView(run, own.confusion),
        tables.Costs && [
          h("h3", "Costs"),
          table(tables.Costs, { corner: CORNER, kind: ".matrix" }),
        ],
      ]
    : [h("h3", "Predicted against actual"), predictedAgainstActual(run)];
  const download = showingErrors(error, () =>
    api.download(`runs/${run.id}/predictions`, "predictions.csv"),
  );
  return [
    headline(main),
    h(
      "p.hint",
      `Tested on ${count(own.test_rows)} rows: ${own.method}.`,
      own.decision && ` It predicts ${own.decision}.`,
    ),
    findings(own.probability_caveat ? [own.probability_caveat] : []),
    h(
      run.classes?.length > FEW_CLASSES ? ".stack" : ".pair",
      h(".stack", picture),
      h(".stack", h("h3", "All figures"), table(tables.Figures, { kind: ".full" })),
    ),
    tables["By class"] && [
      h("h3", "By class"),
      table(tables["By class"], { kind: ".full.tight", digits: 3 }),
    ],
    h(
      ".row",
      button("Download the predictions", download),
      button("Use this model", () => show("predict", { model: run.id })),
    ),
    error,
  ];
}

export function autoView(run) {
  const { steps, leaderboard, text } = run.found.auto;
  return [
    h(
      "ul",
      steps.map((step) => h("li", step)),
    ),
    h("h3", "Leaderboard"),
    h(
      "p.hint",
      "These scores chose the blend, so they are optimistic. Those under Figures are from rows that Auto never saw.",
    ),
    table(leaderboard, { kind: ".full.long", digits: 3 }),
    h("details", h("summary", "Auto's whole report, with the best readable model"), h("pre", text)),
  ];
}

export function importanceView(run) {
  const { importances, measure } = run.found.figures;
  if (importances) {
    return ranked(
      importances.map((own) => [own.column, own.importance]),
      `How much worse the held-out ${measure} gets when the column is shuffled`,
    );
  }
  const error = errorLine();
  const measureThem = showingErrors(error, async () => {
    const order = { ...run.order, importance: true, ...run.found.repeated };
    show("results", { run: (await start({ order, like: run.id, title: run.title })).id });
  });
  return [
    later(async () => {
      if (run.found.auto?.importances)
        return ranked(
          Object.entries(run.found.auto.importances),
          "How much worse Auto's score gets when the column is shuffled",
        );
      const { importances: own } = await api.get(`models/${run.id}/views`);
      return own && ranked(Object.entries(own), "Share of the gain in the model's own tests");
    }),
    h(
      ".row",
      button("Measure on held-out rows", measureThem),
      h(
        "small.beside",
        "It runs again, and shuffles each column in turn. This works for any model.",
      ),
    ),
    error,
  ];
}

function ranked(pairs, title) {
  const shown = pairs.sort((one, other) => other[1] - one[1]).slice(0, MOST_BARS);
  return bars(
    "Importance of the columns",
    shown.map(([name]) => name),
    { importance: shown.map(([, value]) => value) },
    title,
  );
}
