import { once } from 'node:events';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request, type RequestOptions } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { collada, binaryFbx, folderWith, gltf, mtl, obj, type Files } from '../support/model-files.js';
import { startViewer } from '../support/viewer.js';

const secret = 'not part of the model';
const neighbours = { 'outside.png': secret, 'model/unrelated.png': secret, 'model-2/outside.png': secret };

async function serve(folder: string, ...names: string[]) {
  const { url, close } = await startViewer(names, { cwd: folder });
  onTestFinished(close);
  /** Sends `path` as it is written, which `fetch` would tidy. */
  const get = async (path: string, options: RequestOptions = {}) => {
    const [response] = await once(request(url, { path, ...options }).end(), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  const { files } = JSON.parse((await get('/launch.json')).body);
  return { url, get, paths: files.map(({ path }) => path) };
}

const textured = (texture: string): Files => ({
  ...neighbours,
  'model/a.obj': obj('a.mtl'),
  'model/a.mtl': mtl(texture),
});

test('it gives the model and the files that it refers to, as bytes that no browser runs', async () => {
  const { get, paths } = await serve(
    folderWith({ ...textured('maps/a.html'), 'model/maps/a.html': 'map' }),
    'model/a.obj',
  );
  expect(paths).toEqual(['a.obj', 'a.mtl', 'maps/a.html']);
  const headers = { 'content-type': 'application/octet-stream', 'x-content-type-options': 'nosniff' };
  expect(await get('/files/2')).toMatchObject({ status: 200, body: 'map', headers });
  expect(await get('/?view=1')).toMatchObject({ status: 200, body: expect.stringContaining('<html') });
});

test('no request reaches any other file', async () => {
  const folder = folderWith(textured('a.png'));
  const { get } = await serve(folder, 'model/a.obj');
  const tails = [
    'unrelated.png',
    '../outside.png',
    '%2e%2e/outside.png',
    '..%2foutside.png',
    '..%5coutside.png',
    '%252e%252e%252foutside.png',
    '..\\outside.png',
    '../cli/main.js',
    '../../package.json',
    `${folder}/outside.png`,
    '0%00',
    '%',
    '2',
    '-1',
    '__proto__',
  ];
  for (const base of ['/', '/files/', '/files/0/', '/assets/']) {
    for (const tail of tails) expect((await get(base + tail)).status, base + tail).toBe(404);
  }
});

test('no reference leads out of the folder of the model', async () => {
  const folder = folderWith(neighbours);
  symlinkSync('../outside.png', join(folder, 'model/link.png'));
  symlinkSync('../model-2', join(folder, 'model/linked'));
  const absolute = join(folder, 'outside.png');
  const references = [
    '../outside.png',
    '..\\outside.png',
    '%2e%2e%2foutside.png',
    'a/../../outside.png',
    '../model-2/outside.png',
    absolute,
    `file://${absolute}`,
    'link.png',
    'linked/outside.png',
  ];
  const formats = { gltf, dae: collada, fbx: binaryFbx, obj, mtl };
  const names = references.flatMap((reference, index) =>
    Object.entries(formats).map(([extension, write]) => {
      writeFileSync(join(folder, `model/${index}.${extension}`), write(reference));
      return `${index}.${extension}`;
    }),
  );
  expect((await serve(join(folder, 'model'), ...names)).paths).toEqual(names);
});

test('a link within the folder is followed, and so is one that the user names', async () => {
  const folder = folderWith({ 'a.mtl': mtl('link.png'), 'maps/a.png': 'map', 'store/1': obj('a.mtl') });
  symlinkSync('maps/a.png', join(folder, 'link.png'));
  symlinkSync('store/1', join(folder, 'a.obj'));
  expect((await serve(folder, 'a.obj')).paths).toEqual(['a.obj', 'a.mtl', 'link.png']);
});

test('a file outside the folder is given once the user names it', async () => {
  const { paths } = await serve(folderWith(textured('../outside.png')), 'model/a.obj', 'outside.png');
  expect(paths).toEqual(['model/a.obj', 'model/a.mtl', 'outside.png']);
});

test('a file that is saved again is given anew, but not one that has gone or become a link', async () => {
  const folder = folderWith({ ...textured('a.png'), 'model/a.png': 'old' });
  const { get } = await serve(folder, 'model/a.obj');
  const texture = join(folder, 'model/a.png');
  writeFileSync(texture, 'newer');
  expect((await get('/files/2')).body).toBe('newer');
  rmSync(texture);
  expect((await get('/files/2')).status).toBe(404);
  symlinkSync('../outside.png', texture);
  expect((await get('/files/2')).status).toBe(404);
});

test('a file that a model refers to is given from when it is first saved', async () => {
  const folder = folderWith({ 'a.obj': obj('a.mtl') });
  const { get, paths } = await serve(folder, 'a.obj');
  writeFileSync(join(folder, 'a.mtl'), mtl('a.png'));
  const [, library] = JSON.parse((await get('/launch.json')).body).files;
  expect([paths, (await get(`/${library.content}`)).body]).toEqual([['a.obj'], mtl('a.png')]);
});

test('a model that has become a link leads to no more files', async () => {
  const folder = folderWith({ 'model/a.obj': obj(), 'model/a.mtl': secret, 'other.obj': obj('a.mtl') });
  const { get } = await serve(folder, 'model/a.obj');
  rmSync(join(folder, 'model/a.obj'));
  symlinkSync('../other.obj', join(folder, 'model/a.obj'));
  expect(JSON.parse((await get('/launch.json')).body).files).toHaveLength(1);
});

test('it refuses a foreign Host, and any method that would write', async () => {
  const { url, get } = await serve(folderWith({ 'a.obj': obj() }), 'a.obj');
  const { port } = new URL(url);
  for (const path of ['/', '/launch.json', '/files/0']) {
    for (const host of [
      'site.example',
      `site.example:${port}`,
      `localhost.site.example:${port}`,
      '127.0.0.1.example',
    ]) {
      expect((await get(path, { headers: { host } })).status, host).toBe(403);
    }
    expect((await get(path, { headers: { host: `localhost:${port}` } })).status).toBe(200);
    expect((await get(path, { method: 'PUT' })).status).toBe(405);
  }
});
