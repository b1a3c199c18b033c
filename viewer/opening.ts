import { type AnimationPath, readPath } from 'plumbcam';
import { addressedScene, addressedSettings, restoreAddressedView } from './address.js';
import { loadModel, type ModelFile, readLaunch } from './files/index.js';
import { type Content, contentOf } from './scenes/content.js';
import { createTown } from './scenes/town/index.js';
import { defaultSettings, type Settings } from './settings.js';
import { byId } from './ui/dom.js';
import { complain } from './ui/notices.js';
import type { Viewer } from './Viewer.js';

/** Gives content, and adds any warnings to the list. */
type Source = (signal: AbortSignal, warnings: unknown[]) => Content | Promise<Content>;

/** The town's name while it stands in for a file that failed. It is not in `builtIn`, so a reload tries the file again. */
const standInName = 'Sample town';

let town: Content | undefined;
let earth: Content | undefined;
let loading: AbortController | undefined;

/** The built-in scenes, by name. */
export const builtIn: Record<'The town' | 'The Earth', Source> = {
  'The town': () => (town ??= createTown()),
  'The Earth': async () => (earth ??= (await import('./scenes/earth/index.js')).createEarth()),
};

function fromFiles(files: ModelFile[]): Source {
  return async (signal, warnings) => {
    const onProgress = (fraction: number) => (byId<HTMLProgressElement>('progress').value = fraction);
    const model = await loadModel(files, { signal, onProgress });
    warnings.push(...model.warnings);
    return contentOf(model);
  };
}

function parsePath(name: string, text: string): AnimationPath {
  try {
    return readPath(text);
  } catch (cause) {
    throw new Error(`Cannot open ${name}. ${(cause as Error).message}`, { cause });
  }
}

/** Runs a load, and keeps the page's state. A later load abandons it. If it fails, the present scene stays. */
async function track(viewer: Viewer, load: (signal: AbortSignal, warnings: unknown[]) => Promise<void>): Promise<void> {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  const { dataset } = document.body;
  const problems: unknown[] = [];
  let state = 'ready';
  dataset.state = 'loading';
  byId('progress').removeAttribute('value');
  complain();
  try {
    await load(signal, problems);
  } catch (error) {
    problems.unshift(error);
    state = 'error';
  }
  if (signal.aborted) return;
  if (!viewer.content) viewer.show({ ...createTown(), name: standInName });
  // The state is told only once the picture is there.
  await new Promise(requestAnimationFrame);
  if (signal.aborted) return;
  complain(...problems);
  dataset.triangles = String(viewer.content.triangles);
  dataset.state = state;
}

/** Shows a scene in place of the present one. */
export function open(viewer: Viewer, source: Source, settings?: Partial<Settings>): Promise<void> {
  return track(viewer, async (signal, warnings) => {
    const content = await source(signal, warnings);
    if (!signal.aborted) viewer.show(content, settings);
  });
}

/** Opens what was picked or dropped: models, or a camera path. */
export function openFiles(viewer: Viewer, chosen: ModelFile[] | Promise<ModelFile[]>): Promise<void> {
  return track(viewer, async (signal, warnings) => {
    const files = await chosen;
    const pathFile = files.find(({ path }) => /\.path$/i.test(path));
    // A path among other files is only a part of a dropped folder.
    if (!pathFile || files.length > 1) return viewer.show(await fromFiles(files)(signal, warnings));
    viewer.setPath(parsePath(pathFile.path, await (pathFile.content as Blob).text()));
    viewer.change({ manipulator: 'AnimationPath' });
  });
}

/** Shows what the command was given. The address may name a built-in scene instead, and hold settings and a view. */
export function openLaunch(viewer: Viewer): Promise<void> {
  return track(viewer, async (signal, warnings) => {
    const { files, up, osg, path } = await readLaunch();
    const scene = addressedScene();
    const present = viewer.content as Content | undefined;
    const named =
      present?.name === scene ? () => present : Object.entries(builtIn).find(([name]) => name === scene)?.[1];
    const content = await (named ?? (files.length ? fromFiles(files) : builtIn['The town']))(signal, warnings);
    if (signal.aborted) return;

    const addressed = !scene || scene === content.name;
    const launched = { ...(up && files.length && !named && { up }), ...(osg && { input: 'osg' }) };
    viewer.settings = defaultSettings;
    const ownPath = path ? parsePath(path.name, path.text) : null;
    viewer.show(content, { ...launched, ...(addressed && addressedSettings()) }, ownPath);
    if (addressed) restoreAddressedView(viewer, warnings);
  });
}
