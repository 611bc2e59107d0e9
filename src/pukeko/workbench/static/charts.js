// Plotly's charts, in the page's colours. It is large, so it loads beside the page.

import { h } from "./dom.js";

const loading = new Promise((onload, onerror) => {
  document.head.append(h("script", { src: "/static/plotly.js", onload, onerror }));
});

// Okabe and Ito's colours, which people with colour blindness can tell apart, and two more.
const COLOURS = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#d55e00",
  "#56b4e9",
  "#cc79a7",
  "#b8a800",
  "#777777",
  "#882255",
  "#999933",
];
const SYMBOLS = [
  "circle",
  "square",
  "diamond",
  "triangle-up",
  "triangle-down",
  "pentagon",
  "hexagram",
  "star",
];

export const N_COLOURS = COLOURS.length;
export const colour = (position) => COLOURS[position % COLOURS.length];
export const symbol = (position) => SYMBOLS[position % SYMBOLS.length];
export const themed = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** Plotly reads some tags in any text, so a user's text has to pass through this. */
export const plain = (text) =>
  String(text).replace(/[&<>]/g, (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[mark]);

export const axis = (title, more = {}) => ({
  title: title === "" ? undefined : { text: plain(title), standoff: 8 },
  gridcolor: themed("line"),
  linecolor: themed("edge"),
  zeroline: false,
  automargin: true,
  ...more,
});

/** Cut in the middle, since labels often differ only at one end. */
function shortened(text, longest) {
  const half = Math.floor(longest / 2);
  return text.length > longest ? `${text.slice(0, half)}…${text.slice(1 - half)}` : text;
}

/** Labels stand at 0, 1, 2…, since two may look alike, or like numbers. */
export const labelAxis = (title, labels, more = {}, longest = 24) =>
  axis(title, {
    tickvals: labels.map((_, place) => place),
    ticktext: labels.map((label) => plain(shortened(label, longest))),
    showgrid: false,
    ...more,
  });

/** Where to draw a column of some points, and its axis. Labels are shaken apart. */
export function placed(points, position, longest) {
  const [title, labels] = [points.columns[position], points.labels[position]];
  const cells = points.rows.map((row) => row[position]);
  if (!labels) return [cells, axis(title)];
  const places = cells.map((cell, row) =>
    cell === null ? null : labels.indexOf(cell) + 0.6 * (scatter(row, position + 1) - 0.5),
  );
  return [places, labelAxis(title, labels.length > 12 ? [] : labels, {}, longest)];
}

/** Between 0 and 1, as if at random, but the same each time. */
const scatter = (row, shake) => Math.abs(1e4 * Math.sin(12.9 * row + 78.2 * shake)) % 1;

export const swatch = (position) => h("span.swatch", { style: `background: ${colour(position)}` });
export const key = (names) =>
  h(
    ".key",
    names.map((name, place) => h("span", swatch(place), name)),
  );

class Chart extends HTMLElement {
  #resizes = new ResizeObserver(() => this.data && this.offsetWidth && Plotly.Plots.resize(this));

  connectedCallback() {
    if (this.figure) this.draw(...this.figure);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    if (this.data) Plotly.purge(this);
  }

  async draw(traces, layout) {
    this.figure = [traces, layout];
    await loading;
    if (!this.isConnected) return;
    const isNew = !this.data;
    const usual = {
      font: { family: "system-ui, sans-serif", size: 12, color: themed("ink") },
      paper_bgcolor: "#0000",
      plot_bgcolor: "#0000",
      margin: { l: 10, r: 10, t: 10, b: 10 },
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
      hovermode: "closest",
    };
    await Plotly.react(
      this,
      traces,
      { ...usual, ...layout },
      { displayModeBar: false, showTips: false },
    );
    if (isNew && this.on) {
      this.on("plotly_click", (event) => this.onpoint?.(event.points[0]));
      this.#resizes.observe(this);
    }
  }
}
customElements.define("pk-chart", Chart);

export function chart(label, height, traces, layout, onpoint) {
  const style = height ? `height: ${height}px` : undefined;
  return h("pk-chart", {
    role: "img",
    "aria-label": label,
    style,
    figure: traces && [traces, layout],
    onpoint,
  });
}

/** The greatest first. `lines` has the values of each series, by its name. */
export function bars(label, names, lines, title) {
  const series = Object.entries(lines);
  const traces = series.map(([name, x], place) => ({
    type: "bar",
    orientation: "h",
    name: plain(name),
    x,
    marker: { color: colour(place) },
    hovertext: names.map(plain),
    hoverinfo: series.length > 1 ? "x+text+name" : "x+text",
  }));
  const yaxis = labelAxis("", names.map(String), { range: [names.length - 0.5, -0.5] }, 44);
  const layout = {
    xaxis: axis("", { zeroline: true, side: "top" }),
    yaxis,
    showlegend: false,
  };
  return h(
    "figure.stack",
    h("h3", title),
    series.length > 1 && key(Object.keys(lines)),
    chart(label, 50 + names.length * (14 + 7 * series.length), traces, layout),
  );
}
