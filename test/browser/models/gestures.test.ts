// Drives real models from PLUMBCAM_MODELS. PLUMBCAM_SCREENSHOTS names a folder for pictures of each step.
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { isDeep } from '../../support/depth.js';
import { checkGestures } from '../viewer/gestures.js';
import { useViewer } from '../viewer/visit.js';

const folder = process.env.PLUMBCAM_MODELS;

describe.skipIf(!folder)('mouse and fingers turn, pan and zoom', () => {
  const open = useViewer();

  test.runIf(isDeep)('chess-board.glb', async () => {
    const visit = await open({ args: [join(folder!, 'chess-board.glb')], hasTouch: true, pixels: true });
    await checkGestures(visit, [0, 1, 0], 'chess-board');
  });

  test('featuretype.STL', async () => {
    const visit = await open({ args: ['--up', 'z', join(folder!, 'featuretype.STL')], hasTouch: true, pixels: true });
    await checkGestures(visit, [0, 0, 1], 'featuretype');
  });
});
