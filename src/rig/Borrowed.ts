/** A number on an engine's camera that a View may take over for a while, and that the app may change meanwhile. */
export class Borrowed {
  /** The app's value. */
  own: number = NaN;
  /** What the camera held after the View last wrote to it. */
  left: number = NaN;

  /** Takes the value on the camera as the app's own, unless it is the one that the View put there. */
  read(present: number): void {
    if (present !== this.left) this.own = this.left = present;
  }
}
