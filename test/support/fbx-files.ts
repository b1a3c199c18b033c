// Writes FBX's objects and the links between them, as text and as binary.
const bytesOf = (array: ArrayBufferView) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const uint32s = (...values: number[]) => bytesOf(new Uint32Array(values));

type FbxValue = string | number | Float64Array | Int32Array;
export type FbxNode = [name: string, values: FbxValue[], children?: FbxNode[]];

function fbxNodes({ objects, links }): FbxNode[] {
  return [
    ['FBXHeaderExtension', [], [['FBXVersion', [7400]]]],
    ['Objects', [], objects],
    ['Connections', [], links.map((link) => ['C', link])],
  ];
}

export function writeTextFbx(parts) {
  const write = ([name, values, children]: FbxNode, indent = ''): string => {
    const [array] = values;
    if (typeof array === 'object')
      return `${indent}${name}: *${array.length} {\n${indent}\ta: ${array.join()}\n${indent}}\n`;
    const head = `${indent}${name}: ${values.map((value) => (typeof value === 'string' ? `"${value}"` : value)).join(', ')}`;
    return children
      ? `${head} {\n${children.map((child) => write(child, `${indent}\t`)).join('')}${indent}}\n`
      : `${head}\n`;
  };
  return `; FBX 7.4.0 project file\n${fbxNodes(parts)
    .map((node) => write(node))
    .join('')}`;
}

export function writeBinaryFbx(parts) {
  const encode = (value: FbxValue) => {
    if (typeof value === 'number') return [Buffer.from('I'), uint32s(value)];
    if (typeof value === 'string') {
      const text = Buffer.from(value.replace(/^(\w+)::(.*)/, '$2\0\x01$1'));
      return [Buffer.from('S'), uint32s(text.length), text];
    }
    return [
      Buffer.from(value instanceof Int32Array ? 'i' : 'd'),
      uint32s(value.length, 0, value.byteLength),
      bytesOf(value),
    ];
  };
  let file = Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), uint32s(7400)]);
  const write = ([name, values, children = []]: FbxNode) => {
    const start = file.length;
    const encoded = Buffer.concat(values.flatMap(encode));
    file = Buffer.concat([
      file,
      uint32s(0, values.length, encoded.length),
      Buffer.from([name.length]),
      Buffer.from(name),
      encoded,
    ]);
    children.forEach(write);
    file.writeUInt32LE(file.length, start);
  };
  fbxNodes(parts).forEach(write);
  const footer = Buffer.alloc(176);
  return Buffer.concat([file, footer]);
}
