import type { AnimationPath } from 'plumbcam';
import { addressedScene, addressedSettings, restoreAddressedView } from './address.js';
import { isPathFile, loadModel, loadPath, type ModelFile, Problem, readLaunch, serverGone } from './files/index.js';
import { type Content, contentOf } from './scenes/content.js';
import { createTown } from './scenes/town/index.js';
import { defaultSettings, type Settings } from './settings.js';
import { announce, complain, showProgress } from './ui/notices.js';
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
  'The Earth': async () => {
    const { createEarth } = await import('./scenes/earth/index.js').catch((cause: unknown) => {
      throw new Problem(`Cannot open the Earth: ${serverGone}.`, { cause });
    });
    return (earth ??= createEarth());
  },
};

function fromFiles(files: ModelFile[]): Source {
  return async (signal, warnings) => {
    const model = await loadModel(files, { signal, onProgress: showProgress });
    warnings.push(...model.warnings);
    return contentOf(model);
  };
}

/** The first of the camera paths. The others are named in warnings. */
function firstPath([first, ...others]: ModelFile[], signal: AbortSignal, warnings: unknown[]): Promise<AnimationPath> {
  for (const { path } of others) warnings.push(`${path} is not played: only one camera path plays at a time.`);
  return loadPath(first!, signal);
}

/** The camera path to play in a new scene, if any. One that cannot be read is only a warning. */
async function pathBeside(files: ModelFile[], signal: AbortSignal, warnings: unknown[]): Promise<AnimationPath | null> {
  try {
    return files.length ? await firstPath(files, signal, warnings) : null;
  } catch (error) {
    warnings.push(error);
    return null;
  }
}

/** Runs a load, and keeps the page's state. A later load abandons it. If it fails or is cancelled, the present scene stays. */
async function track(viewer: Viewer, load: (signal: AbortSignal, warnings: unknown[]) => Promise<void>): Promise<void> {
  loading?.abort();
  const own = (loading = new AbortController());
  const { dataset } = document.body;
  let problems: unknown[] = [];
  let state = 'ready';
  dataset.state = 'loading';
  showProgress();
  complain();
  try {
    await load(own.signal, problems);
  } catch (error) {
    problems.unshift(error);
    state = 'error';
  }
  if (loading !== own) return;
  if (own.signal.aborted) {
    [problems, state] = [[], 'ready'];
    announce('Opening was cancelled.');
  }
  if (!viewer.content) viewer.show({ ...createTown(), name: standInName });
  // The state is told only once the picture is there.
  await new Promise(requestAnimationFrame);
  if (loading !== own) return;
  complain(...problems);
  dataset.triangles = String(viewer.content.triangles);
  dataset.state = state;
}

/** Abandons the load that is under way, if any. */
export function cancelOpening(): void {
  loading?.abort();
}

/** Shows a scene in place of the present one. */
export function open(viewer: Viewer, source: Source, settings?: Partial<Settings>): Promise<void> {
  return track(viewer, async (signal, warnings) => {
    const content = await source(signal, warnings);
    if (!signal.aborted) viewer.show(content, settings);
  });
}

/** Opens what was picked or dropped: models, a camera path, or both. */
export function openFiles(viewer: Viewer, chosen: ModelFile[] | Promise<ModelFile[]>): Promise<void> {
  return track(viewer, async (signal, warnings) => {
    const files = await chosen;
    const paths = files.filter(({ path }) => isPathFile(path));
    if (paths.length && paths.length === files.length) {
      viewer.setPath(await firstPath(paths, signal, warnings));
      return viewer.change({ manipulator: 'AnimationPath' });
    }
    const path = await pathBeside(paths, signal, warnings);
    const content = await fromFiles(files.filter((file) => !paths.includes(file)))(signal, warnings);
    viewer.show(content, {}, path);
  });
}

/** Shows what the command was given. The address may name a built-in scene instead, and hold settings and a view. */
export function openLaunch(viewer: Viewer): Promise<void> {
  return track(viewer, async (signal, warnings) => {
    const { files, up, osg, paths } = await readLaunch(signal);
    const ownPath = await pathBeside(paths, signal, warnings);
    const scene = addressedScene();
    const present = viewer.content as Content | undefined;
    const named =
      present?.name === scene ? () => present : Object.entries(builtIn).find(([name]) => name === scene)?.[1];
    const content = await (named ?? (files.length ? fromFiles(files) : builtIn['The town']))(signal, warnings);
    if (signal.aborted) return;

    const addressed = !scene || scene === content.name;
    const launched = { ...(up && files.length && !named && { up }), ...(osg && { input: 'osg' }) };
    viewer.settings = defaultSettings;
    viewer.show(content, { ...launched, ...(addressed && addressedSettings()) }, ownPath);
    if (addressed) restoreAddressedView(viewer, warnings);
  });
}
