// Does long work in short slices, so that it never holds up a frame.

/** In milliseconds: how long the work goes on before it lets the page run. */
const SLICE = 4;
/** In milliseconds. What is replaced sooner than this, as an animated shape is, costs no work. */
const DELAY = 50;

/** Work that may be interrupted at each `yield`. */
export type Steps = Generator<void, void>;

/** What work is done for. Once it is retired, the work is dropped. */
interface Owner {
  readonly retired: boolean;
}

// Owners are held weakly, so a scene that is dropped halfway is freed.
const queue: { owner: WeakRef<Owner>; begin: (owner: never) => Steps; due: number }[] = [];
const begun = new WeakMap<Owner, Steps>();
let working: Promise<void> | undefined;

function workOneSlice(): void {
  const start = performance.now();
  while (queue[0] && queue[0].due <= start && performance.now() < start + SLICE) {
    const owner = queue[0].owner.deref();
    if (owner && !owner.retired) {
      if (!begun.has(owner)) begun.set(owner, queue[0].begin(owner as never));
      if (!begun.get(owner)!.next().done) continue;
      begun.delete(owner);
    }
    queue.shift();
  }
}

async function workThroughQueue(): Promise<void> {
  while (queue.length) {
    await new Promise((resolve) => setTimeout(resolve));
    try {
      workOneSlice();
    } catch {
      // The work only makes answers faster, so one that fails, as for lack of memory, is dropped.
      queue.shift();
    }
  }
  working = undefined;
}

/** Puts work at the end of the queue. */
export function schedule<T extends Owner>(owner: WeakRef<T>, begin: (owner: T) => Steps): void {
  queue.push({ owner, begin, due: performance.now() + DELAY });
  working ??= workThroughQueue();
}

/** Settles when all the work that has been scheduled is done. */
export async function workDone(): Promise<void> {
  await working;
}
