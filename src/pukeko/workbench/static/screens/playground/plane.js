// The square on which points are drawn, shaded by what the model says.

import { axis, chart, colour, symbol, themed } from "../../charts.js";
import { h } from "../../dom.js";
import { page } from "../../state.js";

const MARGIN = { l: 52, r: 12, t: 8, b: 44 };
const [REACH, KEY_STEP, MOST_POINTS] = [0.035, 0.025, 2000]; // the first two as shares of a side

/** `brush` is the class to draw, or null to erase. `changed` gets each new drawing. */
export function drawingBoard(changed) {
  const picture = chart("The boundary", 0);
  const label =
    "Drawing board. Click or drag to draw. The arrow keys move a cursor, and Enter draws there.";
  const element = h(".plane", { tabIndex: 0, role: "application", "aria-label": label }, picture);
  const board = { element, brush: 0, show };
  let [plane, cursor, lastDrawn] = [null, null, null];

  function show(latest = plane) {
    plane = latest;
    return picture.draw(...figureOf(plane, cursor && inData(cursor)));
  }

  function inData([across, up]) {
    const [left, right, bottom, top] = page.drawing.extent;
    return [left + across * (right - left), bottom + up * (top - bottom)];
  }

  function paint(place) {
    const { points, extent } = page.drawing;
    const [x, y] = inData(place);
    const isFar = (point) =>
      Math.hypot(
        (point[0] - x) / (extent[1] - extent[0]),
        (point[1] - y) / (extent[3] - extent[2]),
      ) > REACH;
    const drawn =
      board.brush === null
        ? points.filter(isFar)
        : [...points, [x, y, board.brush]].slice(-MOST_POINTS);
    changed({ ...page.drawing, points: drawn, isOwn: true });
  }

  element.onpointerdown = element.onpointermove = (event) => {
    const box = element.getBoundingClientRect();
    const place = [
      (event.clientX - box.left - MARGIN.l) / (box.width - MARGIN.l - MARGIN.r),
      (box.bottom - MARGIN.b - event.clientY) / (box.height - MARGIN.t - MARGIN.b),
    ];
    const hasMoved =
      event.type === "pointerdown" ||
      (lastDrawn && Math.hypot(place[0] - lastDrawn[0], place[1] - lastDrawn[1]) > REACH);
    if (event.buttons !== 1 || !hasMoved || place.some((share) => share < 0 || share > 1)) return;
    lastDrawn = place;
    paint(place);
  };

  element.onkeydown = (event) => {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[
      event.key
    ];
    if (!move && event.key !== "Enter") return;
    event.preventDefault();
    cursor = (cursor ?? [0.5, 0.5]).map((share, j) =>
      Math.min(Math.max(share + KEY_STEP * (move?.[j] ?? 0), 0), 1),
    );
    if (move) show();
    else paint(cursor);
  };

  element.onblur = () => {
    cursor = null;
    show();
  };

  return board;
}

function figureOf(plane, cursor) {
  const { points, extent, axes } = page.drawing;
  const dots = (chosen, marker) => ({
    mode: "markers",
    x: chosen.map((own) => own[0]),
    y: chosen.map((own) => own[1]),
    marker,
  });
  const rings = (rows, size) =>
    dots(rows.map((row) => points[row]).filter(Boolean), {
      symbol: "circle-open",
      size,
      color: themed("ink"),
      line: { width: 1.3 },
    });
  const classes = points.map((point) => point[2]);
  const traces = [
    plane?.margins && [0, 1].map((level) => contours(plane, level)),
    dots(points, {
      color: classes.map(colour),
      symbol: classes.map(symbol),
      size: sizes(plane?.weights),
      opacity: 1,
      line: { color: "#ffffff", width: 1 },
    }),
    plane?.support && rings(plane.support, 16),
    plane?.row != null && rings([plane.row], 26),
    plane?.centres && dots(plane.centres, { symbol: "cross", size: 11, color: themed("ink") }),
    cursor && dots([cursor], { symbol: "cross-thin-open", size: 22, color: themed("ink") }),
  ];
  const [left, right, bottom, top] = extent;
  const side = (name, range) =>
    axis(name, { range, showgrid: false, showline: true, mirror: true, automargin: false });
  const ellipse = ([x, y, across, up]) => ({
    type: "circle",
    x0: x - across,
    x1: x + across,
    y0: y - up,
    y1: y + up,
    line: { color: themed("ink"), width: 1 },
  });
  const layout = {
    margin: { ...MARGIN, autoexpand: false },
    showlegend: false,
    xaxis: side(axes[0], [left, right]),
    yaxis: side(axes[1], [bottom, top]),
    shapes: plane?.centres?.map(ellipse) ?? [],
    images: plane
      ? [
          {
            source: shading(plane),
            xref: "x",
            yref: "y",
            x: left,
            y: top,
            sizex: right - left,
            sizey: top - bottom,
            sizing: "stretch",
            layer: "below",
          },
        ]
      : [],
  };
  return [traces.flat().filter(Boolean), layout];
}

/** The lines at plus and minus that level. Plotly smooths them, so half the grid will do. */
function contours({ xs, ys, margins }, level) {
  const thinned = (line) => line.filter((_, place) => place % 2 === 0 || place === line.length - 1);
  const line = { color: themed("ink"), width: level ? 1 : 1.6, dash: level ? "dash" : "solid" };
  return {
    type: "contour",
    x: thinned(xs),
    y: thinned(ys),
    z: thinned(margins).map(thinned),
    contours: { start: -level, end: level, size: 2, coloring: "none" },
    line,
    showscale: false,
  };
}

function sizes(weights) {
  if (!weights) return 9;
  const mean = weights.reduce((sum, weight) => sum + weight) / weights.length;
  return weights.map((weight) => Math.min(4 + 5 * (weight / mean) ** 0.8, 40));
}

/** An image in which each place has the colour of its likeliest class, the deeper the surer. */
function shading({ xs, ys, classes, shares }) {
  const bytes = Uint8Array.from(atob(shares), (letter) => letter.charCodeAt(0));
  const channels = classes.map((name) =>
    colour(Number(name))
      .match(/\w\w/g)
      .map((hex) => Number.parseInt(hex, 16)),
  );
  const [image, n] = [new ImageData(xs.length, ys.length), classes.length];
  for (let place = 0; place < xs.length * ys.length; place++) {
    const own = bytes.subarray(place * n, (place + 1) * n);
    const best = Math.max(...own);
    const sureness = Math.max(((n * best) / 255 - 1) / (n - 1), 0);
    const pixel = (ys.length - 1 - Math.floor(place / xs.length)) * xs.length + (place % xs.length);
    image.data.set([...channels[own.indexOf(best)], 8 + 105 * sureness], 4 * pixel);
  }
  const canvas = h("canvas", { width: xs.length, height: ys.length });
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  return canvas.toDataURL();
}
