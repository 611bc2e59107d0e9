import { figure, h } from "../dom.js";

export function cell(value, digits) {
  if (value instanceof Node) return value.nodeName === "TD" ? value : h("td", value);
  const kind = value == null ? ".gap" : typeof value === "number" ? ".number" : "";
  return h(
    `td${kind}`,
    { title: value == null ? "missing" : String(value) },
    figure(value, digits),
  );
}

export function headings({ columns, rows }, corner) {
  const isNumeric = (place) => rows.some((row) => typeof row[place] === "number");
  const cells = columns.map((name, place) =>
    h(isNumeric(place) ? "th.number" : "th", { scope: "col" }, name),
  );
  return h("thead", h("tr", h("th", corner), cells));
}

/** Of `columns`, `index` and `rows`, as the server sends a frame. A cell may be an element. */
export function table(frame, { corner = "", kind = "", digits = 4 } = {}) {
  const line = (row, place) =>
    h(
      "tr",
      h("th", { scope: "row" }, frame.index[place]),
      row.map((value) => cell(value, digits)),
    );
  return h(
    ".scroll",
    { tabIndex: 0 },
    h(`table${kind}`, headings(frame, corner), h("tbody", frame.rows.map(line))),
  );
}
