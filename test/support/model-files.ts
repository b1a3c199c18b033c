// Small models in every format. Each is a square of two triangles, 2 wide, in the plane z = 0 about `center`.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import draco3d from 'draco3d';
import { strToU8, zipSync } from 'three/addons/libs/fflate.module.js';
import { MeshoptEncoder } from 'meshoptimizer';
import * as ktx from 'three/addons/libs/ktx-parse.module.js';
import { onTestFinished } from 'vitest';
import { writeBinaryFbx, writeTextFbx, type FbxNode } from './fbx-files.js';

export type Files = Record<string, string | Uint8Array>;

/** Writes `files` into a folder that lasts as long as the running test. */
export function folderWith(files: Files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'plumbcam-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** As Notepad saves "Unicode". */
export const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

const uvs = [[0, 0], [1, 0], [1, 1], [0, 1]]; // prettier-ignore
const indices = [0, 1, 2, 0, 2, 3];
const corners = ([x, y, z] = [0, 0, 0]) => uvs.map(([u, v]) => [x + 2 * u - 1, y + 2 * v - 1, z]);
const bytesOf = (array: ArrayBufferView) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const uint32s = (...values: number[]) => bytesOf(new Uint32Array(values));
const padded = (bytes: Buffer, fill = 0) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);

/** One pure red pixel. */
export const redPng = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC',
  'base64',
);
export const redTga = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0, 0, 255, 0]);
/** In SGI's format, which OpenSceneGraph's samples use. */
export const redRgb = Buffer.concat([
  Buffer.from('01da00010003000100010003', 'hex'),
  Buffer.alloc(500),
  Buffer.from([255, 0, 0]),
]);

/** One solid red block of UASTC, which only the Basis transcoder can read. */
export function redKtx2() {
  const container = ktx.createDefaultContainer();
  const block = Buffer.alloc(16);
  const solidMode = 0x17n;
  block.writeBigUInt64LE(solidMode | (0xff0000ffn << 5n));
  Object.assign(container, {
    pixelWidth: 4,
    pixelHeight: 4,
    levelCount: 1,
    levels: [{ levelData: block, uncompressedByteLength: 16 }],
  });
  Object.assign(container.dataFormatDescriptor[0], {
    colorModel: 166,
    texelBlockDimension: [3, 3, 0, 0],
    bytesPlane: [16, 0, 0, 0, 0, 0, 0, 0],
    samples: [
      {
        bitOffset: 0,
        bitLength: 127,
        channelType: 0,
        samplePosition: [0, 0, 0, 0],
        sampleLower: 0,
        sampleUpper: 0xffffffff,
      },
    ],
  });
  return ktx.write(container);
}

export function obj(library?: string, center?: number[]) {
  const header = library ? [`mtllib ${library}`, 'usemtl paint'] : [];
  const vertices = [...corners(center).map((v) => `v ${v.join(' ')}`), ...uvs.map((uv) => `vt ${uv.join(' ')}`)];
  return [...header, ...vertices, 'f 1/1 2/2 3/3 4/4', ''].join('\n');
}

export const mtl = (texture: string) => `newmtl paint\nKd 1 1 1\nmap_Kd ${texture}\n`;

export function textStl(center?: number[]) {
  const vertices = indices.map((i) => `vertex ${corners(center)[i].join(' ')}\n`);
  const facet = (first: number) =>
    `facet normal 0 0 0\nouter loop\n${vertices.slice(first, first + 3).join('')}endloop\nendfacet\n`;
  return `solid square\n${facet(0)}${facet(3)}endsolid square\n`;
}

export function binaryStl(center?: number[]) {
  const facet = (first: number) => [
    bytesOf(new Float32Array([0, 0, 0, ...indices.slice(first, first + 3).flatMap((i) => corners(center)[i])])),
    Buffer.alloc(2),
  ];
  return Buffer.concat([Buffer.from('solid, yet binary'.padEnd(80)), uint32s(2), ...facet(0), ...facet(3)]);
}

function plyHeader(format: string, type: string, faces: number) {
  const vertex = ['element vertex 4', ...['x', 'y', 'z'].map((axis) => `property ${type} ${axis}`)];
  const face = [`element face ${faces}`, 'property list uchar int vertex_indices'];
  return ['ply', `format ${format} 1.0`, ...vertex, ...face, 'end_header', ''].join('\n');
}

export function textPly(center?: number[], faces = [[0, 1, 2, 3]]) {
  const rows = [...corners(center), ...faces.map((face) => [face.length, ...face])];
  return plyHeader('ascii', 'float', faces.length) + rows.map((row) => `${row.join(' ')}\n`).join('');
}

export function binaryPly(center?: number[], faces = [[0, 1, 2, 3]]) {
  return Buffer.concat([
    Buffer.from(plyHeader('binary_little_endian', 'double', faces.length)),
    bytesOf(new Float64Array(corners(center).flat())),
    ...faces.flatMap((face) => [Buffer.from([face.length]), uint32s(...face)]),
  ]);
}

