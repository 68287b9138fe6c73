// Refits the kernels' fitted constants, and prints each with its worst error: node tools/fit-constants.mjs

/** @typedef {(x: number) => number} Curve */

const SAMPLES = 2000;
const FAN_STEPS = [8, 16, 32];

/** @type {(count: number) => number[]} */
const upTo = (count) => Array.from({ length: count }, (_, i) => i);

/** Gauss-Jordan elimination; each row ends with its right-hand side. @type {(rows: number[][]) => number[]} */
function solve(rows) {
  rows.forEach((pivot, column) => {
    for (const row of rows.filter((other) => other !== pivot)) {
      const factor = row[column] / pivot[column];
      pivot.forEach((value, k) => (row[k] -= factor * value));
    }
  });
  return rows.map((row, i) => row[rows.length] / row[i]);
}

/**
 * The polynomial of least worst error, by Lawson's method: least squares, again and again, with each point's
 * weight multiplied by its last error.
 * @type {(name: string, curve: Curve, from: number, to: number, degree: number) => void}
 */
function fitPolynomial(name, curve, from, to, degree) {
  const xs = upTo(SAMPLES + 1).map((i) => from + ((to - from) * i) / SAMPLES);
  const powers = upTo(degree + 1);
  let weights = xs.map(() => 1);
  let coefficients = [0];
  let worst = 0;
  for (let round = 0; round < 200; round++) {
    /** @type {(term: Curve) => number} */
    const weighted = (term) => xs.reduce((sum, x, i) => sum + weights[i] * term(x), 0);
    coefficients = solve(
      powers.map((j) => [...powers.map((k) => weighted((x) => x ** (j + k))), weighted((x) => x ** j * curve(x))]),
    );
    const errors = xs.map((x) => Math.abs(coefficients.reduceRight((sum, c) => sum * x + c) - curve(x)));
    worst = Math.max(...errors);
    weights = weights.map((weight, i) => (weight * errors[i]) / worst);
  }
  console.log(`${name}: ${coefficients.map((c) => c.toPrecision(8)).join(', ')}; error ${worst.toExponential(1)}`);
}

/** @type {Curve} */
const density = (z) => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

/** The normal distribution, by its series of positive terms. @type {Curve} */
function massBelow(z) {
  if (Math.abs(z) > 8) return z > 0 ? 1 : 0;
  let sum = 0;
  for (let term = z, n = 1; Math.abs(term) > 1e-12; n += 2, term *= (z * z) / n) sum += term;
  return 0.5 + sum * density(z);
}

/** Nodes and weights of the Gauss-Legendre rule on 0..1. @type {(count: number) => number[][]} */
function legendre(count) {
  return upTo(count).map((k) => {
    let x = Math.cos((Math.PI * (k + 0.75)) / (count + 0.5));
    let slope = 1;
    for (let step = 0; step < 6; step++) {
      let [value, previous] = [x, 1];
      for (let n = 2; n <= count; n++) [value, previous] = [((2 * n - 1) * x * value - (n - 1) * previous) / n, value];
      slope = (count * (x * value - previous)) / (x * x - 1);
      x -= value / slope;
    }
    return [(1 + x) / 2, 1 / ((1 - x * x) * slope * slope)];
  });
}

/**
 * A quadrature rule along a corner's arc: for each node, its depths from the side and the top, and its weight.
 * @typedef {(count: number, rx: number, ry: number) => number[][]} ArcRule
 */

/** @type {ArcRule} */
const roundRule = (count, rx, ry) =>
  legendre(count).map(([node, weight]) => {
    const [c, s] = [Math.cos((Math.PI / 2) * node), Math.sin((Math.PI / 2) * node)];
    return [rx * (1 - c), ry * (1 - s), (Math.PI / 2) * weight * ry * c];
  });

/** As arc_point of opencl/superellipse.h. @typedef {{ x: number, y: number, slope: number }} ArcPoint */

