// What the script runners share; conform/runner.c describes what a runner does.
import { appendFileSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';

/**
 * @typedef {{width: number, height: number, uniforms: Record<string, number[]>}} Draw
 * @typedef {{source: string, draws: Draw[], image: {given: boolean, width: number, height: number}}} Job
 */

/** @type {() => Job} */
export function beginJob() {
  writeFileSync(process.argv[3], '');
  return JSON.parse(readFileSync(process.argv[2], 'utf8'));
}

/** Straight RGBA bytes. @type {() => Uint8Array} */
export const imageBytes = () => readFileSync(join(dirname(process.argv[2]), 'image.rgba'));

/** @type {(pixels: Uint8Array) => void} */
export const saveDraw = (pixels) => appendFileSync(process.argv[3], pixels);

/** @type {(line: string) => void} */
export const say = (line) => void writeSync(1, `${line}\n`);

/** @type {(messages: {line: number, text: string}[]) => never} */
export function refuseShader(messages) {
  for (const { line, text } of messages) say(`@${line} ${text.split('\n')[0]}`);
  process.exit(2);
}

/** @type {(cause: Error) => never} */
export function reportMissing(cause) {
  say(cause.message.split('\n')[0]);
  process.exit(3);
}
