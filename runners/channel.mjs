// A script's side of the channel to sdfref. message.h gives the format, and docs/runners.md the requests.
import { readSync, writeSync } from 'node:fs';

export const VERSION = 1;
const CHANNEL = 3;

/**
 * @typedef {Record<string, any>} Fields
 * @typedef {Fields & {bytes?: Uint8Array}} Reply
 * @typedef {{stage: string, line?: number, file?: string, text: string}} Complaint
 * @typedef {{name: string, kind: 'attribute' | 'uniform' | 'texture' | 'sampler', scalar?: string, buffer?: number,
 *     offset?: number, columns?: number, rows?: number, column_stride?: number, stride?: number}} Input
 * @typedef {{pipeline: number, indices: number, instances: number, offsets: number[], per_vertex: number[],
 *     scissor: number[], buffers: number[][], textures: number[][]}} Draw
 */

/** Thrown to end a request with these fields as its reply. */
export class Answer extends Error {
  /** @param {Fields} fields */
  constructor(fields) {
    super();
    this.fields = fields;
  }
}

/** @type {(complaints: Complaint[]) => never} */
export function refuse(complaints) {
  throw new Answer({ refused: complaints });
}

/** @type {(cause: Error) => never} */
export function reportMissing(cause) {
  throw new Answer({ missing: cause.message.split('\n')[0] });
}

/** @type {(text: string, position: number) => number} */
export const lineAt = (text, position) => text.slice(0, position).split('\n').length;

/** Every other character keeps its position and its line. @type {(text: string) => string} */
export const blankComments = (text) => text.replace(/\/\/.*|\/\*[^]*?\*\//g, (found) => found.replace(/./g, ' '));

let unread = Buffer.alloc(0);

/** Ends the process when sdfref has closed the channel. @type {(into: Buffer, at: number) => number} */
const receive = (into, at) => readSync(CHANNEL, into, at, into.length - at, null) || process.exit(0);

/** @type {() => [Fields, Buffer]} */
export function readMessage() {
  const pieces = [];
  while (!unread.includes('\n')) {
    pieces.push(unread);
    const more = Buffer.allocUnsafe(1 << 16);
    unread = more.subarray(0, receive(more, 0));
  }
  const end = unread.indexOf('\n');
  const line = Buffer.concat([...pieces, unread.subarray(0, end)]).toString();
  const bytes = Buffer.alloc(parseInt(line));
  let filled = unread.copy(bytes, 0, end + 1);
  unread = unread.subarray(end + 1 + filled);
  while (filled < bytes.length) filled += receive(bytes, filled);
  return [JSON.parse(line.slice(line.indexOf(' '))), bytes];
}

/** @type {(reply: Reply, replacer?: (key: string, value: unknown) => unknown) => void} */
export function writeMessage({ bytes = new Uint8Array(), ...fields }, replacer) {
  for (const part of [Buffer.from(`${bytes.length} ${JSON.stringify(fields, replacer)}\n`), bytes])
    for (let sent = 0; sent < part.length; ) sent += writeSync(CHANNEL, part, sent);
}

/**
 * Answers each request with the handler of its name.
 * @param {Record<string, (fields: any, bytes: Buffer) => Reply | Promise<Reply>>} handlers
 * @param {(key: string, value: unknown) => unknown} [replacer] as for JSON.stringify
 */
export async function serve(handlers, replacer) {
  for (;;) {
    const [fields, bytes] = readMessage();
    try {
      writeMessage(await handlers[fields.request](fields, bytes), replacer);
    } catch (cause) {
      writeMessage(cause instanceof Answer ? cause.fields : { failed: String(cause) });
    }
  }
}
