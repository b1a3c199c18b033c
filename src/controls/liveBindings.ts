import type { KeySwitchManipulator } from '../manipulators/KeySwitchManipulator.js';
import type { Binding } from '../model/bindings.js';
import type { StandardManipulator } from '../view/StandardManipulator.js';
import type { CameraManipulator } from '../view/View.js';

type MaybeBound = Partial<Pick<StandardManipulator, 'bindings'> & Pick<KeySwitchManipulator, 'members' | 'active'>>;

/** By a KeySwitch's list of members: the last answer, and the active member's part of it. */
const joined = new WeakMap<object, { inner: readonly Binding[] | null; all: readonly Binding[] }>();

/**
 * The bindings in force, with a KeySwitch's own keys first, or null if the manipulator handles events by itself.
 * It is the same array for as long as nothing changes.
 */
export function liveBindings(manipulator: CameraManipulator): readonly Binding[] | null {
  // By shape, since importing KeySwitchManipulator would bring its stock members into the bundle.
  const { bindings, members, active } = manipulator as MaybeBound;
  if (!members || !active) return bindings ?? null;
  const inner = liveBindings(active);
  const last = joined.get(members);
  if (last?.inner === inner) return last.all;
  const keys = members.flatMap(({ code }): Binding[] =>
    code ? [{ on: 'press', code, modifiers: { shift: false }, action: 'switchCamera' }] : [],
  );
  const all = [...keys, ...(inner ?? [])];
  joined.set(members, { inner, all });
  return all;
}
