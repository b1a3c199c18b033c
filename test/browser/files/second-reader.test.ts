// Compares the viewer with assimp over all of assimp's test models in the viewer's formats. Debian has the program in
// assimp-utils, and the models in assimp-testmodels. The two readers share no code.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Box3, Triangle, Vector3 } from 'three';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { formatOf } from '../../../viewer/files/formats.js';
import { textOf } from '../../../viewer/files/text.js';
import { startBrowser } from '../../support/browser.js';
import { isDeep } from '../../support/depth.js';
import { folderWith } from '../../support/model-files.js';
import { installReporter } from './site.js';

const folder = '/usr/share/assimp/models';
const tolerance = 0.001;

/** Files that assimp refuses or misreads, each with a change of spelling after which it reads them. */
const respellings: Record<string, (text: string) => string> = {
  // These two are UTF-16, and are saved again as UTF-8.
  'Collada/cube_UTF16LE.dae': (text) => text,
  'OBJ/box_UTF16BE.obj': (text) => text,
  'Collada/library_animation_clips.dae': (text) => text.replace(/>\s+/g, '>'),
  'FBX/cubes_with_outofrange_float.fbx': (text) => text.replace(/(\.\d{15})\d+/g, '$1'),
};

/** FBX files that declare Z up. The viewer turns them to Y up, and assimp does not. */
const zUp = ['FBX/embedded_ascii/box.FBX'];

/** Files that break a rule of glTF which has no bearing on their shape. assimp refuses them, and the viewer shows them. */
const onlyOurs = [
  'glTF2/issue_3269/texcoord_crash.gltf',
  'glTF2/wrongTypes/badExtension.gltf',
  'glTF2/wrongTypes/badObject.gltf',
];

/** Files from which assimp makes something, and what the viewer says instead. It must show any other that assimp does. */
const onlyTheirs: [RegExp, RegExp][] = [
  [/^glTF\//, /it is glTF 1.*only glTF 2.0 is supported/],
  // assimp makes up a mesh to show where the nodes are.
  [/^Collada\/(cameras|lights)\.dae/, /it holds no triangles, lines or points/],
  [/^OBJ\/number_formats/, /line 11: "3.1\+e2" is not a number/],
  // assimp reads coordinates of 1e38 from it.
  [/^PLY\/pond/, /the file is truncated/],
  [/BoxWithInfinites/, /is not a finite number/],
  [/^invalid\/malformed2/, /line 23: a corner is missing/],
];

/** What assimp reads, or undefined if it refuses the file or finds nothing to draw. */
function readWithAssimp(path: string) {
  const output = join(folderWith({}), 'out.obj');
  const { status, error } = spawnSync('assimp', ['export', path, output, '-fobjnomtl', '-tri']);
  if (error) throw error;
  if (status !== 0) return undefined;
  const vertices: Vector3[] = [];
  const box = new Box3();
  let area = 0;
  for (const line of readFileSync(output, 'utf8').split('\n')) {
    const [keyword, ...words] = line.trim().split(/\s+/);
    if (keyword === 'v') vertices.push(new Vector3(...words.slice(0, 3).map(Number)));
    if (!['f', 'l', 'p'].includes(keyword)) continue;
    const corners = words.map((word) => vertices[parseInt(word) - 1]);
    for (const corner of corners) box.expandByPoint(corner);
    if (keyword === 'f') area += new Triangle(...corners).getArea();
  }
  // assimp exports nothing for a point cloud, but prints its bounds.
  const info = box.isEmpty() ? spawnSync('assimp', ['info', path, '-r'], { encoding: 'utf8' }).stdout : '';
  for (const [, corner] of /^Primitive Types: +points$/m.test(info)
    ? info.matchAll(/^M..imum point +\((.*)\)/gm)
    : []) {
    box.expandByPoint(new Vector3(...corner.split(' ').map(Number)));
  }
  return box.isEmpty() ? undefined : { area, min: box.min.toArray(), max: box.max.toArray() };
}

/** Whether the areas agree, and the bounds as a share of their diagonal. */
function agree(ours, theirs) {
  const diagonal = Math.hypot(...theirs.max.map((value, axis) => value - theirs.min[axis]));
  const near = (end: string) =>
    theirs[end].every((value, axis) => Math.abs(value - ours[end][axis]) <= tolerance * diagonal);
  return Math.abs(ours.area - theirs.area) <= tolerance * theirs.area && near('min') && near('max');
}

describe.runIf(isDeep)('the area and the bounds agree with assimp to 0.1%, or the viewer says why not', () => {
  const names = isDeep ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(formatOf).sort() : [];
  const tally = { files: names.length, agree: 0, refusedByBoth: 0, shownOnlyByAssimp: 0, shownOnlyByTheViewer: 0 };
  let reporter, browser, page;
  beforeAll(async () => {
    [reporter, browser] = await Promise.all([installReporter(), startBrowser()]);
    page = await browser.newPage();
  });
  afterAll(async () => {
    console.log(tally);
    await browser?.close();
    reporter?.remove();
  });

  test.each(names)('%s', async (name) => {
    const command = await reporter.start([join(folder, name)]);
    onTestFinished(command.close);
    await page.goto(command.url);
    const ours = await page.evaluate('measureLaunched()');
    const respelled = respellings[name]?.(textOf(readFileSync(join(folder, name))));
    const theirs = readWithAssimp(
      respelled ? join(folderWith({ [basename(name)]: respelled }), basename(name)) : join(folder, name),
    );
    if (zUp.includes(name)) {
      const { min, max } = theirs!;
      Object.assign(theirs!, { min: [min[0], min[2], -max[1]], max: [max[0], max[2], -min[1]] });
    }

    expect(ours.problem ?? ours.warnings.join()).not.toMatch(/Error|undefined|null|NaN|Cannot read|function/);
    if (ours.problem && theirs) {
      expect(ours.problem).toMatch(onlyTheirs.find(([pattern]) => pattern.test(name))?.[1] ?? 'no refusal');
      tally.shownOnlyByAssimp++;
    } else if (ours.problem) tally.refusedByBoth++;
    else if (!theirs) {
      expect(onlyOurs).toContain(name);
      tally.shownOnlyByTheViewer++;
    } else {
      expect(agree(ours, theirs), JSON.stringify({ ours, theirs })).toBe(true);
      tally.agree++;
    }
  });
});
