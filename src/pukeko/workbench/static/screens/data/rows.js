// The rows, of which only those in sight are fetched.

import * as api from "../../api.js";
import { button, check, count, errorLine, fill, h, latest, showingErrors } from "../../dom.js";
import { cell, headings } from "../../parts/table.js";
import { change } from "./changes.js";

const [ROW_HEIGHT, ROWS_IN_SIGHT] = [28, 14];
const MOST_HEIGHT = 4e6; // browsers refuse much more, so a long table scrolls in proportion

export function rowsView(table) {
  const [chosen, error, body, place] = [
    new Set(),
    errorLine(),
    h("table"),
    h("p.hint.grow", { role: "status" }),
  ];
  const lastStart = Math.max(table.rows - ROWS_IN_SIGHT, 0);
  const track = h(
    "div",
    { style: `height: calc(100% + ${Math.min(lastStart * ROW_HEIGHT, MOST_HEIGHT)}px)` },
    body,
  );
  const grid = h(".grid", { tabIndex: 0, role: "region", "aria-label": "Rows" }, track);
  const drop = button(
    "Drop the ticked rows",
    showingErrors(error, () => change(table, "drop-rows", [...chosen])),
    "",
    { disabled: true },
  );

  function line(number, row) {
    const tick = (isTicked) => {
      chosen[isTicked ? "add" : "delete"](number);
      drop.disabled = !chosen.size;
    };
    return h(
      "tr",
      h("th", check(String(number), chosen.has(number), tick)),
      row.map((value) => cell(value, 7)),
    );
  }

  const draw = latest(
    showingErrors(error, async () => {
      const start = Math.round(
        (lastStart * grid.scrollTop) / (grid.scrollHeight - grid.clientHeight || 1),
      );
      const frame = await api.get(`tables/${table.id}/rows`, { start, count: ROWS_IN_SIGHT });
      fill(
        body,
        headings(frame, "Row"),
        h(
          "tbody",
          frame.rows.map((row, k) => line(start + k + 1, row)),
        ),
      );
      place.textContent = `Rows ${count(start + 1)} to ${count(start + frame.rows.length)} of ${count(table.rows)}`;
    }),
  );

  grid.onscroll = draw;
  draw();
  return [grid, h(".row", place, drop), error];
}
