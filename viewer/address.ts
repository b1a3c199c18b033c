import { encodeView, restoreView, saveView } from 'plumbcam';
import { kinds } from './kinds.js';
import { defaultSettings, inputPresets, type Settings } from './settings.js';
import type { Viewer } from './Viewer.js';

/** In milliseconds. Browsers limit how often a page may change its address. */
const writeInterval = 500;

const parameters = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

/** The name of the scene that the address describes. */
export const addressedScene = (): string | null => parameters().get('scene');

/** The settings in the address. What is missing or makes no sense is left out. */
export function addressedSettings(): Partial<Settings> {
  const choices: Record<string, string[]> = {
    manipulator: Object.keys(kinds),
    input: Object.keys(inputPresets),
    up: ['y', 'z'],
  };
  const settings: Record<string, unknown> = {};
  for (const [name, text] of parameters()) {
    if (!Object.hasOwn(defaultSettings, name)) continue;
    const type = typeof defaultSettings[name as keyof Settings];
    if (type === 'string' && choices[name]!.includes(text)) settings[name] = text;
    else if (type === 'number' && +text > 1e-9 && +text < 1e9) settings[name] = +text;
    else if ((type === 'boolean' || name === 'locked') && /^(true|false)$/.test(text)) settings[name] = text === 'true';
  }
  return settings;
}

/** Jumps to the view in the address. A damaged one adds a warning, and the camera stays. */
export function restoreAddressedView({ view }: Viewer, warnings: unknown[]): void {
  const text = parameters().get('view');
  try {
    if (text) void restoreView(view, text, null);
  } catch (error) {
    warnings.push(`The view in this address cannot be shown: ${(error as Error).message}.`);
  }
}

/** Writes the scene's name, the settings and the view into the address. */
export function writeAddress({ content, settings, view }: Viewer): void {
  const written = new URLSearchParams({ scene: content.name });
  for (const [name, value] of Object.entries(settings)) {
    // The scene or the command may have their own defaults for these.
    const contested = name === 'manipulator' || name === 'input' || name in content.settings;
    if (contested || value !== defaultSettings[name as keyof Settings]) written.set(name, String(value));
  }
  written.set('view', encodeView(saveView(view)));
  history.replaceState(null, '', `#${written.toString()}`);
}

/** Keeps the address up to date. */
export function mountAddress(viewer: Viewer): void {
  let timer: number | undefined;
  // A load may yet read the address.
  const write = () => void (document.body.dataset.state === 'loading' ? writeSoon() : writeAddress(viewer));
  const writeSoon = (): void => {
    timer ??= window.setTimeout(() => {
      timer = undefined;
      write();
    }, writeInterval);
  };
  viewer.onChange(writeSoon);
  viewer.view.on('rest', write);
  // A path or a followed object may never come to rest.
  viewer.view.on('change', writeSoon);
}