/** @type {(power: number, ratio: number, slope?: number) => ArcPoint} */
function arcPoint(power, ratio, slope = ratio > 0 ? ratio ** (power - 1) : 0) {
  const x = (1 + ratio * slope) ** (-1 / power);
  return { x, y: ratio * x, slope };
}

/** As pack_shaped_nodes of opencl/pack_shadow.c. @type {(power: number) => ArcRule} */
const shapedRule = (power) => (count, rx, ry) =>
  legendre(count).flatMap(([t, weight]) => {
    const first = Math.exp(-12 / power);
    const ratio = first + (1 - first) * (power < 2 ? t * t : t);
    const { x, y, slope } = arcPoint(power, ratio);
    const rise = (ry * weight * (1 - first) * (power < 2 ? 2 * t : 1) * x) / (1 + ratio * slope);
    return [
      [rx * (1 - x), ry * (1 - y), rise],
      [rx * (1 - y), ry * (1 - x), rise * slope],
    ];
  });

/** The notch of docs/maths.md on a grid around it, in sigmas. @type {(nodes: number[][], rx: number, ry: number) => number[]} */
function notchGrid(nodes, rx, ry) {
  const steps = Math.max(24, rx, ry);
  const [xs, ys] = [rx, ry].map((r) => upTo(steps + 1).map((i) => -2 + ((r + 4) * i) / steps));
  const across = xs.map((x) => nodes.map(([depth]) => massBelow(x) - massBelow(x - depth)));
  const down = ys.map((y) => nodes.map(([, depth, weight]) => weight * density(y - depth)));
  return across.flatMap((row) => down.map((column) => row.reduce((sum, value, k) => sum + value * column[k], 0)));
}

/**
 * The count from which a rule holds a notch to `tolerance`. One count may do so by luck, so the next two must too.
 * @type {(rule: ArcRule, rx: number, ry: number, tolerance: number) => number}
 */
function nodesNeeded(rule, rx, ry, tolerance) {
  const truth = notchGrid(rule(120, rx, ry), rx, ry);
  let needed = 1;
  for (let count = 1; count < needed + 3; count++) {
    const holds = notchGrid(rule(count, rx, ry), rx, ry).every((value, i) => Math.abs(value - truth[i]) <= tolerance);
    if (!holds) needed = count + 1;
  }
  return needed;
}

const POWERS = [0, 0.03, 0.1, 0.3, 0.5, 0.8, 0.95, 1.05, 1.3, 1.6, 2, 2.5, 3, 4, 5, 6, 8, 12, 31].map((k) => 2 ** k);

/** @type {(r: number, tolerance: number) => number} */
const roundNodes = (r, tolerance) => nodesNeeded(roundRule, r, r, tolerance);

/** @type {(r: number, tolerance: number) => number} */
const halfNodes = (r, tolerance) =>
  Math.max(
    ...POWERS.map(shapedRule).flatMap((rule) => [
      nodesNeeded(rule, r, r, tolerance),
      nodesNeeded(rule, r, r / 4, tolerance),
      nodesNeeded(rule, r / 4, r, tolerance),
    ]),
  );

/**
 * Of the lines above all the counts, the one that asks for fewest.
 * @type {(needed: (r: number, tolerance: number) => number, tolerance: number) => Curve}
 */
function fitNodeCounts(needed, tolerance) {
  const radii = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24];
  const counts = radii.map((r) => needed(r, tolerance));
  const lines = upTo(150).map((i) => {
    const slope = 0.5 + i / 100;
    const base = Math.max(...radii.map((r, k) => counts[k] - 0.99 - slope * r));
    return { base, slope, waste: radii.reduce((sum, r, k) => sum + Math.ceil(base + slope * r) / counts[k], 0) };
  });
  const { base, slope } = lines.reduce((best, line) => (line.waste < best.waste ? line : best));
  console.log(`nodes for ${tolerance}: ceil(${base.toFixed(2)} + ${slope.toFixed(2)} r)`);
  console.log(`  needed: ${radii.map((r, k) => `${r}: ${counts[k]}`).join(', ')}`);
  return (r) => base + slope * r;
}

