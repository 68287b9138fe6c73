// One stage of a WGSL pipeline: its module and entry point, with the clamp or the quad that sdfref adds.
import { blankComments, lineAt, refuse, reportMissing } from './channel.mjs';
import { linkWesl } from './wesl.mjs';

/**
 * @typedef {import('wgsl_reflect').FunctionInfo} Entry
 * @typedef {import('wgsl_reflect').VariableInfo} Variable
 * @typedef {{module: GPUShaderModule, entry: Entry, overrides: import('wgsl_reflect').OverrideInfo[],
 *     declared: Variable[], used: Variable[], text: string,
 *     locate: (at: number) => import('./wesl.mjs').Place}} Stage
 */

/** wgpu accepts derivatives in non-uniform control flow, so shaders ship with them. */
const LENIENT = 'diagnostic(off, derivative_uniformity);';

/** @type {(device: GPUDevice, code: string) => Promise<[GPUShaderModule, GPUCompilationMessage[]]>} */
async function build(device, code) {
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ code });
  await device.popErrorScope();
  return [module, (await module.getCompilationInfo()).messages.filter(({ type }) => type === 'error')];
}

/** The position just past the bracket that closes the one at `open`. @type {(code: string, open: number) => number} */
function pastBracket(code, open) {
  const close = code[open] === '(' ? ')' : '}';
  let at = open;
  for (let depth = 0; at === open || (depth > 0 && at < code.length); at++)
    depth += Number(code[at] === code[open]) - Number(code[at] === close);
  return at;
}

/**
 * wgsl_reflect cannot parse every valid statement, so it is given the declarations alone.
 * @type {(text: string) => {declarations: string, bodies: Map<string, string>}}
 */