/** A glTF document, with a camera and an animation, and its buffer. */
export function gltfParts(image?: string, center?: number[]) {
  const points = corners(center);
  const arrays = [
    new Float32Array(points.flat()),
    new Float32Array(uvs.flat()),
    new Uint16Array(indices),
    new Float32Array([0, 1]),
    new Float32Array([0, 0, 0, 0, 0, 5]),
  ];
  const bin = Buffer.concat(arrays.map(bytesOf));
  let end = 0;
  const float = { componentType: 5126 };
  const basis = image?.endsWith('.ktx2');
  const json = {
    asset: { version: '2.0' },
    extensionsUsed: basis ? ['KHR_texture_basisu'] : [],
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { name: 'square', mesh: 0 },
      { name: 'front', camera: 0, translation: [0, 0, 4] },
    ],
    cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }],
    animations: [
      {
        name: 'rise',
        samplers: [{ input: 3, output: 4 }],
        channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
      },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, indices: 2, material: 0 }] }],
    materials: [
      { doubleSided: true, pbrMetallicRoughness: { metallicFactor: 0, baseColorTexture: image && { index: 0 } } },
    ],
    textures: image && [basis ? { extensions: { KHR_texture_basisu: { source: 0 } } } : { source: 0 }],
    images: image && [{ uri: image }],
    accessors: [
      { ...float, type: 'VEC3', count: 4, min: points[0], max: points[2] },
      { ...float, type: 'VEC2', count: 4 },
      { componentType: 5123, type: 'SCALAR', count: 6 },
      { ...float, type: 'SCALAR', count: 2, min: [0], max: [1] },
      { ...float, type: 'VEC3', count: 2 },
    ].map((accessor, bufferView) => ({ ...accessor, bufferView })),
    bufferViews: arrays.map(({ byteLength }) => ({
      buffer: 0,
      byteLength,
      byteOffset: (end += byteLength) - byteLength,
    })),
    buffers: [{ byteLength: bin.length }],
  };
  return { json, bin };
}

export function gltf(buffer: string, image?: string) {
  const { json, bin } = gltfParts(image);
  return JSON.stringify({ ...json, buffers: [{ uri: buffer, byteLength: bin.length }] });
}

export function glb({ json, bin }: { json: object; bin: Buffer } = gltfParts()) {
  const chunk = (type: string, body: Buffer) => Buffer.concat([uint32s(body.length), Buffer.from(type), body]);
  const chunks = Buffer.concat([
    chunk('JSON', padded(Buffer.from(JSON.stringify(json)), 32)),
    chunk('BIN\0', padded(bin)),
  ]);
  return Buffer.concat([Buffer.from('glTF'), uint32s(2, 12 + chunks.length), chunks]);
}

/** The square with `compressed` after its buffer, and its plain positions wiped, so that only a decoder can show it. */
function withCompressed(extension: string, compressed: Uint8Array) {
  const { json, bin } = gltfParts();
  const view = { buffer: 0, byteOffset: bin.length, byteLength: compressed.length };
  Object.assign(json, {
    extensionsUsed: [extension],
    extensionsRequired: [extension],
    buffers: [{ byteLength: bin.length + compressed.length }],
  });
  return { json, view, bin: Buffer.concat([bin.fill(0, 0, 48), compressed]) };
}

export async function dracoGlb() {
  const draco = await draco3d.createEncoderModule({});
  const [builder, mesh, output] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.DracoInt8Array()];
  builder.AddFacesToMesh(mesh, 2, new Uint32Array(indices));
  const POSITION = builder.AddFloatAttributeToMesh(mesh, draco.POSITION, 4, 3, new Float32Array(corners().flat()));
  const length = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, output);
  const parts = withCompressed(
    'KHR_draco_mesh_compression',
    Uint8Array.from({ length }, (_, i) => output.GetValue(i)),
  );
  const bufferView = parts.json.bufferViews.push(parts.view) - 1;
  const extensions = { KHR_draco_mesh_compression: { bufferView, attributes: { POSITION } } };
  Object.assign(parts.json.meshes[0].primitives[0], { attributes: { POSITION: 0 }, extensions });
  return glb(parts);
}

/** With `fallback`, its plain positions are said to be in a file of that name. */
export async function meshoptGlb(fallback?: string) {
  await MeshoptEncoder.ready;
  const positions = MeshoptEncoder.encodeGltfBuffer(bytesOf(new Float32Array(corners().flat())), 4, 12, 'ATTRIBUTES');
  const parts = withCompressed('EXT_meshopt_compression', positions);
  const extensions = { EXT_meshopt_compression: { ...parts.view, byteStride: 12, count: 4, mode: 'ATTRIBUTES' } };
  Object.assign(parts.json.bufferViews[0], { extensions, buffer: fallback ? 1 : 0 });
  const marked = { uri: fallback, byteLength: 48, extensions: { EXT_meshopt_compression: { fallback: true } } };
  if (fallback) parts.json.buffers.push(marked);
  return glb(parts);
}