/** Past the radii of the fit, with WIDE_SHAPE_SLOPE of opencl/pack_shadow.c. @type {(line: Curve) => void} */
function checkWideShapes(line) {
  const errors = [28, 32, 40, 48, 64, 80, 96].map((r) => {
    const nodes = Math.ceil(line(r) + 0.2 * (r - 24));
    const each = POWERS.map(shapedRule).flatMap((rule) =>
      [
        [r, r],
        [r, r / 4],
        [r / 4, r],
      ].map(([rx, ry]) => {
        const [got, truth] = [nodes, 2 * nodes].map((count) => notchGrid(rule(count, rx, ry), rx, ry));
        return Math.max(...got.map((value, i) => Math.abs(value - truth[i])));
      }),
    );
    return `${r}: ${Math.max(...each).toExponential(1)}`;
  });
  console.log(`  errors beyond: ${errors.join(', ')}`);
}

/** As spoke of opencl/pack_arc.c. @type {(power: number, t: number) => ArcPoint} */
const spoke = (power, t) => (power > 2 ? arcPoint(power, t ** (4 / (power - 1)), t ** 4) : arcPoint(power, t ** 4));

/** How far a point lies beyond the tangent at the root of the first sector, and that tangent's slope. @type {(fan: ArcPoint[], rises: number[], a: number, b: number) => number[]} */
function beyondSector([from, to], rises, a, b) {
  const t = Math.min(Math.max(rises[0] / Math.max(rises[0] - rises[1], 1e-30), 0), 1);
  const [first, last] = [from, to].map((s) => a - s.x + s.slope * (b - s.y));
  const [change, width] = [last - first, to.slope - from.slope];
  const bend = (1 - t) * (width * (b - from.y) - change) - t * (width * (b - to.y) - change);
  return [first + t * (change + (1 - t) * bend), from.slope + t * width];
}

/** As fan_distance of kernels/fan.cl, but from the centre. @type {(fan: ArcPoint[], power: number, a: number, b: number) => number} */
function fanDistance(fan, power, a, b) {
  const rises = fan.map((s) => b - s.y - s.slope * (a - s.x));
  const k = rises.slice(1, -1).filter((rise, i) => rise > 0 || (power < 2 && rise > rises[i])).length;
  const [beyond, slope] = beyondSector(fan.slice(k), rises.slice(k), a, b);
  return Math.max(a - 1, beyond / Math.hypot(1, slope));
}

/** Against the farthest of many tangents, from next to the arc to three radii off it. @type {(power: number) => number[]} */
function fanErrors(power) {
  const shares = upTo(2 * SAMPLES + 1).map((i) => i / SAMPLES / 2);
  const tangents = shares
    .flatMap((t) => [spoke(power, t), arcPoint(power, t < 1 ? t ** (1 / (power - 1)) : 1, t)])
    .map(({ x, y, slope }) => [1, slope, x + slope * y].map((part) => part / Math.hypot(1, slope)));
  const points = upTo(2 * SAMPLES).map((i) => {
    // Multiples of irrational steps fill the three ranges evenly.
    const [along, size, way] = [Math.SQRT2, Math.E, Math.PI].map((step) => (i * step) % 1);
    const { x, y } = spoke(power, i % 2 ? along : along ** 0.25);
    const p = [Math.cos, Math.sin].map((part, axis) => (axis ? y : x) + 3 * 1e-5 ** size * part(2 * Math.PI * way));
    const [a, b] = [Math.max(...p), Math.min(...p)];
    return [a, b, tangents.reduce((most, n) => Math.max(most, n[0] * a + n[1] * b - n[2]), -Infinity)];
  });
  return FAN_STEPS.map((steps) => {
    const fan = upTo(steps + 1).map((k) => spoke(power, k / steps));
    return Math.max(...points.map(([a, b, truth]) => Math.abs(fanDistance(fan, power, a, b) - truth)));
  });
}

