import { forwardOf } from 'plumbcam';
import { Box3, Vector3 } from 'three';
import type { Cut } from '../state.js';
import type { Viewer } from '../Viewer.js';
import { byId, onPress } from './dom.js';

/** The least and the greatest constant with which a plane of this normal meets a box. */
function rangeOf(box: Box3, normal: Vector3): [number, number] {
  const half = box.getSize(new Vector3()).multiply(normal).toArray();
  const reach = half.reduce((sum, size) => sum + Math.abs(size) / 2, 0);
  const middle = -box.getCenter(new Vector3()).dot(normal);
  return [middle - reach, middle + reach];
}

/** The section plane's button and its bar. Of a viewpoint's planes, the bar moves the first. */
export function mountSection(viewer: Viewer): void {
  const [button, axis, slider] = [byId('section'), byId<HTMLSelectElement>('cut-axis'), byId<HTMLInputElement>('cut')];
  const boxOfModel = () => new Box3().setFromObject(viewer.content.model);
  const first = () => viewer.settings.section[0]!;
  const setFirst = (cut: Cut) => viewer.change({ section: [cut, ...viewer.settings.section.slice(1)] });
  const sight = () => forwardOf([0, 0, 0], viewer.view.goal.rotation);

  /** Cuts through the middle, across one of the model's axes, and takes away the half that is nearer. */
  function cutAcross(index: number): void {
    const normal = new Vector3().setComponent(index, Math.sign(sight()[index]!) || 1);
    const [least, greatest] = rangeOf(boxOfModel(), normal);
    setFirst([...normal.toArray(), (least + greatest) / 2]);
  }

  onPress(button, () => {
    const shares = sight().map(Math.abs);
    if (viewer.settings.section.length) viewer.change({ section: [] });
    else cutAcross(shares.indexOf(Math.max(...shares)));
  });
  axis.addEventListener('change', () => cutAcross(axis.selectedIndex));
  onPress(byId('cut-flip'), () => {
    const [x, y, z, constant] = first();
    setFirst([-x, -y, -z, -constant]);
  });
  slider.addEventListener('input', () => {
    const [x, y, z] = first();
    const [least, greatest] = rangeOf(boxOfModel(), new Vector3(x, y, z));
    setFirst([x, y, z, greatest - (slider.valueAsNumber / 100) * (greatest - least)]);
  });

  viewer.onChange(() => {
    const [cut] = viewer.settings.section;
    button.disabled = !!viewer.content.planet;
    button.ariaPressed = String(!!cut);
    byId('section-bar').hidden = !cut;
    if (!cut) return;
    const [x, y, z, constant] = cut;
    const [least, greatest] = rangeOf(boxOfModel(), new Vector3(x, y, z));
    axis.value = ['X', 'Y', 'Z'][[x, y, z].findIndex((share) => Math.abs(share) > 1 - 1e-9)] ?? 'Aslant';
    slider.valueAsNumber = (100 * (greatest - constant)) / (greatest - least || 1);
  });
}
