import { check } from '../model/checks.js';
import { AnimationPath } from './AnimationPath.js';

/** As C's `%.15g`. */
function format(value: number): string {
  if (!value) return Object.is(value, -0) ? '-0' : '0';
  // C rounds an exact half to the even digit, where JavaScript rounds it up. Numbers that were float32 often are one.
  const roundsDown = /[02468]5e/.test(value.toExponential(15)) && /[02468]50{25}e/.test(value.toExponential(40));
  const text = roundsDown ? value.toExponential(15).replace('5e', 'e') : value.toExponential(14);
  const exponent = Number(text.split('e')[1]);
  if (exponent >= -4 && exponent < 15) return String(Number(text));
  return text.replace(/\.?0*e/, 'e').replace(/e([-+])(\d)$/, 'e$10$2');
}

/** Writes `.path` text exactly as OpenSceneGraph does: a key to a line, with 15 significant digits. */
export function writePath(path: AnimationPath): string {
  check(path instanceof AnimationPath, 'path', 'an AnimationPath');
  const lines = Array.from(path, ({ time, eye, rotation }) => [time, ...eye, ...rotation].map(format).join(' '));
  check(lines.length, 'path', 'at least one key long');
  return `${lines.join('\n')}\n`;
}
