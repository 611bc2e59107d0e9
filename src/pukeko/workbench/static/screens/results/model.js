// A model as a tree, rules, weights and text.

import * as api from "../../api.js";
import { bars, chart, colour, plain, themed } from "../../charts.js";
import { button, count, h, later } from "../../dom.js";
import { table } from "../../parts/table.js";
import { tabs } from "../../parts/tabs.js";

const MOST_LEAVES = 150; // of a drawing with a box for each node
const [EM, ROW, MOST_HEIGHT] = [12, 32, 470]; // pixels
const LEAST_LEGIBLE = 0.75;

export function modelView(id) {
  return later(async () => {
    const { tree, no_tree, rules, weights, text } = await api.get(`models/${id}/views`);
    const isSmall = tree?.filter((node) => node.is_leaf).length <= MOST_LEAVES;
    return [
      h("p.hint", "Trained on all rows. ", no_tree),
      tabs("modelTab", {
        Tree: isSmall && (() => treeView(tree)),
        "Tree by size": tree?.length > 1 && (() => icicle(tree)),
        Rules: rules && (() => table(rules, { kind: ".full.long" })),
        Weights: weights && (() => weightsView(weights)),
        "As text": () => h("pre", { tabIndex: 0 }, text),
      }),
    ];
  });
}

function treeView(nodes) {
  const [width, height] = [
    Math.max(...nodes.map((node) => node.fork)) + 1,
    Math.max(...nodes.map((node) => node.height)) + 1.4,
  ];
  const children = nodes.slice(1).map((node) => [nodes[node.parent], node]);
  const branches = {
    mode: "lines",
    x: children.flatMap(([parent, node]) => [
      parent.left,
      parent.fork,
      parent.fork,
      node.left,
      null,
    ]),
    y: children.flatMap(([parent, node]) => [
      parent.height,
      parent.height,
      node.height,
      node.height,
      null,
    ]),
    line: { color: themed("edge"), width: 1 },
    hoverinfo: "skip",
  };
  const label = (x, y, text, style) => ({
    x,
    y,
    text: plain(text),
    xanchor: "left",
    showarrow: false,
    ...style,
  });
  const box = (node) => ({
    bgcolor: themed(node.is_leaf ? "warm" : "tint"),
    bordercolor: themed("line"),
    borderpad: 3,
  });
  const annotations = [
    ...children.map(([parent, node]) =>
      label(parent.fork + 0.2, node.height, node.condition, {
        yanchor: "bottom",
        font: { color: themed("soft") },
      }),
    ),
    ...nodes.map((node) => label(node.left - 0.4, node.height, node.text, box(node))),
  ];
  const fixed = (range) => ({ range, visible: false, fixedrange: true });
  const layout = {
    annotations,
    xaxis: fixed([0, width]),
    yaxis: fixed([height - 0.8, -0.8]),
    margin: { l: 0, r: 0, t: 0, b: 0 },
  };
  const picture = chart("The tree", height * ROW, [branches], layout);
  Object.assign(picture.style, { width: `${width * EM}px`, transformOrigin: "0 0" });
  const sheet = h("div", { style: "overflow: hidden" }, picture);
  const frame = h(".scroll", { tabIndex: 0 }, sheet);
  const slider = h("input", {
    type: "range",
    min: 0.1,
    max: 2,
    step: 0.01,
    oninput: () => zoom(slider.valueAsNumber),
  });
  let middle = [0, (nodes[0].height + 0.8) / height]; // what stays in sight, as shares of the tree

  function zoom(scale) {
    slider.value = scale;
    picture.style.transform = `scale(${scale})`;
    const size = [width * EM * scale, height * ROW * scale];
    Object.assign(sheet.style, { width: `${size[0]}px`, height: `${size[1]}px` });
    frame.scrollTo(middle[0] * size[0], middle[1] * size[1] - frame.clientHeight / 2);
  }

  frame.onscroll = () => {
    middle = [
      frame.scrollLeft / sheet.offsetWidth,
      (frame.scrollTop + frame.clientHeight / 2) / sheet.offsetHeight,
    ];
  };
  const whole = () => Math.min(1, frame.clientWidth / (width * EM), MOST_HEIGHT / (height * ROW));
  requestAnimationFrame(() => zoom(Math.max(whole(), LEAST_LEGIBLE)));
  return [
    h(
      ".row",
      h("label.row", "Zoom", slider),
      button("Show all", () => zoom(whole()), ".quiet"),
    ),
    frame,
  ];
}

function icicle(nodes) {
  const answers = [...new Set(nodes.filter((node) => node.is_leaf).map((node) => node.answer))];
  const shade = (node) =>
    node.is_leaf && answers.length <= 10 ? colour(answers.indexOf(node.answer)) : themed("tint");
  const test = (node) => (node.parent < 0 ? "All rows" : plain(`${node.column} ${node.condition}`));
  const trace = {
    type: "icicle",
    ids: nodes.map((_, place) => `n${place}`),
    parents: nodes.map((node) => (node.parent < 0 ? "" : `n${node.parent}`)),
    labels: nodes.map(test),
    text: nodes.map((node) => (node.is_leaf ? plain(node.text) : "")),
    values: nodes.map((node) => (node.is_leaf ? node.weight : 0)),
    marker: { colors: nodes.map(shade), line: { color: themed("card") } },
    hoverinfo: "label+text",
    maxdepth: 5,
    sort: false,
  };
  const layout = { margin: { l: 0, r: 0, t: 28, b: 0 } };
  return [
    h(
      "p.hint",
      "A branch is as tall as it has rows. Click one to zoom in, and the path above to zoom out.",
    ),
    chart("The tree by size", 480, [trace], layout),
  ];
}

function weightsView({ terms, n_terms, lines }) {
  const hidden =
    n_terms > terms.length &&
    h("p.hint", `The ${terms.length} greatest of ${count(n_terms)} terms.`);
  return [
    bars(
      "Weights",
      terms,
      lines,
      `weight for each unit of the term: ${Object.keys(lines).length > 1 ? "by class" : Object.keys(lines)[0]}`,
    ),
    hidden,
  ];
}
