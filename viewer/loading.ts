import { createTown } from './scenes/town/index.js';
import { announce, complain, showProgress } from './ui/notices.js';
import type { Viewer } from './Viewer.js';

/** A load that is under way. */
export interface Load {
  readonly signal: AbortSignal;
  /** What to tell the user when it has ended, as `complain` takes it. */
  readonly warnings: unknown[];
}

let latest: AbortController | undefined;

/** Runs a load, and keeps the page's state. A later load abandons it. If it fails or is cancelled, the present scene stays. */
export async function runLoad(viewer: Viewer, work: (load: Load) => void | Promise<void>): Promise<void> {
  latest?.abort();
  const own = new AbortController();
  latest = own;
  const { dataset } = document.body;
  let problems: unknown[] = [];
  let state = 'ready';
  dataset.state = 'loading';
  showProgress();
  complain();
  try {
    await work({ signal: own.signal, warnings: problems });
  } catch (error) {
    problems.unshift(error);
    state = 'error';
  }
  if (latest !== own) return;
  if (own.signal.aborted) {
    [problems, state] = [[], 'ready'];
    announce('Opening was cancelled.');
  }
  // The town only stands in, and leaves the address alone, so that a reload tries the file again.
  if (!viewer.content) viewer.show(createTown(), {}, null, problems);
  viewer.notify();
  // The state is told only once the picture is there.
  await new Promise(requestAnimationFrame);
  if (latest !== own) return;
  complain(...problems);
  dataset.triangles = String(viewer.content.triangles);
  dataset.state = state;
}

/** Abandons the load that is under way, if any. */
export function cancelLoad(): void {
  latest?.abort();
}
