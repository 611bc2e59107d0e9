import * as api from "../../api.js";
import { axis, chart, colour, key, labelAxis, placed, plain, symbol } from "../../charts.js";
import { check, count, fill, h, later } from "../../dom.js";

const MOST_IN_MATRIX = 6;
const drawable = (table) => table.columns.filter((column) => column.kind !== "text");
const countsOf = (table, column) =>
  api.get(`tables/${table.id}/histogram`, { column: column.name });

export function histograms(table) {
  const legend = h("div");
  const watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      target.append(later(target.load));
    }
  });
  const figureOf = (column) => {
    const load = async () => {
      const found = await countsOf(table, column);
      fill(legend, key(found.shades));
      return histogram(column, found, 175, 18);
    };
    const element = h(
      "figure",
      { load, style: "height: 200px" },
      h("h3.clipped", { title: column.name }, column.name),
    );
    watcher.observe(element);
    return element;
  };
  return [legend, h(".gallery", drawable(table).map(figureOf))];
}

export async function largeHistogram(table, column) {
  const found = await countsOf(table, column);
  return [key(found.shades), histogram(column, found, 340, 44)];
}

function histogram(column, { edges, labels, counts, shades }, height, longestLabel) {
  const middles = edges?.slice(1).map((edge, k) => (edge + edges[k]) / 2);
  const traces = shades.map((name, k) => ({
    type: "bar",
    name: plain(name),
    marker: { color: colour(k) },
    ...(edges
      ? { x: middles, y: counts[k], hoverinfo: "y+name" }
      : { x: counts[k], orientation: "h", hoverinfo: "x+name" }),
  }));
  const xaxis = axis("", {
    type: column.kind === "dates" ? "date" : "linear",
    nticks: column.kind === "dates" ? 3 : 4,
    tickangle: 0,
    showgrid: !edges,
  });
  const yaxis = edges
    ? axis("", { nticks: 5 })
    : labelAxis("", labels, { autorange: "reversed", tickfont: { size: 10 } }, longestLabel);
  return chart(`Histogram of ${column.name}`, height, traces, {
    barmode: "stack",
    bargap: 0.08,
    showlegend: false,
    xaxis,
    yaxis,
  });
}

export function scatterMatrix(table) {
  const names = drawable(table).map((column) => column.name);
  const first =
    table.task === "regression" ? [...table.telling.slice(0, 3), table.target] : table.telling;
  const [chosen, picture] = [new Set(first), h("div")];
  const draw = () =>
    fill(
      picture,
      later(() =>
        matrixOf(
          table,
          names.filter((name) => chosen.has(name)),
        ),
      ),
    );
  const tick = (name) => (isTicked) => {
    chosen[isTicked ? "add" : "delete"](name);
    draw();
  };
  draw();
  const boxes = names.map((name) => check(name, chosen.has(name), tick(name)));
  return [h("details", h("summary", "Columns to draw"), h(".key", boxes)), picture];
}

async function matrixOf(table, names) {
  if (names.length < 2 || names.length > MOST_IN_MATRIX)
    return h("p.hint", `Tick from 2 to ${MOST_IN_MATRIX} columns.`);
  const points = await api.get(`tables/${table.id}/points`, { column: names, most: 400 });
  const { rows, index, shade, shades } = points;
  const drawn = names.map((_, j) => placed(points, j, 12));
  const [size, tickfont] = [names.length - 1, { size: 10 }];
  const span = (place) => [place / size, (place + 0.94) / size];
  const [traces, layout] = [[], { showlegend: false }];
  for (let k = 0; k < size; k++) {
    layout[`xaxis${k ? k + 1 : ""}`] = {
      ...drawn[k][1],
      tickfont,
      tickangle: drawn[k][1].ticktext?.some((text) => text.length > 3) ? -90 : 0,
      domain: span(k),
      anchor: size > 1 ? `y${size}` : "y",
    };
    layout[`yaxis${k ? k + 1 : ""}`] = {
      ...drawn[k + 1][1],
      tickfont,
      domain: span(size - 1 - k),
      anchor: "x",
    };
    for (let across = 0; across <= k; across++) {
      traces.push({
        mode: "markers",
        x: drawn[across][0],
        y: drawn[k + 1][0],
        xaxis: `x${across ? across + 1 : ""}`,
        yaxis: `y${k ? k + 1 : ""}`,
        marker: { color: shade.map(colour), symbol: shade.map(symbol), size: 5, opacity: 0.75 },
        text: index.map((number, row) => `Row ${number}: ${plain(shades[shade[row]])}`),
        hoverinfo: "text",
      });
    }
  }
  const sample =
    rows.length < table.rows && h("p.hint", `${rows.length} random rows of ${count(table.rows)}.`);
  return [key(shades), chart("Scatter matrix", 560, traces, layout), sample];
}
