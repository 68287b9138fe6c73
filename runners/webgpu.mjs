// The runner for WGSL and WESL, on Dawn.
import { VERSION, readMessage, refuse, reportMissing, serve } from './channel.mjs';
import { openDevice } from './dawn.mjs';
import { describe } from './wgsl_inputs.mjs';
import { compileStage, entryPosition, quadStage } from './wgsl_stage.mjs';

/**
 * @typedef {import('./channel.mjs').Draw} Draw
 * @typedef {import('./channel.mjs').Fields} Fields
 * @typedef {{resources: import('./wgsl_inputs.mjs').Resource[], groups: GPUBindGroupLayout[],
 *     variant: (perVertex: number[]) => GPURenderPipeline}} Pipeline
 */

/** Frames that are timed go round several targets, so that none stays in a GPU's cache. */
const MOST_TARGETS = 8;
const ROW_ALIGNMENT = 256;
/** @type {Record<string, {format: GPUTextureFormat, size: number}>} */
const FORMATS = { f32: { format: 'rgba32float', size: 16 }, u8: { format: 'rgba8unorm', size: 4 } };

/** @type {GPUDevice} */
let device;
/** @type {Pipeline[]} */
const pipelines = [];
/** @type {GPUTexture[]} */
const textures = [];
/** @type {GPUTexture[]} */
let targets = [];
/** @type {{fields: Fields, buffer: GPUBuffer, draws: (Draw & {program: GPURenderPipeline, groups: GPUBindGroup[]})[]}} */
let frame;

/** @type {<T>(make: (key: any) => T) => (key: unknown) => T} */
function cached(make) {
  const made = new Map();
  return (key) => {
    const text = JSON.stringify(key);
    return (made.has(text) ? made : made.set(text, make(key))).get(text);
  };
}

/** Dawn reports a fault only if asked. @type {<T>(work: () => T) => Promise<T>} */
async function checked(work) {
  device.pushErrorScope('out-of-memory');
  device.pushErrorScope('validation');
  const result = work();
  for (const fault of await Promise.all([device.popErrorScope(), device.popErrorScope()]))
    if (fault) throw new Error(fault.message.split('\n')[0]);
  return result;
}

/** @type {(blend: any[]) => GPUBlendState | undefined} */
function blendState(blend) {
  const part = (/** @type {number} */ i) => ({ srcFactor: blend[i], dstFactor: blend[i + 1], operation: blend[i + 2] });
  return String(blend) === 'one,zero,add,one,zero,add' ? undefined : { color: part(0), alpha: part(3) };
}

/** @type {(request: Fields) => Promise<Fields>} */
async function compile(request) {
  /** @type {Set<string>} */
  const warnings = new Set();
  const fragment = await compileStage(device, 'fragment', request.fragment, request.clamp, warnings);
  const vertex = await compileStage(device, 'vertex', request.vertex ?? { text: quadStage(fragment) }, false, warnings);
  const { attributes, resources, reply } = describe(vertex, fragment);
  const groups = Array.from({ length: Math.max(-1, ...resources.map(({ group }) => group)) + 1 }, (_, index) =>
    device.createBindGroupLayout({ entries: resources.filter(({ group }) => group === index).map((r) => r.layout) }),
  );
  /** @type {(stage: import('./wgsl_stage.mjs').Stage) => GPUProgrammableStage} */
  const programmable = ({ module, entry, overrides }) => {
    const given = overrides.filter(({ name }) => Object.hasOwn(request.constants, name));
    const key = (/** @type {typeof given[0]} */ o) => (o.attributes?.some(({ name }) => name === 'id') ? o.id : o.name);
    const constants = Object.fromEntries(given.map((o) => [key(o), Number(request.constants[o.name])]));
    return { module, entryPoint: entry.name, constants };
  };
  const variant = cached((/** @type {number[]} */ perVertex) => {
    const buffers = /** @type {const} */ (['vertex', 'instance']).map((stepMode) => ({
      stepMode,
      arrayStride: reply.vertex_size,
      attributes: attributes.filter(({ offset }) => perVertex.includes(offset) === (stepMode === 'vertex')),
    }));
    const target = { format: FORMATS[request.format].format, blend: blendState(request.blend) };
    return device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: groups }),
      vertex: { ...programmable(vertex), buffers },
      fragment: { ...programmable(fragment), targets: [target] },
    });
  });
  await checked(() => variant([])).catch(({ message }) =>
    refuse([
      {
        stage: 'fragment',
        ...fragment.locate(entryPosition(fragment.text, fragment.entry)),
        text: `error: ${message}`,
      },
    ]),
  );
  return { ...reply, pipeline: pipelines.push({ resources, groups, variant }) - 1, warnings: [...warnings] };
}

const samplerFor = cached((/** @type {number[]} */ [filter, wrap]) => {
  const mode = /** @type {const} */ (['clamp-to-edge', 'repeat', 'mirror-repeat'])[wrap];
  const blend = /** @type {const} */ (['linear', 'nearest', 'linear'])[filter];
  return device.createSampler({ addressModeU: mode, addressModeV: mode, magFilter: blend, minFilter: blend });
});

/** @type {(fields: Fields, bytes: Buffer) => Fields} */
function loadTexture({ texture, width, height, format }, bytes) {
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  textures[texture]?.destroy();
  textures[texture] = device.createTexture({ size: [width, height], format: FORMATS[format].format, usage });
  const layout = { bytesPerRow: width * FORMATS[format].size };
  device.queue.writeTexture({ texture: textures[texture] }, new Uint8Array(bytes), layout, [width, height]);
  return {};
}

