import type { Page } from 'playwright-core';

type Point = [x: number, y: number];

/** Real touch input for a page whose context has `hasTouch`. A finger's id is its place in the list. */
export async function fingersOf(page: Page) {
  const session = await page.context().newCDPSession(page);
  const send = (type: 'touchStart' | 'touchMove' | 'touchEnd', points: Point[]) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });

  /** Puts fingers down, slides them in straight lines, and lifts them after a pause, so that nothing is thrown. */
  async function slide(from: Point[], to: Point[], moves = 8) {
    await send('touchStart', from);
    for (let move = 1; move <= moves; move++) {
      const along = (a: number, b: number) => a + ((b - a) * move) / moves;
      await send(
        'touchMove',
        from.map(([x, y], finger) => [along(x, to[finger][0]), along(y, to[finger][1])]),
      );
    }
    await page.waitForTimeout(150);
    await send('touchEnd', []);
  }
  return { session, send, slide };
}
