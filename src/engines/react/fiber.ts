import { useThree } from '@react-three/fiber';
import { useLayoutEffect } from 'react';
import type { EventDispatcher } from 'three';

/** Below 0, so that the camera is in place for the app's own `useFrame`, and Fiber still renders by itself. */
export const PRIORITY = -1;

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
