// A model as a tree, rules, weights and text.

import * as api from "../../api.js";
import { bars } from "../../charts.js";
import { count, h, later } from "../../dom.js";
import { table } from "../../parts/table.js";
import { tabs } from "../../parts/tabs.js";
import { icicle, treeView } from "./tree.js";

/** `classes`, if they are known, give leaves the colours that they have elsewhere. */
export function modelView(id, classes) {
  return later(async () => {
    const { tree, no_tree, rules, weights, text } = await api.get(`models/${id}/views`);
    return [
      h("p.hint", "Trained on all rows. ", no_tree),
      tabs("modelTab", {
        Tree: tree && (() => treeView(tree, classes)),
        "Tree by size": tree?.length > 1 && (() => icicle(tree, classes)),
        Rules: rules && (() => rulesView(rules)),
        Weights: weights && (() => weightsView(weights)),
        "As text": () => h("pre", { tabIndex: 0 }, text),
      }),
    ];
  });
}

function rulesView(rules) {
  const rows = rules.rows.map(([first, ...rest]) => [
    first === "" ? h("i", "any other row") : first,
    ...rest,
  ]);
  return table({ ...rules, rows }, { kind: ".full.long" });
}

function weightsView({ terms, n_terms, lines, n_lines }) {
  const names = Object.keys(lines);
  return [
    n_terms > terms.length &&
      h("p.hint", `The ${terms.length} greatest of ${count(n_terms)} terms.`),
    n_lines > names.length &&
      h(
        "p.hint",
        `The first ${names.length} of ${count(n_lines)} sets of weights. The text has all.`,
      ),
    bars(
      "Weights",
      terms,
      lines,
      `Weight for each unit of the term${names.length > 1 ? "" : `, towards ${names[0]}`}`,
    ),
  ];
}
