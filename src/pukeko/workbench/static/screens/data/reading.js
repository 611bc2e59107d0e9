// Correcting how a file was read, and acting on the findings about it.

import { button, errorLine, field, h, select, showingErrors } from "../../dom.js";
import { choose, read } from "./changes.js";

const CHOICES = {
  separator: [
    "Separator",
    [
      [",", "Comma"],
      [";", "Semicolon"],
      ["tab", "Tab"],
      ["|", "Bar"],
      [" ", "Space"],
    ],
  ],
  decimal: [
    "Decimal mark",
    [
      [".", "Point"],
      [",", "Comma"],
    ],
  ],
  dates: ["Dates", ["day-first", "month-first"]],
  quote: ["Quotes", ["double", "single", "none"]],
};
const ALL_ROWS = [
  ["", "Leave them out"],
  ["yes", "Take them as data"],
];
const TEXTS = {
  encoding: ["Encoding", "UTF-8, or such as cp1252"],
  sheet: ["Sheet", "Of a workbook"],
  blank: ["Empty target", "Its class, if empty is a class too"],
};
const LISTS = {
  missing: ["Missing values", "A mark on each line, such as -999"],
  labels: ["Read as labels", "A column on each line"],
  numbers: ["Read as numbers", "A column on each line"],
  drop: ["Leave out", "A column on each line"],
  order: ["Classes in order", "The lowest first, one on each line"],
};

export function readingView(table) {
  const { reading, target } = table.setup;
  const beside = (make) => {
    const error = errorLine();
    return h(
      ".stack",
      make((act) => showingErrors(error, act)),
      error,
    );
  };
  // Messages name the flags of the command line, so each field shows its own.
  const option = (name, make) => {
    const flag = `--${name.replace("_", "-")}`;
    const element = beside((guard) => make(guard((value) => read(table, { [name]: value }))));
    element.querySelector("label").append(h("code.flag", flag));
    element.classList.toggle("named", Boolean(table.problem?.includes(flag)));
    return element;
  };
  const typed = (kind, value, set) =>
    h(kind, { value: value ?? "", onchange: (event) => set(event.target.value) });
  return [
    h(
      "p.hint",
      "Give an option only where the file was misread. Each acts once you leave its field.",
    ),
    h(
      ".gallery.reading",
      Object.entries(CHOICES).map(([name, [label, choices]]) =>
        option(name, (set) =>
          field(label, select([["", "Find it out"], ...choices], reading[name], set)),
        ),
      ),
      option("header", (set) =>
        field(
          "Header line",
          typed("input", reading.header, (text) => set(/^\d+$/.test(text) ? Number(text) : text)),
          "From 1; 0 if there is none",
        ),
      ),
      Object.entries(TEXTS).map(([name, [label, hint]]) =>
        option(name, (set) => field(label, typed("input", reading[name], set), hint)),
      ),
      table.problem
        ? beside((guard) =>
            field(
              "Target",
              typed(
                "input",
                target,
                guard((name) => choose(table, { target: name || null })),
              ),
              "By default the last column",
            ),
          )
        : columnChoice(table, "weight", "Row weights"),
      Object.entries(LISTS).map(([name, [label, hint]]) =>
        option(name, (set) =>
          field(
            label,
            typed("textarea", reading[name]?.join("\n"), (text) =>
              set(text.split("\n").filter(Boolean)),
            ),
            hint,
          ),
        ),
      ),
      option("all_rows", (set) =>
        field(
          "Totals, footnotes",
          select(ALL_ROWS, reading.all_rows ? "yes" : "", (value) => set(Boolean(value))),
        ),
      ),
    ),
  ];
}

/** For an option that names one column, such as the groups. */
export function columnChoice(table, name, label, hint) {
  const [error, current] = [errorLine(), table.setup.reading[name]];
  const names = new Set(
    [...table.names.filter((own) => own !== table.target), current ?? []].flat(),
  );
  const set = showingErrors(error, (value) => read(table, { [name]: value }));
  return h(".stack", field(label, select([["", "None"], ...names], current, set), hint), error);
}

const REMEDIES = {
  drop: "Leave it out",
  missing: "Take it as missing",
  numbers: "Keep it as numbers",
  groups: "Keep its rows together",
  time: "Test only on later rows",
};

export function findingsView(table) {
  return table.findings.map(({ sentence, advice, flag, remedy }) => {
    const error = errorLine();
    const [option, value] = remedy ?? [];
    const name = option === "groups" ? "group" : option;
    const joined = Array.isArray(value)
      ? [...new Set([...(table.setup.reading[name] ?? []), ...value])]
      : value;
    const act =
      REMEDIES[option] &&
      button(
        REMEDIES[option],
        showingErrors(error, () => read(table, { [name]: joined })),
      );
    return h(
      ".finding",
      h(".row", h("p.grow", sentence, !act && ` ${advice}${flag ? ` ${flag}` : ""}.`), act),
      error,
    );
  });
}
