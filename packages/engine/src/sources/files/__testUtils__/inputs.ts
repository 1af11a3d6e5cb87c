import type { ClusterHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { dump } from 'js-yaml';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32, deflateRawSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { ClusterState } from '../../../core/ClusterState';
import { diagnoseInput } from '../../../monitor/diagnoseInput';
import { builtIn } from '../../../packs';
import { CapturedState } from '../capture/captureTime';
import { Input } from '../input/Input';
import { readInput } from '../readInput';

/** By path. An object is written as YAML or JSON, as its name says. */
export type Files = Record<string, string | Buffer | object>;

export const json = (value: unknown): string =>
  `${JSON.stringify(value, undefined, 2)}\n`;
export const yaml = (value: unknown): string =>
  dump(value, { noArrayIndent: true, skipInvalid: true });

function contents(files: Files): [string, Buffer][] {
  return Object.entries(files).map(([path, content]) => {
    if (Buffer.isBuffer(content)) return [path, content];
    const serialise = path.endsWith('.yaml') ? yaml : json;
    return [
      path,
      Buffer.from(typeof content === 'string' ? content : serialise(content)),
    ];
  });
}

export function streamOf(content: string | Buffer, chunkSize = 65536): Input {
  const bytes = Buffer.from(content);
  async function* stream() {
    for (let at = 0; at < bytes.length; at += chunkSize)
      yield bytes.subarray(at, at + chunkSize);
  }
  return { name: 'input', stream: stream() };
}

export function tarOf(files: Files): Promise<Buffer> {
  const archive = pack();
  for (const [name, content] of contents(files))
    archive.entry({ name }, content);
  archive.finalize();
  return buffer(archive);
}

/** Little-endian fields, each as its size in bytes and its value. */
function packed(...fields: [number, number][]): Buffer {
  return Buffer.concat(
    fields.map(([size, value]) => {
      const field = Buffer.alloc(size);
      field.writeUIntLE(value, 0, Math.min(size, 4));
      return field;
    }),
  );
}

export function zipOf(files: Files): Buffer {
  let body = Buffer.alloc(0);
  let index = Buffer.alloc(0);
  for (const [path, content] of contents(files)) {
    const [name, data] = [Buffer.from(path), deflateRawSync(content)];
    // prettier-ignore
    const header = packed([4, 20], [6, 8], [4, crc32(content)], [4, data.length], [4, content.length], [4, name.length]);
    const place = packed([10, 0], [4, body.length]);
    index = Buffer.concat([
      index,
      packed([6, 0x02014b50]),
      header,
      place,
      name,
    ]);
    body = Buffer.concat([body, packed([4, 0x04034b50]), header, name, data]);
  }
  const count = Object.keys(files).length;
  // prettier-ignore
  return Buffer.concat([body, index, packed([8, 0x06054b50], [2, count], [2, count], [4, index.length], [6, body.length])]);
}

/** Returns a function that writes files into a new folder, which goes when the suite ends. */
export function scratchFolders(): (files: Files) => string {
  const scratch = mkdtempSync(join(tmpdir(), 'cluster-health-test-'));
  afterAll(() => rmSync(scratch, { recursive: true, force: true }));
  return files => {
    const folder = mkdtempSync(join(scratch, 'input-'));
    for (const [path, content] of contents(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return folder;
  };
}

export function readBuiltIn(input: Input): Promise<CapturedState> {
  return readInput(input, builtIn);
}

export function readText(
  content: string | Buffer,
  now?: number,
): Promise<CapturedState> {
  return readInput(streamOf(content), builtIn, now);
}

export async function readFiles(
  files: Files,
  now?: number,
): Promise<CapturedState> {
  return readText(await tarOf(files), now);
}

export async function diagnoseFiles(files: Files): Promise<ClusterHealth> {
  return diagnoseInput(streamOf(await tarOf(files)));
}

/** Every object, as `Kind namespace/name`, sorted. */
export function namesIn(state: ClusterState): string[] {
  return builtIn.kinds
    .flatMap(kind => state.all(kind))
    .map(
      ({ kind, metadata }) =>
        `${kind} ${metadata.namespace ?? ''}/${metadata.name}`,
    )
    .sort();
}
