// Opens each model that the README in PLUMBCAM_MODELS lists. PLUMBCAM_SCREENSHOTS names a folder for pictures of them.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isDeep } from '../../support/depth.js';
import { drawnBox } from '../../support/viewer.js';
import { useViewer } from '../viewer/visit.js';

const folder = process.env.PLUMBCAM_MODELS;

/** The quick run opens one model of each format. */
const quickFiles = ['fox/Fox.gltf', 'building/building_H.obj', 'plate_holes.STL', 'cycloidal.ply'];

/** The rows of the README's table, whose columns are the file, its source, its licence, its up axis and its count. */
function listedModels() {
  const rows = readFileSync(join(folder!, 'README.md'), 'utf8').matchAll(
    /^\| `(.+?)` \|.*\| ([YZ]) \| ([\d,]+)( points)? \|/gm,
  );
  return Array.from(rows, ([, file, up, count, points]) => ({
    file,
    up,
    triangles: points ? '0' : count.replaceAll(',', ''),
  }));
}

describe.skipIf(!folder)('real models', () => {
  const models = folder ? listedModels() : [];
  const chosen = models.filter(({ file }) => isDeep || quickFiles.includes(file));
  const open = useViewer();

  test('are listed', () => expect(models.map(({ file }) => file)).toEqual(expect.arrayContaining(quickFiles)));

  test.each(chosen)('$file opens framed, with $triangles triangles', async ({ file, up, triangles }) => {
    const visit = await open({ args: ['--up', up, join(folder!, file)], pixels: true });
    const { page } = visit;
    expect(await page.evaluate(() => ({ ...document.body.dataset }))).toMatchObject({ state: 'ready', triangles });
    await visit.illustrate(basename(file));

    const { left, right, top, bottom } = await visit.painted(() => drawnBox(page));
    expect(Math.min(left, top, 1 - right, 1 - bottom), 'the margin').toBeGreaterThan(0);
    expect(Math.max(right - left, bottom - top), 'the size').toBeGreaterThan(0.3);
    expect(Math.hypot(left + right - 1, top + bottom - 1) / 2, 'the offset').toBeLessThan(0.2);
  });
});
