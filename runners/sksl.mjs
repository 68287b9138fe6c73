// The AGSL and SkSL runner: Skia's runtime effects, on its CPU rasteriser.
import { beginJob, imageBytes, refuseShader, reportMissing, saveDraw, say } from './job.mjs';

const job = beginJob();
const canvaskit = await import('canvaskit-wasm').catch(reportMissing);
const skia = await /** @type {() => Promise<import('canvaskit-wasm').CanvasKit>} */ (
  /** @type {unknown} */ (canvaskit.default)
)();

/** @type {(log: string) => never} */
function refuse(log) {
  const errors = [...log.matchAll(/^error: (?:(\d+): )?(.*)$/gm)];
  refuseShader(errors.map(([, line, text]) => ({ line: Number(line ?? 0), text: `error: ${text}` })));
}

const effect = skia.RuntimeEffect.Make(job.source, refuse) ?? refuse('error: Skia cannot make an effect of it');

/** @type {(values: Record<string, number[]>, warns: boolean) => Float32Array} */
function uniformsOf(values, warns) {
  const numbers = new Float32Array(effect.getUniformFloatCount());
  const count = effect.getUniformCount();
  for (let i = 0; i < count; i++) {
    const name = effect.getUniformName(i);
    const { slot } = effect.getUniform(i);
    const end = i + 1 < count ? effect.getUniform(i + 1).slot : numbers.length;
    if (Object.hasOwn(values, name)) numbers.set(values[name].slice(0, end - slot), slot);
    else if (warns) say(`@warning ${name} is not set, so it is zero; --uniform sets it`);
  }
  return numbers;
}

/** Every child shader is the one picture, with a texel for each pixel. @type {() => import('canvaskit-wasm').Shader[]} */
function children() {
  const code = job.source.replace(/\/\/.*|\/\*[^]*?\*\//g, '');
  const names = [...code.matchAll(/\buniform\s+shader\s+([^;]+);/g)].flatMap(([, list]) => list.split(','));
  if (names.length && !job.image.given) say(`@warning ${names[0].trim()} is not set, so it is zero; --image sets it`);
  const { width, height } = job.image;
  const info = {
    width,
    height,
    colorType: skia.ColorType.RGBA_8888,
    alphaType: skia.AlphaType.Unpremul,
    colorSpace: skia.ColorSpace.SRGB,
  };
  const image = skia.MakeImage(info, imageBytes(), 4 * width);
  if (!image) throw new Error('Skia cannot hold the image');
  return names.map(() =>
    image.makeShaderOptions(skia.TileMode.Clamp, skia.TileMode.Clamp, skia.FilterMode.Linear, skia.MipmapMode.None),
  );
}

const pictures = children();
const paint = new skia.Paint();
paint.setBlendMode(skia.BlendMode.Src);
for (const [index, { width, height, uniforms }] of job.draws.entries()) {
  // A surface needs a colour space for toLinearSrgb to do anything.
  const info = {
    width,
    height,
    colorType: skia.ColorType.RGBA_F32,
    alphaType: skia.AlphaType.Premul,
    colorSpace: skia.ColorSpace.SRGB,
  };
  const memory = skia.Malloc(Uint8Array, 16 * width * height);
  const surface = skia.MakeRasterDirectSurface(info, memory, 16 * width);
  if (!surface) throw new Error(`Skia cannot make a float surface of ${width}x${height}`);
  const shader = effect.makeShaderWithChildren(uniformsOf(uniforms, index === 0), pictures);
  paint.setShader(shader);
  surface.getCanvas().drawPaint(paint);
  saveDraw(/** @type {Uint8Array} */ (memory.toTypedArray()));
  shader.delete();
  surface.delete();
  skia.Free(memory);
}
