/** In milliseconds: long enough to even out event timing, short enough that a hand which has stopped throws nothing. */
const WINDOW = 60;
const CAPACITY = 128;

/** The recent course of a drag, from which its speed at release is read. */
export class Stroke {
  /** A ring of (time, x, y), with x and y summed since the press. */
  readonly #samples = new Float64Array(3 * CAPACITY);
  #count = 0;

  begin(time: number): void {
    this.#samples.fill(0, 0, 3)[0] = time;
    this.#count = 1;
  }

  add(time: number, { dx, dy }: { dx: number; dy: number }): void {
    if (!this.#count) return this.begin(time);
    const samples = this.#samples;
    const last = 3 * ((this.#count - 1) % CAPACITY);
    const next = 3 * (this.#count++ % CAPACITY);
    samples[next] = Math.max(time, samples[last]!);
    samples[next + 1] = samples[last + 1]! + dx;
    samples[next + 2] = samples[last + 2]! + dy;
  }

  clear(): void {
    this.#count = 0;
  }

  /**
   * The mean velocity, per second, over the window that ends at `time`. The stroke is interpolated between its
   * samples, so the answer does not depend on how many events carried it.
   */
  velocity(time: number): [number, number] {
    const at = (index: number, field: number): number => this.#samples[3 * (index % CAPACITY) + field]!;
    const newest = this.#count - 1;
    if (newest < 1) return [0, 0];
    const oldest = Math.max(0, this.#count - CAPACITY);
    const end = Math.max(time, at(newest, 0));
    // A ring that has overflowed covers less than the window.
    const start = oldest ? Math.max(end - WINDOW, at(oldest, 0)) : end - WINDOW;
    if (start >= at(newest, 0)) return [0, 0];

    let before = newest - 1;
    while (before > oldest && at(before, 0) > start) before--;
    const span = at(before + 1, 0) - at(before, 0);
    const fraction = span > 0 ? Math.max(0, (start - at(before, 0)) / span) : 0;
    const speed = (field: number): number => {
      const from = at(before, field) + fraction * (at(before + 1, field) - at(before, field));
      return (1000 * (at(newest, field) - from)) / (end - start);
    };
    return [speed(1), speed(2)];
  }
}
