import { useThree, type RootState } from '@react-three/fiber';
import { useLayoutEffect } from 'react';
import type { EventDispatcher } from 'three';

/** Below 0, so that the camera is in place for the app's own `useFrame`, and Fiber still renders by itself. */
export const PRIORITY = -1;

/** No display's frames are fewer milliseconds apart than this, and no app's are as many seconds apart twice running. */
const SHORTEST_INTERVAL = 2;

/** The time that an app gives to `advance`. Fiber takes it for seconds, and many apps pass on a frame's milliseconds. */
export class AdvancedClock {
  #time = 0;
  #stamp = 0;
  #wasLong = true;

  /** In milliseconds, or null if Fiber runs its own loop. */
  read({ frameloop, clock }: RootState): number | null {
    if (frameloop !== 'never') return null;
    const interval = clock.elapsedTime - this.#stamp;
    this.#stamp = clock.elapsedTime;
    if (interval > 0) {
      const isLong = interval >= SHORTEST_INTERVAL;
      this.#time += isLong && this.#wasLong ? interval : 1000 * interval;
      this.#wasLong = isLong;
    }
    return this.#time;
  }
}

/** Puts what `find` gives in Fiber's `controls` slot, for as long as `active` is true. */
export function useControlsSlot(find: () => object | null, active: boolean | undefined): void {
  const get = useThree((state) => state.get);
  useLayoutEffect(() => {
    if (!active) return;
    const { controls, set } = get();
    set({ controls: find() as EventDispatcher });
    return () => set({ controls });
  }, [find, get, active]);
}
