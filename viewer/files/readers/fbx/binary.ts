import { Problem } from '../../problem.js';
import { textOf } from '../../text.js';
import { StoredArray, type FbxRecord, type Value } from './records.js';

const magic = 'Kaydara FBX Binary  \0\x1a\0';

/** Whether a file is in FBX's binary form. */
export function isBinary(file: Uint8Array): boolean {
  return textOf(file.subarray(0, 18)) === magic.slice(0, 18);
}

/** The records of a binary file. */
export function readBinary(file: Uint8Array): FbxRecord[] {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  let offset = magic.length;
  /** Passes over `size` bytes, and returns where they begin. */
  const take = (size: number) => {
    offset += size;
    if (offset > file.length) throw new Problem('the file is truncated');
    return offset - size;
  };
  const uint32 = () => view.getUint32(take(4), true);
  const bytes = (size: number) => file.subarray(take(size), offset);
  if (file[20]) throw new Problem('the file is damaged: it is binary, but has been saved as text');
  const wideOffsets = uint32() >= 7500;
  const count = () => (wideOffsets ? Number(view.getBigUint64(take(8), true)) : uint32());

  function readValue(): Value {
    const start = take(1);
    const type = String.fromCharCode(file[start]!);
    if (type === 'C') return file[take(1)]! & 1;
    if (type === 'Y') return view.getInt16(take(2), true);
    if (type === 'I') return view.getInt32(take(4), true);
    if (type === 'L') return Number(view.getBigInt64(take(8), true));
    if (type === 'F') return view.getFloat32(take(4), true);
    if (type === 'D') return view.getFloat64(take(8), true);
    if (type === 'R') return bytes(uint32());
    // An object's name is followed by a NUL and its class.
    if (type === 'S') return textOf(bytes(uint32())).split('\0', 1)[0]!;
    if (!'bcdfil'.includes(type)) throw new Problem(`the file is damaged at byte ${start}`);
    take(8);
    take(uint32());
    return new StoredArray(file.subarray(start, offset));
  }

  /** A list ends with a record of zeros, or with its parent. */
  function readList(listEnd: number): FbxRecord[] {
    const records: FbxRecord[] = [];
    while (offset < listEnd) {
      const [end, valueCount] = [count(), count(), count()];
      const record: FbxRecord = { name: textOf(bytes(file[take(1)]!)), values: [] };
      if (!end) break;
      for (let i = 0; i < valueCount; i++) record.values.push(readValue());
      if (offset < end) record.children = readList(end);
      records.push(record);
    }
    return records;
  }
  return readList(Infinity);
}

/** A binary file of version 7.4 that holds `records`. */
export function writeBinary(records: FbxRecord[]): ArrayBuffer {
  const encoder = new TextEncoder();
  let file = new Uint8Array(1 << 16);
  let view = new DataView(file.buffer);
  let length = 0;
  /** Adds `size` zeros, and returns where they begin. It may replace `file` and `view`. */
  const extend = (size: number) => {
    length += size;
    if (length > file.length) {
      const grown = new Uint8Array(2 * length);
      grown.set(file);
      [file, view] = [grown, new DataView(grown.buffer)];
    }
    return length - size;
  };
  const addBytes = (bytes: Uint8Array) => {
    const at = extend(bytes.length);
    file.set(bytes, at);
  };
  const addHead = (type: string, ...counts: number[]) => {
    const at = extend(1 + 4 * counts.length);
    file[at] = type.charCodeAt(0);
    for (const [i, count] of counts.entries()) view.setUint32(at + 1 + 4 * i, count, true);
  };

  function addValue(value: Value): void {
    if (value instanceof StoredArray) addBytes(value.bytes);
    else if (value instanceof Float64Array) {
      addHead('d', value.length, 0, value.byteLength);
      addBytes(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    } else if (typeof value === 'number') {
      addHead('D');
      const at = extend(8);
      view.setFloat64(at, value, true);
    } else {
      const bytes = typeof value === 'string' ? encoder.encode(value) : value;
      addHead(typeof value === 'string' ? 'S' : 'R', bytes.length);
      addBytes(bytes);
    }
  }

  function addList(list: FbxRecord[]): void {
    for (const { name, values, children } of list) {
      const start = extend(13);
      const nameBytes = encoder.encode(name).subarray(0, 255);
      addBytes(nameBytes);
      const valuesStart = length;
      values.forEach(addValue);
      view.setUint32(start + 4, values.length, true);
      view.setUint32(start + 8, length - valuesStart, true);
      file[start + 12] = nameBytes.length;
      if (children) addList(children);
      view.setUint32(start, length, true);
    }
    extend(13);
  }

  addBytes(encoder.encode(magic.slice(0, -1)));
  addHead('\0', 7400);
  addList(records);
  const footerBytes = 176;
  extend(footerBytes);
  return file.buffer.slice(0, length);
}
