import type { Hit, SceneData, Vec3 } from 'plumbcam';
import { expect, test } from 'vitest';
import { box, ellipsoid, group, hillHeight, hills, masked, placed, plane, triangles } from '../support/scenes.js';

function hitOf(scene: SceneData, start: Vec3, end: Vec3, mask = 1) {
  const hit: Hit = { point: [0, 0, 0], normal: [0, 0, 0] };
  return scene.intersect!(hit, start, end, mask) ? hit.point : null;
}

// prettier-ignore
test.each<[string, SceneData, Vec3, Vec3, Vec3 | null]>([
  ['a box', box(), [0, -5, 0], [0, 5, 0], [0, -1, 0]],
  ['a box from inside', box(), [0, 0, 0], [5, 0, 0], [1, 0, 0]],
  ['short of a box', box(), [0, -5, 0], [0, -2, 0], null],
  ['a plane', plane(10, 2), [0, 0, 4], [4, 0, 0], [2, 0, 2]],
  ['an ellipsoid', ellipsoid(3, 2), [0, 0, 9], [0, 0, -9], [0, 0, 2]],
  ['hills', hills(), [7, 9, 50], [7, 9, -50], [7, 9, hillHeight(7, 9)]],
  ['over hills', hills(), [-200, 0, 4.2], [200, 0, 4.2], null],
  ['a triangle', triangles([[[0, 0, 1], [4, 0, 1], [0, 4, 1]]]), [1, 1, 0], [1, 1, 3], [1, 1, 1]],
  ['beside a triangle', triangles([[[0, 0, 1], [4, 0, 1], [0, 4, 1]]]), [3, 3, 0], [3, 3, 3], null],
  ['the nearest of a group', group(plane(), box(), masked(plane(9, 3), 2)), [0, 0, 9], [0, 0, -9], [0, 0, 1]],
  ['a placed plane', placed(plane(9, 1), { up: [0, 1, 0], scale: 3, offset: [0, 4, 0] }).scene, [1, 20, 2], [1, 0, 2], [1, 7, 2]],
])('a ray meets %s where it should', (_, scene, start, end, expected) => {
  expect(hitOf(scene, start, end)).toEqual(expected && expected.map((value) => expect.closeTo(value, 12)));
});
