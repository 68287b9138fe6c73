// Makes Skia's CPU rasteriser compute as a phone's GPU does. Left alone, it runs `half` at 32 bits, and its sin(),
// pow() and their kin are off by 1e-4, which is far more than a GPU's. Both are mended in the shader's text.

const VECTORS = ['float', 'float2', 'float3', 'float4'];

/**
 * Each body is written once, for a type T. The series are Taylor's, on a range where their first dropped term is
 * below float32's rounding; an inverse takes one Newton step from Skia's rough answer, which squares its error.
 * @type {Record<string, {needs?: string[], forms: string[]}>}
 */
const FUNCTIONS = {
  // Veltkamp's split keeps the top 11 of 24 bits, rounded to nearest. Past 65504 a half is infinite.
  half: { forms: ['(T x) { T c = x * 8193.0; return (c - (c - x)) / step(abs(x), T(65519.0)); }'] },
  // sin(x - kπ) for |x - kπ| ≤ π/2. π is split in three (Cody and Waite), so that k times each part is exact.
  wave: {
    forms: [
      `(T x, T k) { T r = x - k * 3.140625 - k * 9.67502593994140625e-4 - k * 1.509957990978376e-7, s = r * r;
        return r + r * s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362880.0 - s / 39916800.0)))); }`,
    ],
  },
  sin: {
    needs: ['wave'],
    forms: ['(T x) { T k = floor(x * 0.318309886 + 0.5); return (1.0 - 4.0 * fract(k * 0.5)) * sdfref_wave(x, k); }'],
  },
  cos: {
    needs: ['wave'],
    forms: ['(T x) { T k = floor(x * 0.318309886); return (4.0 * fract(k * 0.5) - 1.0) * sdfref_wave(x, k + 0.5); }'],
  },
  atan: {
    needs: ['sin', 'cos'],
    forms: [
      `(T y, T x) { T a = atan(y, x), s = sdfref_sin(a), c = sdfref_cos(a);
        return a + (y * c - x * s) / max(x * c + y * s, 1e-30); }`,
      '(T y) { return sdfref_atan(clamp(y, -1e30, 1e30), T(1.0)); }',
    ],
  },
  asin: { needs: ['atan'], forms: ['(T x) { return sdfref_atan(x, sqrt((1.0 - x) * (1.0 + x))); }'] },
  acos: { needs: ['atan'], forms: ['(T x) { return sdfref_atan(sqrt((1.0 - x) * (1.0 + x)), x); }'] },
  // For a whole n, Skia's 2ⁿ is exact once Veltkamp's split has rounded it to four bits. The rest is e^(f ln 2), |f| ≤ ½.
  exp2: {
    forms: [
      `(T x) { T bounded = clamp(x, -126.0, 106.0), n = floor(bounded + 0.5), f = (bounded - n) * 0.69314718056;
        T rough = exp2(n), c = rough * 1048577.0;
        T rest = 1.0 + f * (1.0 + f * (0.5 + f * (0.16666667 + f * (0.041666668 + f * (0.0083333338 + f * 0.0013888889)))));
        return rest * (c - (c - rough)) * step(-126.0, x); }`,
    ],
  },
  exp: { needs: ['exp2'], forms: ['(T x) { return sdfref_exp2(x * 1.44269504089); }'] },
  // The logarithm of a negative number is NaN, as on a GPU.
  log2: {
    needs: ['exp2'],
    forms: [
      `(T x) { T positive = clamp(x, 1e-31, 1e31), l = log2(positive);
        return l + (positive * sdfref_exp2(-l) - 1.0) * 1.44269504089 + min(sqrt(x), 1.0) * 1e-30; }`,
    ],
  },
  log: { needs: ['log2'], forms: ['(T x) { return sdfref_log2(x) * 0.69314718056; }'] },
  pow: { needs: ['log2', 'exp2'], forms: ['(T x, T y) { return sdfref_exp2(y * sdfref_log2(x)); }'] },
};
const ROUGH = ['sin', 'cos', 'atan', 'asin', 'acos', 'exp2', 'exp', 'log2', 'log', 'pow'];
const HALF = /^half[234]?$/;
const NUMBERS = /^(half|float|int|bool|[bi]?vec|mat)[234]?(x[234])?$/;

/** @type {(used: Set<string>) => string} */
function definitions(used) {
  for (const name of used) for (const need of FUNCTIONS[name].needs ?? []) used.add(need);
  const chosen = Object.entries(FUNCTIONS).filter(([name]) => used.has(name));
  const generic = chosen.flatMap(([name, { forms }]) => forms.map((form) => `T sdfref_${name}${form}`)).join('\n');
  return VECTORS.map((type) => generic.replace(/\bT\b/g, type)).join('\n');
}

