// What is said of files that are not shown.
import { expect, test, vi, onTestFinished } from 'vitest';
import { Problem } from '../../viewer/files/index.js';
import * as make from '../support/model-files.js';
import { load } from './load.js';

test('a model in another format is named, though the one beside it shows', async () => {
  const { warnings } = await load({
    'a.stl': make.textStl(),
    'b.3ds': 'x',
    'c.step': 'x',
    'notes.txt': 'x',
    'a.png': 'x',
  });
  expect(warnings).toEqual([
    expect.stringMatching(/^Cannot open b.3ds, c.step: this is not a format .* Export the model as/),
  ]);
});

test.each([
  ['a.mtl', 'an MTL file holds only materials. Open it together with the .obj that uses it'],
  ['a.bin', 'a buffer is only part of a model. Open it together with the .gltf that uses it'],
  ['a.png', 'an image is only a texture. Open it together with its model'],
])('%s alone says what it belongs with', async (name, cause) => {
  await expect(load({ [name]: 'x' })).rejects.toThrow(`Cannot open ${name}: ${cause}.`);
});

test('several bad files get a line each', async () => {
  const { message } = await load({ 'a.stl': '', 'b.ply': 'x', 'c.3ds': 'x' }).catch((error) => error);
  expect(message.split('\n')).toEqual(
    ['a.stl', 'b.ply', 'c.3ds'].map((name) => expect.stringContaining(`Cannot open ${name}: `)),
  );
});

test.each([
  ['a.png', 'a.png is missing. Pick or drop it together with the model'],
  ['../maps/a.png', "../maps/a.png is outside the model's folder. Pick or drop it together with the model"],
])('the texture %s says how to supply it', async (image, warning) => {
  for (const files of [
    { 'a.obj': make.obj('a.mtl'), 'a.mtl': make.mtl(image) },
    { 'a.dae': make.collada(image) },
    { 'a.fbx': make.binaryFbx(image.replaceAll('/', '\\')) },
  ]) {
    expect((await load(files)).warnings).toEqual([`${Object.keys(files)[0]}: ${warning}.`]);
  }
});

test.each(
  Object.entries({
    'a.obj': make.obj(),
    'text.stl': make.textStl(),
    'binary.stl': make.binaryStl(),
    'text.ply': make.textPly(),
    'binary.ply': make.binaryPly(),
    'text.fbx': make.textFbx(),
    'binary.fbx': make.binaryFbx(),
    'a.dae': make.collada('a.png'),
    'a.3mf': make.threeMf(),
  }),
)('%s with a changed byte shows something finite, or is refused in our own words', async (name, content) => {
  const logging = vi.spyOn(console, 'warn').mockReturnValue();
  onTestFinished(() => logging.mockRestore());
  const whole = Buffer.from(content);
  for (let at = 0; at < whole.length; at += Math.ceil(whole.length / 40)) {
    const outcome = await load({ [name]: Buffer.from(whole).fill('9', at, at + 1) }).catch((error) => error);
    const refused = outcome instanceof Problem;
    expect(refused ? outcome.message : outcome.warnings.join()).not.toMatch(
      /Error|undefined|Cannot read|THREE|function/,
    );
    if (!refused) expect([...outcome.min, ...outcome.max].every(Number.isFinite), `byte ${at}`).toBe(true);
  }
});
