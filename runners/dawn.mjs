// A WebGPU device with no window.
import { existsSync } from 'node:fs';

/** Chromium's software Vulkan, from Debian's chromium-common. */
const SWIFTSHADER = '/usr/lib/chromium/vk_swiftshader_icd.json';

/** @type {GPUFeatureName[]} */
const FEATURES = ['shader-f16', 'float32-blendable', 'float32-filterable', 'dual-source-blending', 'clip-distances'];
const LIMITS = /** @type {const} */ ([
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxTextureDimension2D',
  'maxInterStageShaderVariables',
  'maxVertexAttributes',
]);

/** Devices stop working once the object that made them is collected. @type {GPU[]} */
const kept = [];

/**
 * Core WebGPU on the machine's own Vulkan, or else on SwiftShader. A function port needs so little that, with
 * neither, it runs in compatibility mode on OpenGL ES.
 * @type {(needsCore: boolean) => Promise<GPUDevice>}
 */
export async function openDevice(needsCore) {
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  /** @type {(flags: string[], featureLevel: string) => Promise<GPUAdapter | null>} */
  const find = (flags, featureLevel) => kept[kept.push(create(flags)) - 1].requestAdapter({ featureLevel });
  let adapter = await find([], 'core');
  if (!adapter && existsSync(SWIFTSHADER)) {
    process.env.VK_ICD_FILENAMES = process.env.VK_DRIVER_FILES = SWIFTSHADER;
    adapter = await find([], 'core');
  }
  process.env.EGL_PLATFORM ??= 'surfaceless';
  if (!needsCore) adapter ??= await find(['backend=opengles'], 'compatibility');
  if (!adapter) throw new Error('Dawn finds no Vulkan driver that gives core WebGPU');
  const { features, limits } = adapter;
  return adapter.requestDevice({
    requiredFeatures: FEATURES.filter((name) => features.has(name)),
    requiredLimits: Object.fromEntries(LIMITS.map((name) => [name, limits[name]])),
  });
}
