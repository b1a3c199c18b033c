/** The parts of a glTF document that are looked at before three.js reads it. */
export interface GltfJson {
  asset?: { version?: string };
  buffers?: { uri?: string; byteLength: number }[];
  images?: { uri?: string }[];
  extensionsUsed?: string[];
}

/** The document of a .gltf or .glb file. Throws, giving the cause, unless it is whole and of version 2. */
export function readGltfJson(file: Uint8Array): GltfJson {
  const decoder = new TextDecoder();
  let text = file;
  if (decoder.decode(file.subarray(0, 4)) === 'glTF') {
    if (file.length < 20) throw new Error('the file is truncated within its header');
    const header = new DataView(file.buffer, file.byteOffset, 20);
    checkVersion(header.getUint32(4, true).toFixed(1));
    const length = header.getUint32(8, true);
    if (file.length < length) throw new Error(`the file is truncated: it has ${file.length} of its ${length} bytes`);
    text = file.subarray(20, 20 + header.getUint32(12, true));
  }
  let json: GltfJson | null;
  try {
    json = JSON.parse(decoder.decode(text)) as GltfJson | null;
  } catch (cause) {
    throw new Error(`the file is truncated or is not glTF (${(cause as Error).message})`, { cause });
  }
  if (!json?.asset) throw new Error('it is JSON, but lacks the "asset" that glTF requires');
  checkVersion(String(json.asset.version ?? '1.0'));
  return json;
}

function checkVersion(version: string): void {
  if (parseInt(version) !== 2) throw new Error(`it is glTF ${version}, and only glTF 2.0 is supported`);
}
