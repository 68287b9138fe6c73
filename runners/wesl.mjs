// WESL to WGSL, by the `wesl` linker.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { lineAt, refuse, reportMissing } from './channel.mjs';

/**
 * @typedef {{file?: string, line: number}} Place
 * @typedef {{path: string, packages: Record<string, string>, defines: Record<string, unknown>,
 *     constants: Record<string, number | string>}} Options
 */

/**
 * A module is read when something imports it, so a file that the shader does not use cannot fail it.
 * @type {(stage: string, text: string, options: Options) => Promise<{text: string, locate: (at: number) => Place}>}
 */
export async function linkWesl(stage, text, { path, packages, defines, constants }) {
  const wesl = await import('wesl').catch(reportMissing);
  /** @type {Record<string, string>} */
  const folders = { package: dirname(path), ...packages };
  const root = ['package', ...relative(folders.package, dirname(path)).split(sep), basename(path).split('.')[0]];
  const rootModuleName = root.filter(Boolean).join('::');

  /** @type {(modulePath: string) => import('wesl').WeslAST | undefined} */
  function parse(modulePath) {
    if (modulePath === rootModuleName) return wesl.parseSrcModule({ modulePath, debugFilePath: path, src: text });
    const [name, ...parts] = modulePath.split('::');
    if (!Object.hasOwn(folders, name)) return undefined;
    const stems = (parts.length ? [join(...parts)] : ['package', 'lib']).map((stem) => join(folders[name], stem));
    const file = stems.flatMap((stem) => [`${stem}.wesl`, `${stem}.wgsl`]).find(existsSync);
    if (!file) return undefined;
    const src = new TextDecoder().decode(readFileSync(file));
    return wesl.parseSrcModule({ modulePath, debugFilePath: file, src });
  }

  /** @type {Map<string, import('wesl').WeslAST | undefined>} */
  const parsed = new Map();
  /** @type {import('wesl').ModuleResolver} */
  const resolver = { resolveModule: (name) => (parsed.has(name) ? parsed : parsed.set(name, parse(name))).get(name) };

  /** The root's text may be several files joined, whose lines sdfref knows. @type {(file: string | undefined, line: number) => Place} */
  const place = (file, line) => (file === path ? { line } : { file, line });
  try {
    const conditions = Object.fromEntries(Object.entries(defines).map(([name, value]) => [name, Boolean(value)]));
    const { dest, sourceMap } = await wesl.link({ resolver, rootModuleName, conditions, constants });
    return {
      text: dest,
      locate(at) {
        const { src, position } = sourceMap.destToSrc(at);
        return place(src.path, lineAt(src.text, position));
      },
    };
  } catch (cause) {
    const { message, weslLocation: at } = /** @type {Error & {weslLocation?: {file: string, line: number}}} */ (cause);
    const words = message.split('\n')[0].replace(/^\S+:\d+:\d+ (error: )?/, '');
    refuse([{ stage, ...(at && place(at.file, at.line)), text: `error: ${words}` }]);
  }
}
