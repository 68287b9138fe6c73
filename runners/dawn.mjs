// A WebGPU device with no window: a GPU if Dawn finds one, and otherwise OpenGL ES, which Mesa does in software.

/** Devices stop working once the object that made them is collected. @type {GPU[]} */
const kept = [];

/** @type {(dawn: typeof import('webgpu')) => Promise<GPUDevice>} */
export async function openDevice({ create, globals }) {
  process.env.EGL_PLATFORM ??= 'surfaceless';
  Object.assign(globalThis, globals);
  for (const flags of [[], ['backend=opengles']]) {
    const gpu = create(flags);
    kept.push(gpu);
    const adapter = await gpu.requestAdapter({ featureLevel: 'compatibility' });
    if (adapter) return adapter.requestDevice();
  }
  throw new Error('Dawn finds no adapter');
}

/**
 * Runs `record` in a render pass on a new texture, and returns the texture's rows, packed.
 * @param {GPUDevice} device
 * @param {{width: number, height: number, format: 'rgba32float' | 'rgba16float', clear: number[]}} target
 * @param {(pass: GPURenderPassEncoder) => void} record
 * @returns {Promise<Uint8Array>}
 */
export async function drawAndRead(device, { width, height, format, clear }, record) {
  const rowBytes = width * (format === 'rgba32float' ? 16 : 8);
  const bytesPerRow = Math.ceil(rowBytes / 256) * 256;
  device.pushErrorScope('validation');
  const texture = device.createTexture({
    size: [width, height],
    format,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  const buffer = device.createBuffer({
    size: bytesPerRow * height,
    usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
  });
  const commands = device.createCommandEncoder();
  const pass = commands.beginRenderPass({
    colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store', clearValue: clear }],
  });
  record(pass);
  pass.end();
  commands.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([commands.finish()]);
  const fault = await device.popErrorScope();
  if (fault) throw new Error(fault.message);
  await buffer.mapAsync(GPUMapMode.READ);
  const padded = new Uint8Array(buffer.getMappedRange());
  const rows = new Uint8Array(rowBytes * height);
  for (let y = 0; y < height; y++) rows.set(padded.subarray(y * bytesPerRow, y * bytesPerRow + rowBytes), y * rowBytes);
  buffer.destroy();
  texture.destroy();
  return rows;
}
