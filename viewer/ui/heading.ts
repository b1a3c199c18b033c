import { acceptedExtensions, filesFromDrop, filesFromPicker } from '../files/index.js';
import { openBuiltIn, openFiles, openWaitingModel, waitingModel } from '../opening.js';
import type { Viewer } from '../Viewer.js';
import { byId, onPress } from './dom.js';

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

function mountPicker(viewer: Viewer, button: HTMLElement, input: HTMLInputElement): void {
  onPress(button, () => input.click());
  input.addEventListener('change', () => {
    if (input.files?.length) void openFiles(viewer, filesFromPicker(input.files));
    // Otherwise picking the same file again would go unheard.
    input.value = '';
  });
}

function mountDrop(viewer: Viewer): void {
  const { classList } = document.body;
  const holdsFiles = ({ dataTransfer }: DragEvent) => !!dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (classList.toggle('dropping', holdsFiles(event))) event.preventDefault();
  });
  addEventListener('dragleave', () => classList.remove('dropping'));
  addEventListener('drop', (event) => {
    classList.remove('dropping');
    if (!holdsFiles(event)) return;
    event.preventDefault();
    void openFiles(viewer, filesFromDrop(event.dataTransfer!));
  });
}

/** The scene's name and size, its up axis, and the ways to open another. */
export function mountHeading(viewer: Viewer): void {
  byId<HTMLInputElement>('files').accept = acceptedExtensions.join();
  mountPicker(viewer, byId('open-files'), byId('files'));
  mountPicker(viewer, byId('open-folder'), byId('folder'));
  mountDrop(viewer);
  onPress(byId('open-town'), () => openBuiltIn(viewer, 'The town'));
  onPress(byId('open-earth'), () => openBuiltIn(viewer, 'The Earth'));
  onPress(byId('open-own'), () => openWaitingModel(viewer));
  onPress(byId('up'), () => viewer.change({ up: viewer.settings.up === 'y' ? 'z' : 'y' }));

  viewer.onChange(() => {
    const { name, triangles, points, lit } = viewer.content;
    const sizes = [(triangles || !points) && counted(triangles, 'triangle'), points && counted(points, 'point')];
    document.title = `${name} · plumbcam`;
    byId('name').textContent = name;
    byId('size').textContent = sizes.filter(Boolean).join(', ');
    byId('open-own').hidden = !waitingModel(viewer);
    byId('open-own').textContent = `Back to ${waitingModel(viewer)}`;
    // A scene with its own sun knows which way is up.
    byId('up').hidden = !!lit;
    byId('up').textContent = `${viewer.settings.up.toUpperCase()} up`;
  });
}