function withoutBodies(text) {
  const code = blankComments(text);
  const bodies = new Map();
  let [declarations, at] = ['', 0];
  for (const found of code.matchAll(/\bfn\s+([^\s(]+)[^{]*/g)) {
    const open = found.index + found[0].length;
    declarations += `${code.slice(at, open)}{}`;
    at = pastBracket(code, open);
    bodies.set(found[1], code.slice(open, at));
  }
  return { declarations: withoutSpareConstants(declarations + code.slice(at)), bodies };
}

/** Nor can it work out every constant, so it gets those that a layout needs, without their types. @type {(code: string) => string} */
function withoutSpareConstants(code) {
  const constant = /\bconst\s+([^\s:=]+)[^=]*=([^;]*);|\bconst_assert\b[^;]*;/g;
  const values = new Map([...code.matchAll(constant)].map(([, name, value]) => [name, value]));
  const needed = namesReached(values.set('', code.replace(constant, '')), '');
  return code.replace(constant, (_, name, value) => (needed.has(name) ? `const ${name} =${value};` : ''));
}

/** The names that a function mentions, itself or through those that it calls. @type {(bodies: Map<string, string>, name: string) => Set<string>} */
function namesReached(bodies, name) {
  const reached = new Set([name]);
  for (const each of reached)
    for (const [word] of bodies.get(each)?.matchAll(/(?<![.\p{ID_Continue}])\p{ID_Continue}+/gu) ?? [])
      reached.add(word);
  return reached;
}

/** @type {(code: string) => string} */
function withoutAttributes(code) {
  const found = /@\s*\w+\s*/.exec(code);
  if (!found) return code;
  const end = found.index + found[0].length;
  return code.slice(0, found.index) + withoutAttributes(code.slice(code[end] === '(' ? pastBracket(code, end) : end));
}

/** @type {(text: string, entry: Entry) => number} */
export const entryPosition = (text, entry) => blankComments(text).search(new RegExp(`\\bfn\\s+${entry.name}\\b`));

/**
 * A window clamps a fragment to 0..1 before blending, and a float target does not. So the entry point's body
 * becomes a function, whose colour is clamped. The faint copy that is added back changes no colour, but keeps a NaN.
 * @type {(text: string, entry: Entry) => string}
 */
function withClamp(text, entry) {
  const output = entry.outputs.find(({ locationType, location }) => locationType === 'location' && location === 0);
  if (output?.type?.getTypeName() !== 'vec4f') return text;
  const code = blankComments(text);
  const open = code.indexOf('(', entryPosition(text, entry));
  const body = code.indexOf('{', open);
  const color = entry.returnType?.isStruct ? `sdfref_out.${output.name}` : 'sdfref_out';
  const call = `var sdfref_out = sdfref_body(${entry.arguments.map(({ name }) => name)});`;
  const clamp = `${color} = saturate(${color}) + ${color} * 1e-30;`;
  const inner = `fn sdfref_body${withoutAttributes(code.slice(open, body))}`;
  return `${text.slice(0, body)}{ ${call} ${clamp} return sdfref_out; } ${inner}${text.slice(body)}`;
}

/**
 * @param {GPUDevice} device
 * @param {'vertex' | 'fragment'} stage
 * @param {{text: string, entry?: string, wesl?: import('./wesl.mjs').Options}} source
 * @param {boolean} clamps
 * @param {Set<string>} warnings
 * @returns {Promise<Stage>}
 */
export async function compileStage(device, stage, source, clamps, warnings) {
  const { WgslReflect } = await import('wgsl_reflect/wgsl_reflect.module.js').catch(reportMissing);
  const { text, locate } = source.wesl
    ? await linkWesl(stage, source.text, source.wesl)
    : { text: source.text, locate: (/** @type {number} */ at) => ({ line: lineAt(source.text, at) }) };
  let before = '';
  let [module, errors] = await build(device, text);
  if (errors.some(({ message }) => /uniform control flow/.test(message))) {
    warnings.add(`${errors[0].message}; wgpu allows that, but browsers refuse it`);
    [module, errors] = await build(device, (before = LENIENT) + text);
  }
  const lacksHalf = /\benable\b[^;]*\bf16\b/.test(text) && !device.features.has('shader-f16');
  const hint = lacksHalf ? ` (${device.adapterInfo.description} has no shader-f16)` : '';
  if (errors.length)
    refuse(
      errors.map((error) => ({
        stage,
        ...locate(error.offset - before.length),
        text: `error: ${error.message}${hint}`,
      })),
    );

  const { declarations, bodies } = withoutBodies(text);
  const reflection = new WgslReflect(declarations);
  const entries = reflection.entry[stage];
  const named = entries.filter(({ name }) => !source.entry || name === source.entry);
  if (named.length !== 1) {
    const problem = source.entry ? `no @${stage} function is called ${source.entry}` : `name the ${stage} entry point`;
    refuse([
      { stage, line: -1, text: `error: ${problem}; it has: ${entries.map(({ name }) => name).join(', ') || 'none'}` },
    ]);
  }
  const clamped = clamps ? withClamp(text, named[0]) : text;
  if (clamped !== text) [module, errors] = await build(device, before + clamped);
  if (errors.length) throw new Error(`the clamp that sdfref adds does not compile: ${errors[0].message}`);
  const declared = [...reflection.uniforms, ...reflection.storage, ...reflection.textures, ...reflection.samplers];
  const reached = namesReached(bodies, named[0].name);
  const used = declared.filter(({ name }) => reached.has(name));
  return { module, entry: named[0], overrides: reflection.overrides, declared, used, text, locate };
}

/** A vertex stage in which each input of `fragment` is an attribute. @type {(fragment: Stage) => string} */
export function quadStage({ entry, text }) {
  const inputs = entry.inputs.filter(({ locationType }) => locationType === 'location');
  const members = entry.arguments.flatMap((argument) =>
    argument.type.isStruct ? /** @type {import('wgsl_reflect').StructInfo} */ (argument.type).members : [argument],
  );
  const fields = inputs.map(({ name, type }) => `${name}: ${type?.getTypeName()}`);
  const outputs = inputs.map(({ name, location }, i) => {
    const found = members.find((member) => member.name === name)?.attributes?.find((a) => a.name === 'interpolate');
    return `@location(${location}) ${found ? `@interpolate(${found.value})` : ''} ${fields[i]},`;
  });
  return `${/\benable\b[^;]*\bf16\b/.test(blankComments(text)) ? 'enable f16;' : ''}
    struct sdfref_Corner { @builtin(position) sdfref_position: vec4f, ${outputs.join(' ')} }
    @vertex fn sdfref_quad(@location(0) sdfref_corner: vec2f, ${fields.map((field, i) => `@location(${i + 1}) ${field}`)})
    -> sdfref_Corner {
      let sdfref_clip = (sdfref_corner * 2 - 1) * vec2f(1, -1);
      return sdfref_Corner(vec4f(sdfref_clip, 0, 1), ${inputs.map(({ name }) => name)});
    }`;
}
