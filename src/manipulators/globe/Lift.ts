/** In seconds: how long the eye takes to rise out of ground that has appeared. */
const DURATION = 0.3;

/** How deep under its clearance the eye may still be, while it rises out of ground that has appeared round it. */
export class Lift {
  depth = 0;
  /** Each arrival starts a rise of its own, so the eye's speed never jumps, however they overlap. */
  #rises: { readonly height: number; elapsed: number }[] = [];

  /** Whether the eye is rising, or has only the last step of that to take. */
  get active(): boolean {
    return this.#rises.length > 0;
  }

  add(height: number): void {
    this.#rises.push({ height, elapsed: 0 });
    this.depth += height;
  }

  advance(dt: number): void {
    const rises = this.#rises;
    this.depth = 0;
    for (let i = 0; i < rises.length; i++) {
      const rise = rises[i]!;
      rise.elapsed += dt;
      const left = Math.max(0, 1 - rise.elapsed / DURATION);
      this.depth += rise.height * left * left * (3 - 2 * left);
    }
  }

  clear(): void {
    this.#rises.length = 0;
    this.depth = 0;
  }
}