/** Half of a corner whose radii are ra and rb, as stretched_fan_distance of kernels/fan.cl. @type {(fan: ArcPoint[], a: number, b: number, ra: number, rb: number) => number} */
function stretchedDistance(fan, a, b, ra, rb) {
  const rises = fan.map((s) => b - s.y - (ra / rb) ** 2 * s.slope * (a - s.x));
  if (rises[fan.length - 1] > 1e-12) return stretchedDistance(fan, b, a, rb, ra);
  const k = rises.slice(1, -1).filter((rise) => rise > 0).length;
  const [beyond, slope] = beyondSector(fan.slice(k), rises.slice(k), a, b);
  return Math.max(ra * (a - 1), beyond / Math.hypot(1 / ra, slope / rb));
}

/** In the larger radius, up to the least radius of curvature on either side of the arc. @type {(power: number, stretch: number) => number[]} */
function stretchedErrors(power, stretch) {
  const depth = 2 ** (0.5 - 1 / power) / (power - 1) / stretch ** 2;
  return FAN_STEPS.map((steps) => {
    const fan = upTo(steps + 1).map((k) => spoke(power, k / steps));
    const errors = upTo(4 * SAMPLES).map((i) => {
      const [along, size] = [Math.SQRT2, Math.E].map((step) => (i * step) % 1);
      const { x, y, slope } = spoke(power, along);
      const [ra, rb] = i % 2 ? [1, 1 / stretch] : [1 / stretch, 1];
      const truth = depth * (2 * size - 1) ** 3;
      const step = truth / Math.hypot(1 / ra, slope / rb);
      return Math.abs(stretchedDistance(fan, x + step / ra ** 2, y + (step * slope) / rb ** 2, ra, rb) - truth);
    });
    return Math.max(...errors);
  });
}

/** @type {Curve} */
const segmentOverCube = (square) => {
  const h = Math.sqrt(square);
  return (Math.asin(h) - h * Math.sqrt(1 - square)) / h ** 3;
};

/** @type {Curve} */
const turnsOverSlope = (square) => Math.atan(Math.sqrt(square)) / Math.sqrt(square) / (2 * Math.PI);

fitPolynomial('SEGMENT_AREA in kernels/area.cl', segmentOverCube, 1e-6, 0.5, 3);
fitPolynomial('encoded in kernels/color.cl', (root) => 1.055 * root ** (4 / 2.4) - 0.055, 0.0031308 ** 0.25, 1, 4);
fitPolynomial('decoded in kernels/color.cl', (root) => root ** 0.8, Math.sqrt(0.09545 / 1.055), 1, 4);
fitPolynomial('rough_turns in kernels/conic.cl', turnsOverSlope, 1e-12, 1, 7);
console.log('NODE_COUNTS in opencl/pack_shadow.c:');
fitNodeCounts(roundNodes, 1e-4);
fitNodeCounts(roundNodes, 1e-5);
console.log('HALF_NODE_COUNTS:');
checkWideShapes(fitNodeCounts(halfNodes, 1e-4));
checkWideShapes(fitNodeCounts(halfNodes, 1e-5));
console.log('FANS and STRETCHED_ERROR in opencl/pack_arc.c:');
const errorsOfFans = POWERS.map(fanErrors);
FAN_STEPS.forEach((steps, i) => {
  console.log(`  ${steps} steps: error ${Math.max(...errorsOfFans.map((errors) => errors[i])).toExponential(1)}`);
});
const stretched = [1.2, 1.5, 2, 3, 4, 8, 100].flatMap((stretch) =>
  POWERS.filter((power) => power > 2).map((power) => stretchedErrors(power, stretch)),
);
FAN_STEPS.forEach((steps, i) => {
  console.log(
    `  ${steps} steps, stretched: error ${Math.max(...stretched.map((errors) => errors[i])).toExponential(1)}`,
  );
});
