// Runs a user's adapter: shapes go in, and a draw list comes out. docs/adapters.md is the interface.
import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import * as tools from './adapter_tools.mjs';
import { Answer, VERSION, serve, writeMessage } from './channel.mjs';

/** @type {Record<string, any>} */
let adapter;
let [path, url] = ['', ''];

/** The line is that of the innermost call in the adapter's own file. @type {(cause: unknown, more?: object) => never} */
function blame(cause, more) {
  const stack = cause instanceof Error ? (cause.stack ?? '') : '';
  const line = Number(/^\d+/.exec(stack.split(`${url}:`)[1] ?? '')?.[0] ?? 0);
  throw new Answer({ threw: String(cause), line, ...more });
}

/** Node tells the line of a syntax error only when it checks a file. @type {(cause: unknown) => never} */
function blameLoading(cause) {
  const checked = cause instanceof SyntaxError && spawnSync(process.execPath, ['--check', path], { encoding: 'utf8' });
  const line = checked && /^.*:(\d+)\n/.exec(checked.stderr)?.[1];
  blame(cause, line ? { line: Number(line) } : {});
}

/** JSON would drop an undefined value, which is usually a misspelt field. @type {(key: string, value: unknown) => unknown} */
function plain(_, value) {
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (value === undefined || typeof value === 'function') return null;
  if (typeof value === 'bigint') return Number(value);
  if (typeof value === 'string' && value.startsWith('file://')) return fileURLToPath(value);
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Float32Array} */ (value)) : value;
}

process.on('beforeExit', () => {
  writeMessage({ threw: 'it waits for a promise that never settles' });
  process.exit(0);
});

await serve(
  {
    async load(request) {
      path = realpathSync(request.path);
      url = pathToFileURL(path).href;
      const module = await import(url).catch(blameLoading);
      adapter = { ...module.default, ...module };
      const { version = VERSION, features, pipelines, profile, origin, draw } = adapter;
      return { version, features, pipelines, profile, origin, draws: typeof draw === 'function' };
    },
    async draw({ frame, shapes }) {
      const answers = [];
      for (const shape of shapes)
        try {
          answers.push(await adapter.draw(shape, frame, tools));
        } catch (cause) {
          blame(cause, { shape: shape.index });
        }
      return { answers };
    },
  },
  plain,
);
