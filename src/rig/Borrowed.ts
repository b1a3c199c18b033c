/** A number on an engine's camera that a View may take over for a while, and that the app may change meanwhile. */
export class Borrowed {
  /** The app's value. */
  own: number = NaN;
  /** What the camera held after the View last wrote to it. */
  left: number = NaN;

  /** Looks at the value on the camera, and says whether the app has changed it. */
  read(present: number): boolean {
    if (present === this.left) return false;
    this.own = this.left = present;
    return true;
  }
}
