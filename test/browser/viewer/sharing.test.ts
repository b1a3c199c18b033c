import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as plumbcam from 'plumbcam';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { kinds } from '../../../viewer/kinds.js';
import { isDeep } from '../../support/depth.js';
import { folderWith } from '../../support/model-files.js';
import { gap, permissions, useViewer, type Visit } from './visit.js';

const open = useViewer();
const root = resolve(import.meta.dirname, '../../..');

test('a saved PNG holds the picture, and in stereo the eyes differ', async () => {
  const visit = await open({ pixels: true });
  async function savePixels() {
    const { name, path } = await visit.painted(() => visit.saved(() => visit.fromMenu('Save a PNG')));
    expect(name).toBe('The town.png');
    return visit.page.evaluate(
      async (base64) => {
        const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
        context.drawImage(image, 0, 0);
        const row = context.getImageData(0, 0.6 * image.height, image.width, 1).data;
        return { size: [image.width, image.height], row: [...row] };
      },
      readFileSync(path, 'base64'),
    );
  }
  const plain = await savePixels();
  const channel = (row: number[], index: number) => row.filter((_, i) => i % 4 === index);
  const [green, blue] = [channel(plain.row, 1), channel(plain.row, 2)];
  expect(plain.size).toEqual([480, 360]);
  expect(green.filter((value, i) => value > blue[i] + 40).length, 'pixels of grass').toBeGreaterThan(80);

  // This row is nearer than the center, so the left eye's red lies to the right of the right eye's blue.
  await visit.fromMenu('Red and cyan stereo');
  const { row } = await savePixels();
  const middleOfLand = (row: number[], index: number) => {
    const onLand = channel(row, index).map((value) => value !== row[index]);
    return (onLand.indexOf(true) + onLand.lastIndexOf(true)) / 2;
  };
  expect(middleOfLand(row, 0)).toBeGreaterThan(middleOfLand(row, 2));
});

describe('copy as code', () => {
  const everySwitch = 'locked=false&turnAboutPointer=true&stayAbove=true&collide=true&animating=true&section=1,0,0,5';

  test.runIf(isDeep)(
    'type-checks against the library for every manipulator, with its own feel and OpenSceneGraph’s',
    async () => {
      const visit = await open({ permissions });
      const snippets: Record<string, string> = {};
      for (const input of ['blender', 'osg']) {
        for (const name of Object.keys(kinds)) {
          const scene = name === 'Globe' ? 'The+Earth' : 'The+town';
          const hash = `scene=${scene}&manipulator=${name}&input=${input}&autoRotate=true&${everySwitch}`;
          expect(await visit.follow(hash)).toBe('ready');
          snippets[`${input}-${name}.ts`] = await visit.copied('copy-code');
          expect(snippets[`${input}-${name}.ts`]).toContain(`manipulator = new ${name}Manipulator(`);
        }
      }
      const app = `import type * as THREE from 'three';
      declare global { const renderer: THREE.WebGLRenderer, scene: THREE.Scene, model: THREE.Group, camera: THREE.Camera; }`;
      const sources = new Map(
        Object.entries({ ...snippets, 'app.ts': app }).map(([name, text]) => [join(root, name), text]),
      );
      const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
      const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
      const host = ts.createCompilerHost(options);
      host.readFile = (path) => sources.get(resolve(path)) ?? ts.sys.readFile(path);
      const program = ts.createProgram([...sources.keys()], options, host);
      const problems = [...sources.keys()].flatMap((path) => {
        const source = program.getSourceFile(path)!;
        return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
      });
      expect(ts.formatDiagnostics(problems, host)).toBe('');
    },
  );
});

describe('paths', () => {
  /** Records a turn and a zoom, and saves them. Gives the file's text, and the poses that were shown. */
  async function record(visit: Visit) {
    await visit.press('Record a path');
    const shown = await visit.page.evaluateHandle(() => {
      const poses: plumbcam.Pose[] = [];
      view.on('change', () => poses.push(structuredClone(view.pose)));
      return poses;
    });
    await visit.drag([200, 150], [280, 170]);
    await visit.page.mouse.wheel(0, -240);
    await visit.rest();
    await visit.press('Record a path');
    const { path } = await visit.saved(() => visit.press('Save the path'));
    return { text: readFileSync(path, 'utf8'), shown: await shown.jsonValue() };
  }

  test('a recording holds what was shown, scrubs, and plays from the command', async () => {
    const visit = await open();
    const start = await visit.rest();
    const { text, shown } = await record(visit);
    const { keys } = plumbcam.readPath(text);
    expect(shown.length).toBeGreaterThan(4);
    for (const { eye } of shown) expect(Math.min(...keys.map((key) => gap(key.eye, eye)))).toBeLessThan(1e-6);

    for (const [key, pose] of [
      ['Home', start],
      ['End', shown.at(-1)!],
    ] as const) {
      await visit.page.press('#scrubber', 'ArrowRight');
      await visit.page.press('#scrubber', key);
      expect(gap((await visit.rest()).eye, pose.eye), key).toBeLessThan(1e-4);
    }

    const played = await open({ args: ['-p', join(folderWith({ 'saved.path': text }), 'saved.path')] });
    expect(await played.page.textContent('#manipulator')).toBe('AnimationPath');
    await played.page.waitForFunction(
      (eye) => Math.hypot(...eye.map((x, i) => x - view.pose.eye[i])) < 5,
      shown.at(-1)!.eye,
    );
  });

  // The recorder has to be compiled first.
  test.runIf(isDeep)('the real OpenSceneGraph reads a saved path to the same poses', async ({ skip }) => {
    const recorder = join(root, 'test/conformance/reference/record');
    const run = (folder: string, cases: object[]) =>
      spawnSync(recorder, [folder], { input: JSON.stringify({ cases }), encoding: 'utf8' });
    const trial = run(root, []);
    skip(!!trial.error || trial.status === 2, 'OpenSceneGraph’s development packages are not installed');

    const { text } = await record(await open());
    const path = plumbcam.readPath(text);
    const frames = Array.from({ length: Math.floor(60 * path.endTime) }, (_, frame) => frame + 1);
    const steps = [
      { op: 'attach' },
      { op: 'init' },
      ...frames.map((first) => ({ op: 'frames', first, count: 1, expect: {} })),
    ];
    const options = { path: { file: 'saved.path', loop: 'none' } };
    const { stdout, stderr, status } = run(folderWith({ 'paths/saved.path': text }), [
      { name: 'saved', manipulator: 'AnimationPath', options, steps },
    ]);
    expect(status, stderr).toBe(0);

    const read = JSON.parse(stdout).cases[0].steps.slice(2);
    const pose = plumbcam.lookAt([0, -1, 0], [0, 0, 0], [0, 0, 1]);
    expect(frames.length).toBeGreaterThan(30);
    for (const frame of frames) {
      path.sample(pose, frame / 60);
      const matrix = [...plumbcam.matrixOf(new Array(16), pose)];
      expect(read[frame - 1].expect.matrix, `frame ${frame}`).toEqual(matrix.map((value) => expect.closeTo(value, 4)));
    }
  });
});