/** @type {(fields: Fields, bytes: Buffer) => Fields} */
function loadFrame(fields, bytes) {
  const draws = Array.from({ length: fields.draws }, () => /** @type {Draw} */ (readMessage()[0]));
  if (['width', 'height', 'format'].some((key) => fields[key] !== frame?.fields[key])) {
    for (const target of targets) target.destroy();
    targets = [];
  }
  const { VERTEX, INDEX, UNIFORM, STORAGE } = GPUBufferUsage;
  frame?.buffer.destroy();
  const buffer = device.createBuffer({
    size: bytes.length,
    usage: VERTEX | INDEX | UNIFORM | STORAGE,
    mappedAtCreation: true,
  });
  new Uint8Array(buffer.getMappedRange()).set(bytes);
  buffer.unmap();
  const groupsFor = cached((/** @type {[number, number[][], number[][]]} */ [id, ranges, bound]) => {
    /** @type {(resource: import('./wgsl_inputs.mjs').Resource) => GPUBindingResource} */
    const resourceOf = ({ layout, slot }) => {
      if (layout.buffer) return { buffer, offset: ranges[slot][0], size: ranges[slot][1] };
      if (layout.sampler) return samplerFor(bound[slot].slice(1));
      return textures[bound[slot][0]].createView({ dimension: layout.texture?.viewDimension ?? '2d' });
    };
    return pipelines[id].groups.map((layout, index) => {
      const used = pipelines[id].resources.filter(({ group }) => group === index);
      const entries = used.map((each) => ({ binding: each.layout.binding, resource: resourceOf(each) }));
      return device.createBindGroup({ layout, entries });
    });
  });
  const prepared = draws.map((draw) => ({
    ...draw,
    program: pipelines[draw.pipeline].variant(draw.per_vertex),
    groups: groupsFor([draw.pipeline, draw.buffers, draw.textures]),
  }));
  frame = { fields, buffer, draws: prepared };
  return {};
}

/** A pass can clear only a whole target, which is slow for a small window of a large one. @type {(target: GPUTexture) => boolean} */
function clearWindow(texture) {
  const {
    window: [x, y, width, height],
    clear,
    format,
  } = frame.fields;
  if (format !== 'f32' || 4 * width * height > texture.width * texture.height) return false;
  const pixels = Float32Array.from({ length: 4 * width * height }, (_, i) => clear[i % 4]);
  device.queue.writeTexture({ texture, origin: [x, y] }, pixels, { bytesPerRow: FORMATS.f32.size * width }, [
    width,
    height,
  ]);
  return true;
}

/** As a renderer would, it sets only what differs from the draw before. @type {(target: GPUTexture) => void} */
function drawFrame(target) {
  const commands = device.createCommandEncoder();
  const loadOp = clearWindow(target) ? 'load' : 'clear';
  const pass = commands.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp, storeOp: 'store', clearValue: frame.fields.clear }],
  });
  pass.setIndexBuffer(frame.buffer, 'uint32');
  for (const [i, { program, groups, offsets, scissor, indices, instances }] of frame.draws.entries()) {
    const before = frame.draws[i - 1];
    if (program !== before?.program) pass.setPipeline(program);
    if (groups !== before?.groups) groups.forEach((group, index) => pass.setBindGroup(index, group));
    for (const slot of [0, 1])
      if (offsets[slot + 1] !== before?.offsets[slot + 1]) pass.setVertexBuffer(slot, frame.buffer, offsets[slot + 1]);
    if (String(scissor) !== String(before?.scissor))
      pass.setScissorRect(scissor[0], scissor[1], scissor[2], scissor[3]);
    pass.drawIndexed(indices, instances, offsets[0] / 4);
  }
  pass.end();
  device.queue.submit([commands.finish()]);
}

/** @type {(fields: Fields) => Promise<Fields>} */
async function drawFrames({ frames }) {
  const { width, height, format } = frame.fields;
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST;
  await checked(() => {
    while (targets.length < Math.min(frames, MOST_TARGETS))
      targets.push(device.createTexture({ size: [width, height], format: FORMATS[format].format, usage }));
    for (let i = 0; i < frames; i++) drawFrame(targets[i % MOST_TARGETS]);
  });
  await device.queue.onSubmittedWorkDone();
  return {};
}

/** @type {() => Promise<Fields>} */
async function readWindow() {
  const [x, y, width, height] = frame.fields.window;
  const row = width * FORMATS[frame.fields.format].size;
  const bytesPerRow = Math.ceil(row / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  const buffer = await checked(() => {
    const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
    const copy = device.createBuffer({ size: bytesPerRow * height, usage });
    const commands = device.createCommandEncoder();
    commands.copyTextureToBuffer({ texture: targets[0], origin: [x, y] }, { buffer: copy, bytesPerRow }, [
      width,
      height,
    ]);
    device.queue.submit([commands.finish()]);
    return copy;
  });
  await buffer.mapAsync(GPUMapMode.READ);
  const padded = new Uint8Array(buffer.getMappedRange());
  const bytes = new Uint8Array(row * height);
  for (let i = 0; i < height; i++) bytes.set(padded.subarray(i * bytesPerRow, i * bytesPerRow + row), i * row);
  buffer.destroy();
  return { bytes };
}

await serve({
  async open({ core }) {
    device = await openDevice(core).catch(reportMissing);
    return { version: VERSION, device: `${device.adapterInfo.device} (${device.adapterInfo.description})` };
  },
  compile,
  texture: (fields, bytes) => checked(() => loadTexture(fields, bytes)),
  frame: (fields, bytes) => checked(() => loadFrame(fields, bytes)),
  draw: drawFrames,
  read: readWindow,
});
