// The tree of records that an FBX file is, whether it was saved as binary or as text.
import { unzlibSync } from 'three/addons/libs/fflate.module.js';

/** An array as a binary file stores it, which is not decoded unless it is needed. */
export class StoredArray {
  /** The type's letter, the length, the encoding, the size in bytes, then the items. */
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }
}

/** A `Uint8Array` is raw data, such as an image. */
export type Value = number | string | Uint8Array | Float64Array | StoredArray;

/** A node of the tree. */
export interface FbxRecord {
  name: string;
  values: Value[];
  /** Absent if the record has no block, not even an empty one. */
  children?: FbxRecord[];
}

/** The first child of `record` that is called `name`. */
export function childOf(record: FbxRecord | undefined, name: string): FbxRecord | undefined {
  return record?.children?.find((child) => child.name === name);
}

/** The numbers in an array of floats. */
export function floatsOf(value: Value | undefined): Float64Array {
  if (!(value instanceof StoredArray)) return value instanceof Float64Array ? value : new Float64Array();
  const { bytes } = value;
  const compressed = bytes[5] === 1;
  const { buffer } = (compressed ? unzlibSync(bytes.subarray(13)) : bytes.subarray(13)).slice();
  return bytes[0] === 'f'.charCodeAt(0) ? new Float64Array(new Float32Array(buffer)) : new Float64Array(buffer);
}
