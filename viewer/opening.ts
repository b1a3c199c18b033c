// Which scene is shown, and in what state.
import { readAddress } from './address.js';
import { claimAddress, noteCommand, writeAddress } from './addressBar.js';
import { isPathFile, isViewpointFile, type Launch, loadModel, loadPath, loadViewpoint } from './files/index.js';
import { type ModelFile, nameOfModels, Problem, readLaunch, serverGone } from './files/index.js';
import { type Load, runLoad } from './loading.js';
import { findStoredPath, type NamedPath } from './pathStore.js';
import { isRecording, keepPath, stopRecording } from './recording.js';
import { type Content, contentOf } from './scenes/content.js';
import { createTown } from './scenes/town/index.js';
import { preferencesOf, type State } from './state.js';
import { announce, showProgress } from './ui/notices.js';
import type { Viewer } from './Viewer.js';
import { showViewpoint } from './viewpoints.js';

export type BuiltInName = 'The town' | 'The Earth';

let town: Content | undefined;
let earth: Content | undefined;
/** The user's latest model. While a built-in scene is shown, it waits here as it was left. */
let own: { content: Content; state: Partial<State>; path: NamedPath | null } | undefined;
/** The state in a link whose file is not open. */
let awaited: Partial<State> | undefined;

const isBuiltIn = (name?: string): name is BuiltInName => name === 'The town' || name === 'The Earth';

/** Where some of several files are damaged, an address from version 0.1 names only the others. */
const describes = ({ scene }: Partial<State>, { source, name }: Content): boolean => scene === source || scene === name;

async function builtIn(name: BuiltInName): Promise<Content> {
  if (name === 'The town') return (town ??= createTown());
  const { createEarth } = await import('./scenes/earth/index.js').catch((cause: unknown) => {
    throw new Problem(`Cannot open the Earth: ${serverGone}.`, { cause });
  });
  return (earth ??= createEarth());
}

async function modelIn(files: ModelFile[], { signal, warnings }: Load): Promise<Content> {
  const model = await loadModel(files, { signal, onProgress: showProgress });
  warnings.push(...model.warnings);
  return contentOf(model, nameOfModels(files));
}

/** Reads the first of some camera paths or viewpoints. Beside a model, one that cannot be read is only a warning. */
async function firstOf<Read>(
  [first, ...others]: ModelFile[],
  read: (file: ModelFile, signal: AbortSignal) => Promise<Read>,
  { signal, warnings }: Load,
  isAlone = false,
): Promise<Read | null> {
  for (const { path } of others) warnings.push(`${path} is left out: only one of its kind opens at a time.`);
  try {
    return first ? await read(first, signal) : null;
  } catch (error) {
    if (isAlone) throw error;
    warnings.push(error);
    return null;
  }
}

/** Shows a scene in place of the present one, whose address is left with its last state. */
function enter(viewer: Viewer, content: Content, state: Partial<State>, path: NamedPath | null, load: Load): void {
  if (isRecording()) announce(`The recording has stopped. The browser’s Back button leads to it.`);
  stopRecording(viewer);
  writeAddress(viewer);
  if (own && own.content === viewer.content) own = { content: own.content, state: viewer.state, path: viewer.ownPath };
  const replaced = content.dispose && content !== own?.content;
  viewer.show(content, state, path, load.warnings);
  if (!replaced) return;
  own?.content.dispose!();
  own = { content, state, path };
}

/** Shows a scene as an address describes it. `given` is the camera path that came with the scene, if any. */
function resume(viewer: Viewer, content: Content, state: Partial<State>, given: NamedPath | null, load: Load): void {
  const { path: key = given?.key ?? 'tour' } = state;
  const path = key === 'tour' ? null : (findStoredPath(key) ?? given);
  const isLost = !path && key !== 'tour';
  if (isLost) load.warnings.push('This view came with a camera path that is not here. Open its .path file to play it.');
  const stranded = isLost && state.manipulator === 'AnimationPath';
  enter(viewer, content, stranded ? { ...state, manipulator: 'Orbit' } : state, path, load);
  claimAddress(viewer, 'replaceState');
  awaited = undefined;
}

/** Shows a scene from its start, with the user's preferences. */
function begin(viewer: Viewer, content: Content, path: NamedPath | null, load: Load): void {
  const state: Partial<State> = { ...preferencesOf(viewer.settings), ...(path && { manipulator: 'AnimationPath' }) };
  enter(viewer, content, state, path, load);
  claimAddress(viewer, 'pushState');
}

