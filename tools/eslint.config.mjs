import js from '@eslint/js';
import globals from 'globals';

const webgpu = { GPUBufferUsage: false, GPUMapMode: false, GPUShaderStage: false, GPUTextureUsage: false };

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser, ...webgpu } } },
];
