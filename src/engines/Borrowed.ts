/** A number on an engine's camera that a View may take over for a while, and that the app may change meanwhile. */
export class Borrowed {
  #own = NaN;
  #written = NaN;

  /** The app's value, given the one that is on the camera now. */
  own(present: number): number {
    if (present !== this.#written) this.#own = this.#written = present;
    return this.#own;
  }

  /** The value to put on the camera: `wanted` or, without one, the app's. */
  next(present: number, wanted?: number): number {
    const own = this.own(present);
    return (this.#written = wanted ?? own);
  }
}
