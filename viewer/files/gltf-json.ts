import { Problem } from './problem.js';
import { textOf } from './text.js';

/** The parts of a glTF document that are looked at before three.js reads it. */
export interface GltfJson {
  asset?: { version?: string };
  buffers?: { uri?: string; byteLength: number; extensions?: Record<string, { fallback?: boolean }> }[];
  images?: { uri?: string }[];
  materials?: unknown[];
  nodes?: { children?: number[] }[];
  extensionsUsed?: string[];
  extensionsRequired?: string[];
}

/** Whether the file is in glTF's binary container. */
export function isGlb(file: Uint8Array): boolean {
  return textOf(file.subarray(0, 4)) === 'glTF';
}

/** The document of a .gltf or .glb file. Throws, giving the cause, unless it is whole and of version 2. */
export function readGltfJson(file: Uint8Array): GltfJson {
  let text = file;
  if (isGlb(file)) {
    if (file.length < 20) throw new Problem('the file is truncated within its header');
    const header = new DataView(file.buffer, file.byteOffset, 20);
    checkVersion(header.getUint32(4, true).toFixed(1));
    const length = header.getUint32(8, true);
    if (file.length < length) throw new Problem(`the file is truncated: it has ${file.length} of its ${length} bytes`);
    text = file.subarray(20, 20 + header.getUint32(12, true));
  }
  let json: GltfJson | null;
  try {
    json = JSON.parse(textOf(text)) as GltfJson | null;
  } catch (cause) {
    const advice = 'glTF allows no comments, no comma after a last item, and only straight double quotes';
    throw new Problem(`the file is truncated, or its JSON is malformed (${advice})`, { cause });
  }
  if (!json?.asset) throw new Problem('it is JSON, but lacks the "asset" that glTF requires');
  checkVersion(String(json.asset.version ?? '1.0'));
  return json;
}

function checkVersion(version: string): void {
  if (parseInt(version) !== 2) throw new Problem(`it is glTF ${version}, and only glTF 2.0 is supported`);
}
