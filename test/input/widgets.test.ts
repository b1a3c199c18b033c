import { JSDOM } from 'jsdom';
import { rubberBand, touchStick, viewCube } from 'plumbcam/widgets';
import { expect, test } from 'vitest';
import { stage } from '../navigation/stage.js';

test("the widgets work under a simulated DOM, as in an app's unit tests", () => {
  const { window } = new JSDOM();
  const { body } = window.document;
  const { view, elevation } = stage();
  for (const add of [viewCube, touchStick, rubberBand]) add(view, body);
  const top = body.firstElementChild.shadowRoot.querySelector('[aria-label=Top]');
  top.dispatchEvent(new window.MouseEvent('click'));
  expect(elevation()).toBeCloseTo(90, 9);
  view.dispose();
  expect(body.children).toHaveLength(0);
});
