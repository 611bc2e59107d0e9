import { h } from "../dom.js";

const STEPS = 200;

/** For a numeric option. Without a near upper limit, it runs from far below its value to far above. */
export function slider({ name, value, range }, onmove) {
  const start = Number(value) || 1;
  const isLinear = range.low !== null && range.high !== null && range.high <= 100;
  const low = isLinear
    ? range.low
    : Math.max(range.low ?? 0, range.whole ? 1 : Math.abs(start) / 100);
  const high = isLinear
    ? range.high
    : Math.min(range.high ?? Infinity, Math.abs(start) * (range.whole ? 20 : 100));
  const [scale, unscale] = isLinear ? [Number, Number] : [Math.log, Math.exp];
  const span = scale(high) - scale(low);

  function oninput(event) {
    const exact = unscale(scale(low) + (span * event.target.value) / STEPS);
    onmove(String(range.whole ? Math.round(exact) : Number(exact.toPrecision(3))));
  }

  // The very ends may not be allowed.
  const place = Math.round((STEPS * (scale(start) - scale(low))) / span);
  return h("input", {
    type: "range",
    min: 1,
    max: STEPS - 1,
    value: place,
    oninput,
    "aria-label": `Slide ${name}`,
  });
}
