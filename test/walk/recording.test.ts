import { readFileSync } from 'node:fs';
import { readRecording, replay, WalkManipulator } from 'plumbcam';
import { expect, test } from 'vitest';
import { threeKit } from '../engines/kits.js';

test('a walk that version 0.1.0 recorded, up stairs, along walls, to a tap and home, replays to the same poses', () => {
  const kit = threeKit();
  kit.room([10, 4, 14], [0, 2, 0]);
  for (let i = 0; i < 4; i++) kit.box([10, 0.18, 4 - 0.3 * i], [0, 0.18 * i + 0.09, -5 - 0.15 * i]);
  const view = kit.createView(kit.camera, null, { scene: kit.scene });
  view.setCameraManipulator(new WalkManipulator());
  const recording = readRecording(readFileSync(new URL('../samples/recording-v1-walk.json', import.meta.url), 'utf8'));
  expect(recording.steps.filter(({ pose }) => pose).length).toBeGreaterThan(40);
  expect(replay(recording, view)).toEqual({ deviation: expect.closeTo(0, 7), divergedAt: null });
});
