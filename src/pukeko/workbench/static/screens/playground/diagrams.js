import { axis, chart, colour, themed } from "../../charts.js";
import { h } from "../../dom.js";

const MOST_LINKS = 400;

export function errorChart(planes, current) {
  const x = planes.map((plane) => plane.step);
  const line = (name, y, k) => ({
    mode: "lines",
    name,
    x,
    y,
    line: { color: colour(k), dash: k ? "dash" : "solid" },
  });
  const traces = [
    line(
      "on the points",
      planes.map((plane) => plane.error),
      0,
    ),
  ];
  if (planes.some((plane) => plane.held_out_error !== null))
    traces.push(
      line(
        "out of bag",
        planes.map((plane) => plane.held_out_error),
        1,
      ),
    );
  traces.push({
    mode: "markers",
    x: [current.step],
    y: [current.error],
    marker: { size: 10, color: themed("ink") },
    showlegend: false,
    cliponaxis: false,
  });
  return chart("Error by step", 220, traces, {
    showlegend: traces.length > 2,
    xaxis: axis("step"),
    yaxis: axis("error", { rangemode: "tozero", tickformat: ".0%" }),
  });
}

/** `layers` has each layer's weights, inputs by units. */
export function networkChart(layers) {
  const sizes = [layers[0].length, ...layers.map((weights) => weights[0].length)];
  const height = (layer, unit) => (unit + 0.5) / sizes[layer];
  const links = layers.flatMap((weights, layer) =>
    weights.flatMap((line, from) => line.map((weight, to) => ({ layer, from, to, weight }))),
  );
  if (links.length > MOST_LINKS)
    return h(
      "p.hint",
      `The network has ${links.length} weights, and at most ${MOST_LINKS} are drawn.`,
    );
  const shapes = links.map(({ layer, from, to, weight }) => ({
    type: "line",
    layer: "below",
    x0: layer,
    x1: layer + 1,
    y0: height(layer, from),
    y1: height(layer + 1, to),
    line: { color: colour(Number(weight < 0)), width: Math.min(0.4 + 0.6 * Math.abs(weight), 7) },
  }));
  const units = sizes.flatMap((size, layer) =>
    Array.from({ length: size }, (_, unit) => [layer, height(layer, unit)]),
  );
  const marker = { size: 18, color: themed("card"), line: { color: themed("ink"), width: 1.5 } };
  const trace = {
    mode: "markers",
    x: units.map(([x]) => x),
    y: units.map(([, y]) => y),
    marker,
    hoverinfo: "skip",
  };
  const layout = { shapes, xaxis: { visible: false }, yaxis: { visible: false, range: [1, 0] } };
  return h(
    "figure",
    chart("The network", 150, [trace], layout),
    h(
      "p.hint",
      "From the inputs to the classes. Blue weights are positive, and orange ones negative.",
    ),
  );
}