/** Where the expression that starts at `from` ends. @type {(tokens: string[], from: number) => number} */
function expressionEnd(tokens, from) {
  let at = from;
  for (let depth = 0; at < tokens.length && (depth > 0 || !',;)]'.includes(tokens[at])); at++)
    depth += Number('(['.includes(tokens[at])) - Number(')]'.includes(tokens[at]));
  return at;
}

/**
 * Rounds a `half` wherever one is made or stored: constructors, parameters, variables and results. What lies
 * between stays at 32 bits, so a phone is at least this far off. Returns the names of scalars and pairs, which
 * usually hold positions and distances.
 * @type {(tokens: string[], edited: string[], isFree: boolean[]) => string[]}
 */
function roundHalves(tokens, edited, isFree) {
  /** @type {(from: number, to: number) => void} */
  const wrap = (from, to) => {
    edited[from] = `sdfref_half(${edited[from]}`;
    edited[to - 1] += ')';
  };
  /** @type {Map<string, string>} */
  const types = new Map();
  const short = [];
  let [depth, returnsHalf, prologue] = [0, false, ''];
  for (const [i, token] of tokens.entries()) {
    const [next, after] = [tokens[i + 1], tokens[i + 2]];
    depth += Number(token === '{') - Number(token === '}');
    if (token === '{' && depth === 1) edited[i] += tokens[i - 1] === ')' ? prologue : '';
    if (depth === 0 && after === '(' && /^\w+$/.test(token + next)) [returnsHalf, prologue] = [HALF.test(token), ''];
    if (NUMBERS.test(token) && /^\w+$/.test(next ?? '') && after !== '(') {
      for (let at = i + 1; ; at = expressionEnd(tokens, at) + 1) {
        types.set(tokens[at], tokens[at + 1] === '[' ? 'array' : token);
        if (/^half2?$/.test(token) && tokens[i - 1] !== 'const') short.push(tokens[at]);
        if (depth === 0 || tokens[expressionEnd(tokens, at)] !== ',') break;
      }
      const isParameter = depth === 0 && ',)'.includes(after) && !['const', 'out'].includes(tokens[i - 1]);
      if (isParameter && HALF.test(token)) prologue += `${next} = sdfref_half(${next});`;
    }
    if (!isFree[i]) continue;
    if (HALF.test(token) && next === '(') wrap(i, closing(tokens, i + 1) + 1);
    if (token === 'return' && returnsHalf) wrap(i + 1, expressionEnd(tokens, i + 1));
    if (!HALF.test(types.get(token) ?? '') || tokens[i - 1] === '.') continue;
    const operator = next === '.' ? i + 3 : i + 1;
    const end = expressionEnd(tokens, operator + 1);
    if (tokens[operator] === '=') wrap(operator + 1, end);
    else if (/^[-+*/]=$/.test(tokens[operator]) && tokens[end] === ';')
      edited[end] = `, ${token} = sdfref_half(${token});`;
  }
  return short;
}

/** @type {(tokens: string[], open: number) => number} */
function closing(tokens, open) {
  const end = expressionEnd(tokens, open + 1);
  return tokens[end] === ',' ? closing(tokens, end) : end;
}

/** Whether each token may become a call: not in a constant, a loop's head or a global. @type {(tokens: string[]) => boolean[]} */
function freeTokens(tokens) {
  let [depth, until] = [0, -1];
  return tokens.map((token, i) => {
    depth += Number(token === '{') - Number(token === '}');
    if (token === 'for') until = closing(tokens, i + 1);
    if (token === 'const' && depth > 0) until = tokens.indexOf(';', i);
    return depth > 0 && i > until;
  });
}

/** `source` has no comments. @type {(source: string, mends: {half: number, precise: boolean}) => {text: string, shortHalves: string[]}} */
export function asOnAPhone(source, { half, precise }) {
  const tokens =
    source.match(/(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\w*|\w+|[-+*/<>=!&|^%]=|\+\+|--|&&|\|\||\^\^|<<|>>|\S/g) ?? [];
  const isFree = freeTokens(tokens);
  const edited = tokens.map((token, i) =>
    precise && isFree[i] && ROUGH.includes(token) && tokens[i + 1] === '(' ? `sdfref_${token}` : token,
  );
  const shortHalves = half === 16 ? roundHalves(tokens, edited, isFree) : [];
  const body = edited.join(' ');
  const used = new Set(Object.keys(FUNCTIONS).filter((name) => new RegExp(`sdfref_${name} ?\\(`).test(body)));
  return { text: `${definitions(used)}\n${body}`, shortHalves: [...new Set(shortHalves)] };
}
