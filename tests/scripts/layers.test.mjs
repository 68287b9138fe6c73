// tools/layers refuses each way of breaking the layout.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

function check(includes) {
  const tree = mkdtempSync(join(tmpdir(), 'sdfref-layers-'));
  for (const [file, header] of Object.entries(includes)) {
    mkdirSync(dirname(join(tree, file)), { recursive: true });
    writeFileSync(join(tree, file), `#include "${header}"\n`);
  }
  const result = spawnSync('tools/layers', [tree], { encoding: 'utf8' });
  rmSync(tree, { recursive: true });
  return result;
}

test('a folder may use itself and those above it', () => {
  assert.equal(check({ 'scene/a.c': 'scene/a.h', 'scene/a.h': 'base/b.h', 'opencl/c.c': 'scene/a.h' }).status, 0);
});

test('a lower folder, the reference in the fast path, a fixture and a circle are refused', () => {
  const faults = [
    [{ 'base/a.c': 'scene/b.h' }, /base\/ may use only/],
    [{ 'opencl/a.c': 'reference/b.h' }, /opencl\/ may use only/],
    [{ 'bench/a.c': 'fixtures/b.h' }, /bench\/ may use only/],
    [{ 'scene/a.c': 'scene/b.h', 'scene/b.h': 'scene/c.h', 'scene/c.c': 'scene/a.h' }, /in a circle/],
  ];
  for (const [includes, message] of faults) {
    const { status, stderr } = check(includes);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});
