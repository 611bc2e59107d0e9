import * as api from "../../api.js";
import { swatch } from "../../charts.js";
import { button, card, errorLine, field, fill, h, select, showingErrors } from "../../dom.js";
import { page, remember } from "../../state.js";

const [SHAPES, SQUARE] = [
  ["clouds", "moons", "rings", "three", "quarters"],
  [-1, 1, -1, 1],
];
const [LETTERS, MOST_CLASSES] = [["A", "B", "C"], 8];

export async function shape(name, shift = 0) {
  const points = await api.get("playground/shape", { name });
  return {
    points: points.map(([x, y, k]) => [x + shift, y + shift, k]),
    extent: SQUARE.map((end) => end + shift),
    axes: ["x", "y"],
    classes: LETTERS,
  };
}

/** `take` puts another drawing on the board. `changed` hears of those that the user loads. */
export function pointsCard(table, board, changed) {
  const [error, brushes] = [errorLine(), h(".row", { role: "group", "aria-label": "Draw with" })];

  function drawBrushes(chosen = 0) {
    board.brush = chosen;
    const brush = (k, ...content) =>
      h(
        "button",
        { name: `brush ${k}`, "aria-pressed": k === chosen, onclick: () => drawBrushes(k) },
        content,
      );
    fill(
      brushes,
      page.drawing.classes.map((name, k) => brush(k, swatch(k), name)),
      brush(null, "Erase"),
    );
  }

  function take(drawing) {
    remember({ drawing });
    drawBrushes();
  }

  const load = (make) =>
    showingErrors(error, async (given) => {
      take(await make(given));
      await changed();
    });
  drawBrushes();
  const clear = load(() => ({
    points: [],
    extent: SQUARE,
    axes: ["x", "y"],
    classes: LETTERS,
    isOwn: true,
  }));
  const shapes = select(
    [["", "Load a shape"], ...SHAPES],
    "",
    load((name) => (name ? shape(name) : page.drawing)),
    { "aria-label": "Shape", className: "grow" },
  );
  const element = card(
    "Points",
    h("p.hint", "Click or drag on the square to draw."),
    brushes,
    h(".row", shapes, button("Clear", clear)),
    fromTable(table, load),
    error,
  );
  return { element, take };
}

function fromTable(table, load) {
  const names = (table?.columns ?? [])
    .filter((own) => own.kind === "numbers" && own.name !== table.target)
    .map((own) => own.name);
  if (names.length < 2) return null;
  const axes = [
    ...new Set([...table.telling.filter((name) => names.includes(name)).reverse(), ...names]),
  ].slice(0, 2);
  const choice = (label, j) =>
    field(
      label,
      select(names, axes[j], (name) => axes.splice(j, 1, name)),
    );
  const take = load(async () => {
    if (axes[0] === axes[1]) throw new Error("Choose two different columns.");
    const { rows, shade, shades } = await api.get(`tables/${table.id}/points`, {
      column: axes,
      most: 300,
    });
    const points = rows
      .map((row, k) => [...row, shade[k]])
      .filter(
        ([x, y, k]) => x !== null && y !== null && k < MOST_CLASSES && shades[k] !== "(no target)",
      );
    const extent = [0, 1].flatMap((j) => {
      const [low, high] = [Math.min, Math.max].map((end) =>
        end(...points.map((point) => point[j])),
      );
      return [low - 0.08 * (high - low || 1), high + 0.08 * (high - low || 1)];
    });
    return { points, extent, axes: [...axes], classes: shades.slice(0, MOST_CLASSES), isOwn: true };
  });
  return h(
    "details",
    h("summary", `From ${table.name}`),
    h(".stack", choice("Across", 0), choice("Up", 1), button("Load up to 300 rows", take)),
  );
}
