import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useSite } from '../../support/site.js';

const open = useSite(join(import.meta.dirname, '../../../examples'));
const shots = process.env.PLUMBCAM_SHOTS;

/** The box round the pixels of a colour, in shares of the picture. The page itself decodes the screenshot. */
async function boxOf(page, colour: 'blue' | 'orange', name: string) {
  if (shots) await page.screenshot({ path: join(shots, `${name}.png`) });
  const picture = await page.screenshot({ style: '.panel { visibility: hidden }' });
  return page.evaluate(
    async ([bytes, colour]) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      const box = { left: 1, right: 0, top: 1, bottom: 0 };
      for (let i = 0; i < width * height; i++) {
        const [red, green, blue] = data.subarray(4 * i, 4 * i + 3);
        if (colour === 'blue' ? blue < 3 * red + 30 : red < 2.5 * blue + 20 || red < 1.5 * green) continue;
        const [x, y] = [(i % width) / width, Math.floor(i / width) / height];
        Object.assign(box, { left: Math.min(box.left, x), right: Math.max(box.right, x) });
        Object.assign(box, { top: Math.min(box.top, y), bottom: Math.max(box.bottom, y) });
      }
      return { ...box, picture: bytes.length };
    },
    [[...picture], colour],
  );
}

test('the third-person page keeps its hero in the middle through a walk, a turn and a hop', async () => {
  const page = await open('follow/');
  const pictures = new Set();
  for (const key of ['KeyW', 'Space', 'KeyS', 'KeyA']) {
    await page.keyboard.press(key, { delay: 600 });
    const { left, right, picture } = await boxOf(page, 'blue', `follow-${key}`);
    pictures.add(picture);
    // After the turn, a post may be passing in front.
    if (key !== 'KeyA') expect(right).toBeGreaterThan(left);
    expect(Math.abs((left + right) / 2 - 0.5), key).toBeLessThan(0.2);
  }
  expect(pictures.size).toBeGreaterThan(2);
});

test('the story follows the scroll bar to its very end, and its dolly zoom holds the knot', async () => {
  const page = await open('story/');
  const heights = [];
  for (const stop of [0, 1, 2, 2.5, 3]) {
    await page.mouse.wheel(0, 360 * stop - (await page.evaluate(() => scrollY)));
    await page.waitForFunction((y) => Math.abs(scrollY - y) < 1, 360 * stop);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    const { top, bottom } = await boxOf(page, 'orange', `story-${stop}`);
    heights.push(bottom - top);
  }
  expect(heights[1]).toBeGreaterThan(heights[0]);
  expect(heights[2]).toBeGreaterThan(heights[1]);
  // The knot has depth, so its outline changes a little while the plane through its middle does not.
  for (const height of heights.slice(3)) expect(Math.abs(height / heights[2] - 1)).toBeLessThan(0.1);
});
