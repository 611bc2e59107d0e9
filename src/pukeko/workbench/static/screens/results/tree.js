// A tree as branches that fold, and as boxes whose heights are their rows.

import { chart, colour, N_COLOURS, plain, themed } from "../../charts.js";
import { button, count, h } from "../../dom.js";

const FIRST_LINES = 14; // so that the top of any tree is in sight at once
const [LEAST_ZOOM, LEAST_LEGIBLE] = [0.2, 0.8];

/** A leaf has its class's colour, unless there are too many answers for that. */
function leafColours(nodes, classes) {
  const leaves = nodes.filter((node) => node.is_leaf);
  const answers = [...new Set([...(classes ?? []), ...leaves.map((node) => node.answer)])];
  return (node) =>
    answers.length <= N_COLOURS ? colour(answers.indexOf(node.answer)) : themed("warm-edge");
}

/** Each node gets its `children`, its `depth` and its number of leaves. This gives them all. */
function linked(given) {
  const nodes = given.map((node) => ({
    ...node,
    children: [],
    depth: 0,
    nLeaves: Number(node.is_leaf),
  }));
  for (const node of nodes.slice(1)) {
    nodes[node.parent].children.push(node);
    node.depth = nodes[node.parent].depth + 1;
  }
  for (const node of nodes.slice(1).reverse()) nodes[node.parent].nLeaves += node.nLeaves;
  return nodes;
}

/** The depth down to which the tree takes few lines. */
function firstDepth(nodes) {
  const lines = (depth) =>
    nodes.filter((node) => node.depth === depth || (node.is_leaf && node.depth < depth)).length;
  if (nodes[0].nLeaves <= FIRST_LINES) return Infinity;
  let depth = 1;
  while (lines(depth + 1) <= FIRST_LINES) depth++;
  return depth;
}

export function treeView(given, classes) {
  const [nodes, colourOf] = [linked(given), leafColours(given, classes)];
  const tree = h("ul.tree", { "aria-label": "The tree" });
  const frame = h(".scroll", { tabIndex: 0 }, tree);
  const slider = h("input", {
    type: "range",
    min: LEAST_ZOOM,
    max: 2,
    step: 0.01,
    value: 1,
    oninput: () => zoom(slider.value),
  });

  function branch(node, depth) {
    const condition = node.depth > 0 && h("span.condition", node.condition);
    if (node.is_leaf)
      return h("li", condition, h("span.leaf", { style: `--own: ${colourOf(node)}` }, node.text));
    const below = h("ul");
    const unfold = (isOpen) => {
      test.ariaExpanded = isOpen;
      below.replaceChildren(...(isOpen ? node.children.map((own) => branch(own, depth)) : []));
    };
    const test = h(
      "button",
      { onclick: () => unfold(!below.firstChild) },
      node.text,
      h("small", ` + ${count(node.nLeaves)} leaves`),
    );
    unfold(node.depth < depth);
    return h("li", condition, test, below);
  }

  function zoom(scale) {
    slider.value = tree.style.zoom = scale;
  }

  function fit(least) {
    zoom(1);
    const { width, height } = tree.getBoundingClientRect();
    zoom(Math.max(Math.min(1, frame.clientWidth / width, frame.clientHeight / height), least));
  }

  const draw = (depth) => tree.replaceChildren(branch(nodes[0], depth));
  draw(firstDepth(nodes));
  requestAnimationFrame(() => fit(LEAST_LEGIBLE));
  return [
    h(
      ".row",
      h("label.row", "Zoom", slider),
      button("Fit", () => fit(LEAST_ZOOM), ".quiet"),
      button("Unfold all", () => draw(Infinity), ".quiet"),
      h("small", "Click a test to fold or unfold it."),
    ),
    frame,
  ];
}

export function icicle(nodes, classes) {
  const colourOf = leafColours(nodes, classes);
  const test = (node) =>
    node.parent < 0 ? "All rows" : `${plain(node.column)}<br>${plain(node.condition)}`;
  const trace = {
    type: "icicle",
    ids: nodes.map((_, place) => `n${place}`),
    parents: nodes.map((node) => (node.parent < 0 ? "" : `n${node.parent}`)),
    labels: nodes.map(test),
    text: nodes.map((node) => (node.is_leaf ? plain(node.text) : "")),
    values: nodes.map((node) => (node.is_leaf ? node.weight : 0)),
    marker: {
      colors: nodes.map((node) => (node.is_leaf ? colourOf(node) : themed("tint"))),
      line: { color: themed("card") },
    },
    hoverinfo: "label+text",
    maxdepth: 4,
    sort: false,
  };
  return [
    h(
      "p.hint",
      "A branch is as tall as it has rows. Click one to zoom in, and the path above to zoom out.",
    ),
    chart("The tree by size", 420, [trace], { margin: { l: 0, r: 0, t: 28, b: 0 } }),
  ];
}
