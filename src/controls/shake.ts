import { rotateX, rotateY, rotateZ } from '../math/algebra.js';
import { check, checkNonNegative, checkPositive } from '../model/checks.js';
import type { Pose } from '../model/types.js';
import { View } from '../view/View.js';

/** How a camera shakes. */
export interface ShakeOptions {
  /** The largest turn about each axis, in radians: 0.02 by default. */
  strength?: number;
  /** The seconds in which it dies away: 0.5 by default. At Infinity it goes on, as a hand-held camera does. */
  duration?: number;
  /** Roughly how many times a second it swings to and fro: 12 by default. */
  frequency?: number;
}

/** Three sines whose periods have no common multiple look like noise, and give the same value at any frame rate. */
function wobble(phase: number): number {
  return (Math.sin(phase) + Math.sin(0.618 * phase) + Math.sin(1.414 * phase)) / 3;
}

/**
 * Shakes what the camera shows. The pose is left alone, so it never drifts, and a user who prefers reduced motion sees
 * none of it. Shakes add up. Returns the function that ends this one early.
 */
export function shake(view: View, { strength = 0.02, duration = 0.5, frequency = 12 }: ShakeOptions = {}): () => void {
  check(view instanceof View, 'view', 'a View');
  checkNonNegative(strength, 'strength');
  if (duration !== Infinity) checkPositive(duration, 'duration');
  checkPositive(frequency, 'frequency');
  let elapsed = 0;

  function effect({ rotation }: Pose): void {
    if (view.reducedMotion || elapsed >= duration) return;
    const size = strength * (1 - elapsed / duration) ** 2;
    const phase = 2 * Math.PI * frequency * elapsed;
    rotateX(rotation, rotation, size * wobble(phase));
    rotateY(rotation, rotation, size * wobble(-0.87 * phase));
    rotateZ(rotation, rotation, size * wobble(0.73 * phase));
  }

  const stopListening = view.on('follow', (_, dt) => {
    elapsed += dt;
    if (elapsed >= duration || (view.reducedMotion && duration < Infinity)) remove();
    else if (!view.reducedMotion) view.requestFrame();
  });
  function remove(): void {
    stopListening();
    if (view.effects.includes(effect)) view.effects.splice(view.effects.indexOf(effect), 1);
  }

  view.effects.push(effect);
  view.requestFrame();
  return () => {
    remove();
    view.requestFrame();
  };
}