export function collada(image: string, center?: number[]) {
  const source = (id: string, rows: number[][]) =>
    `<source id="${id}"><float_array id="${id}s">${rows.flat().join(' ')}</float_array>
     <technique_common><accessor source="#${id}s" count="4" stride="${rows[0].length}"/></technique_common></source>`;
  return `<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
  <asset><up_axis>Y_UP</up_axis></asset>
  <library_images><image id="image"><init_from>${image}</init_from></image></library_images>
  <library_effects><effect id="effect"><profile_COMMON>
    <newparam sid="surface"><surface type="2D"><init_from>image</init_from></surface></newparam>
    <newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>
    <technique sid="common"><lambert><diffuse><texture texture="sampler"/></diffuse></lambert></technique>
  </profile_COMMON></effect></library_effects>
  <library_materials><material id="paint"><instance_effect url="#effect"/></material></library_materials>
  <library_geometries><geometry id="square"><mesh>
    ${source('position', corners(center))}${source('uv', uvs)}
    <vertices id="corners"><input semantic="POSITION" source="#position"/></vertices>
    <triangles count="2" material="slot">
      <input semantic="VERTEX" source="#corners" offset="0"/><input semantic="TEXCOORD" source="#uv" offset="0"/>
      <p>${indices.join(' ')}</p>
    </triangles>
  </mesh></geometry></library_geometries>
  <library_visual_scenes><visual_scene id="scene"><node name="square"><instance_geometry url="#square">
    <bind_material><technique_common><instance_material symbol="slot" target="#paint"/></technique_common></bind_material>
  </instance_geometry></node></visual_scene></library_visual_scenes>
  <scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>`;
}

/** The records of an FBX file, by name, so that a test can change them before they are written. */
export function fbxParts(image = 'a.png', center?: number[]) {
  const uv: FbxNode[] = [
    ['MappingInformationType', ['ByPolygonVertex']],
    ['ReferenceInformationType', ['Direct']],
    ['UV', [new Float64Array(uvs.flat())]],
  ];
  const geometry: FbxNode[] = [
    ['Vertices', [new Float64Array(corners(center).flat())]],
    ['PolygonVertexIndex', [new Int32Array([0, 1, 2, ~3])]],
    ['LayerElementUV', [0], uv],
  ];
  const objects: FbxNode[] = [
    ['Geometry', [1, 'Geometry::square', 'Mesh'], geometry],
    ['Model', [2, 'Model::square', 'Mesh'], [['Version', [232]]]],
    ['Material', [3, 'Material::paint', ''], [['ShadingModel', ['lambert']]]],
    ['Texture', [4, 'Texture::image', ''], [['FileName', [image]]]],
    ['Video', [5, 'Video::image', 'Clip'], [['RelativeFilename', [image]]]],
  ];
  const links = [['OO', 2, 0], ['OO', 1, 2], ['OO', 3, 2], ['OP', 4, 3, 'DiffuseColor'], ['OO', 5, 4]]; // prettier-ignore
  return { geometry, objects, links };
}

export const textFbx = (image?: string, center?: number[]) => writeTextFbx(fbxParts(image, center));
export const binaryFbx = (image?: string, center?: number[]) => writeBinaryFbx(fbxParts(image, center));

export function mesh3mf(center?: number[], triangleAttributes = ['', '']) {
  const vertices = corners(center).map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`);
  const [first, second] = triangleAttributes;
  return `<mesh><vertices>${vertices.join('')}</vertices>
    <triangles><triangle v1="0" v2="1" v3="2" ${first}/><triangle v1="0" v2="2" v3="3" ${second}/></triangles></mesh>`;
}

export const model3mf = (resources: string, build = '<item objectid="1"/>') =>
  `<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
    xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06">
    <resources>${resources}</resources><build>${build}</build></model>`;

export function threeMf(model = model3mf(`<object id="1">${mesh3mf()}</object>`), otherParts: Files = {}) {
  const parts = {
    '_rels/.rels': `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
      <Relationship Target="/3D/3dmodel.model" Id="model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
      </Relationships>`,
    '3D/3dmodel.model': model,
    ...otherParts,
  };
  const encoded = Object.entries(parts).map(([name, part]) => [name, typeof part === 'string' ? strToU8(part) : part]);
  return zipSync(Object.fromEntries(encoded));
}

export function osg(image: string) {
  const array = (rows: number[][]) => `${rows.length} {\n${rows.map((row) => row.join(' ')).join('\n')}\n}`;
  return `Geode {
  num_drawables 1
  Geometry {
    StateSet { textureUnit 0 { GL_TEXTURE_2D ON Texture2D { file "${image}" } } }
    PrimitiveSets 1 { DrawArrays QUADS 0 4 }
    VertexArray Vec3Array ${array(corners())}
    TexCoordArray 0 Vec2Array ${array(uvs)}
  }
}`;
}
