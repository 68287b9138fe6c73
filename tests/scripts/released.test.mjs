// The command as it was released: each flag is still taken, and each JSON field still has its type.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

const { flags, runs } = JSON.parse(readFileSync('tests/released/command.json', 'utf8'));
const folder = mkdtempSync(join(tmpdir(), 'sdfref-released-'));
after(() => rmSync(folder, { recursive: true }));

function run(line) {
  const [program, ...words] = line.split(' ').map((word) => word.replace('$T', folder));
  return spawnSync(`build/${program}`, words, { encoding: 'utf8', maxBuffer: 1 << 26 });
}

function fields(value, path) {
  if (Array.isArray(value)) return [`${path}:list`, ...value.flatMap((item) => fields(item, `${path}[]`))];
  if (value === null || typeof value !== 'object') return [`${path}:${value === null ? 'null' : typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => fields(item, `${path}.${key}`));
}

for (const [command, list] of Object.entries(flags))
  test(`${command} takes its flags`, () => {
    for (const flag of list.split(' ')) {
      const { status, stderr } = run(`${command} ${flag.replace(/=$/, ' 1')} --help`);
      assert.equal(status, 0, `${flag}: ${stderr}`);
    }
  });

for (const { command, exit, json } of runs)
  test(command, () => {
    const { status, stdout, stderr } = run(command);
    assert.equal(status, exit, stderr);
    if (!json) return;
    const found = new Set(fields(JSON.parse(stdout), ''));
    const gone = json.split(' ').filter((field) => !found.has(field));
    assert.deepEqual(gone, []);
  });
