/** In milliseconds: long enough to even out event timing, short enough that a hand which has stopped throws nothing. */
const WINDOW = 60;
/** A sample is a time, then the x and y that have been summed since the press. */
const STRIDE = 3;

/** The recent course of a drag, from which its speed at release is read. */
export class Stroke {
  /** The length of the whole drag, in half viewports. */
  length = 0;

  #samples = new Float64Array(STRIDE * 128);
  /** Where the next sample goes. */
  #end = 0;

  begin(time: number): void {
    this.#samples.fill(0, 0, STRIDE);
    this.#samples[0] = time;
    this.#end = STRIDE;
    this.length = 0;
  }

  add(time: number, dx: number, dy: number): void {
    if (!this.#end) return this.begin(time);
    if (this.#end === this.#samples.length) this.#makeRoom();
    const samples = this.#samples;
    const next = this.#end;
    const last = next - STRIDE;
    samples[next] = Math.max(time, samples[last]!);
    samples[next + 1] = samples[last + 1]! + dx;
    samples[next + 2] = samples[last + 2]! + dy;
    this.#end += STRIDE;
    this.length += Math.sqrt(dx * dx + dy * dy);
  }

  clear(): void {
    this.#end = 0;
  }

  /**
   * The mean velocity, per second, over the window that ends at `time`. The stroke is interpolated between its
   * samples, so the answer does not depend on how many events carried it.
   */
  velocity(time: number): [number, number] {
    const samples = this.#samples;
    const newest = this.#end - STRIDE;
    const start = Math.max(time, samples[newest]!) - WINDOW;
    if (newest < STRIDE || start >= samples[newest]!) return [0, 0];

    const before = this.#lastBefore(start);
    const after = before + STRIDE;
    const span = samples[after]! - samples[before]!;
    const fraction = span > 0 ? Math.max(0, (start - samples[before]!) / span) : 0;
    const speed = (axis: number): number => {
      const from = samples[before + axis]! + fraction * (samples[after + axis]! - samples[before + axis]!);
      return (1000 * (samples[newest + axis]! - from)) / WINDOW;
    };
    return [speed(1), speed(2)];
  }

  /** Where the last sample at or before a time is, or else the first. */
  #lastBefore(time: number): number {
    let at = this.#end - STRIDE;
    while (at > 0 && this.#samples[at]! > time) at -= STRIDE;
    return at;
  }

  /** Drops the samples that have left the window and, if that frees less than half of the room, doubles it. */
  #makeRoom(): void {
    const samples = this.#samples;
    const first = this.#lastBefore(samples[this.#end - STRIDE]! - WINDOW);
    samples.copyWithin(0, first, this.#end);
    this.#end -= first;
    if (2 * this.#end <= samples.length) return;
    this.#samples = new Float64Array(2 * samples.length);
    this.#samples.set(samples);
  }
}
