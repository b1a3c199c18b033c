import { expect } from 'vitest';

export const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

/** A drag with real input. `between` runs after the press and after each move. */
export async function drag(page, [x, y], [dx, dy], { button = 'left', between = async () => {}, steps = 4 } = {}) {
  await page.mouse.move(x, y);
  await page.mouse.down({ button });
  await between(0);
  for (let i = 1; i <= steps; i++) {
    await page.mouse.move(x + (dx * i) / steps, y + (dy * i) / steps);
    await between(i);
  }
  await page.mouse.up({ button });
}

/** The widest gap between the numbers of two like objects or arrays. */
export function gapBetween(a, b) {
  const [first, second] = [a, b].map((numbers) => Object.values(numbers).flat());
  expect(first).toHaveLength(second.length);
  return Math.max(...first.map((value, i) => Math.abs(value - second[i])));
}