/** The name of the user's model, if it is waiting while a built-in scene is shown. */
export function waitingModel(viewer: Viewer): string | undefined {
  return own?.content === viewer.content ? undefined : own?.content.name;
}

/** Goes back to the model that is waiting. */
export function openWaitingModel(viewer: Viewer): Promise<void> {
  return runLoad(viewer, (load) => {
    enter(viewer, own!.content, own!.state, own!.path, load);
    claimAddress(viewer, 'pushState');
  });
}

export function openBuiltIn(viewer: Viewer, name: BuiltInName): Promise<void> {
  return runLoad(viewer, async (load) => {
    const content = await builtIn(name);
    if (!load.signal.aborted) begin(viewer, content, null, load);
  });
}

/** Opens what was picked or dropped: models, a camera path, a viewpoint, or some of each. */
export function openFiles(viewer: Viewer, chosen: ModelFile[] | Promise<ModelFile[]>): Promise<void> {
  return runLoad(viewer, async (load) => {
    const files = await chosen;
    const paths = files.filter(({ path }) => isPathFile(path));
    const viewpoints = files.filter(({ path }) => isViewpointFile(path));
    const others = files.filter((file) => !paths.includes(file) && !viewpoints.includes(file));
    const read = await firstOf(paths, loadPath, load, paths.length === files.length);
    const viewpoint = await firstOf(viewpoints, loadViewpoint, load, viewpoints.length === files.length);
    const content = others.length || !files.length ? await modelIn(others, load) : undefined;
    load.signal.throwIfAborted();

    const path = read && keepPath(read, load.warnings);
    if (content && awaited && describes(awaited, content)) {
      resume(viewer, content, { ...awaited, ...(path && { path: path.key }) }, path, load);
    } else if (content) {
      begin(viewer, content, path, load);
    } else if (path) {
      stopRecording(viewer);
      viewer.setPath(path);
      viewer.change({ manipulator: 'AnimationPath' });
    }
    if (viewpoint) showViewpoint(viewer, viewpoint, !content, load.warnings);
  });
}

/** What tells one run of the command from another, or '' if it was given nothing. */
function summaryOf({ files, paths, viewpoints, up, osg }: Launch): string {
  const names = [...paths, ...viewpoints].map(({ path }) => path);
  return [nameOfModels(files), ...names, up, osg].filter(Boolean).join();
}

/** The scene of a name, if it can be shown without the command's files. */
function sceneAtHand(state: Partial<State>): Content | Promise<Content> | undefined {
  if (isBuiltIn(state.scene)) return builtIn(state.scene);
  return own && describes(state, own.content) ? own.content : undefined;
}

/** Shows what the address describes, or else what the command was given. */
export function openAddress(viewer: Viewer): Promise<void> {
  const addressed = readAddress(location.hash);
  return runLoad(viewer, async (load) => {
    const launch = await readLaunch(load.signal);
    const { files, up, osg } = launch;
    // Whoever has started the command anew wants to see what they gave it, and not what this tab last showed.
    const isRestart = noteCommand(summaryOf(launch)) && !!summaryOf(launch);
    const link = isRestart ? {} : addressed;
    const atHand = sceneAtHand(link);
    awaited = link.scene && !atHand ? link : undefined;
    const needsFile = `This view is of ${link.scene}, which is not open. Pick or drop it to see the view.`;
    if (awaited && viewer.content && awaited.scene !== nameOfModels(files)) {
      load.warnings.push(needsFile);
      return;
    }

    const read = await firstOf(launch.paths, loadPath, load);
    const viewpoint = await firstOf(launch.viewpoints, loadViewpoint, load);
    const content = await (atHand ?? (files.length ? modelIn(files, load) : builtIn('The town')));
    if (load.signal.aborted) return;
    const path = read && { key: 'command', path: read };
    const given: Partial<State> = {
      ...(up && content.dispose && { up }),
      ...(osg && { input: 'osg' }),
      ...(path && { manipulator: 'AnimationPath' }),
    };
    const isOfLink = !link.scene || describes(link, content);
    if (isOfLink && !isRestart) resume(viewer, content, { ...given, ...link }, path, load);
    else enter(viewer, content, given, path, load);
    if (isRestart) claimAddress(viewer, 'pushState');
    if (!isOfLink) load.warnings.push(needsFile);
    if (viewpoint && !(isOfLink && link.view)) showViewpoint(viewer, viewpoint, false, load.warnings);
  });
}
