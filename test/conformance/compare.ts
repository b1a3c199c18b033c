const LENGTHS = [
  'center',
  'distance',
  'fusionDistance',
  'velocity',
  'forwardSpeed',
  'sideSpeed',
  'eye',
  'position',
  'radius',
];
const FOR_INFORMATION = ['handled', 'continuous', 'warp'];

/** The largest gap between components. One that is missing or not a number is infinitely far. */
function gap(want, got) {
  const gaps = [want].flat().map((value, index) => Math.abs((value ?? NaN) - [got].flat()[index]));
  return gaps.some(Number.isNaN) ? Infinity : Math.max(...gaps);
}

/** Yields each field's error: lengths in scene radii, everything else as it is. */
export function* errors(want, got, radius: number) {
  for (const [field, expected] of Object.entries(want)) {
    const actual = got?.[field];
    const error = (kind: 'position' | 'angle', size: number) => ({ field, kind, size });
    if (FOR_INFORMATION.includes(field)) continue;
    if (actual === undefined) yield error('angle', Infinity);
    else if (field === 'matrix') {
      yield error('angle', gap(expected.slice(0, 12), actual));
      yield error('position', gap(expected.slice(12, 15), actual.slice(12)) / radius);
    } else if (field === 'keyframes') {
      if (expected.length !== actual.length) yield error('angle', Infinity);
      for (const [index, key] of expected.entries()) yield* errors(key, actual[index], radius);
    } else if (field === 'rotation') {
      const negated = actual.map((value) => -value);
      yield error('angle', Math.min(gap(expected, actual), gap(expected, negated)));
    } else if (field === 'heading') yield error('angle', gap(0, 2 * Math.sin((expected - actual) / 2)));
    else if (LENGTHS.includes(field)) yield error('position', gap(expected, actual) / radius);
    else if (typeof expected === 'boolean' || typeof expected === 'string')
      yield error('angle', expected === actual ? 0 : Infinity);
    else yield error('angle', gap(expected, actual));
  }
}
