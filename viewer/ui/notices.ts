import { Problem } from '../files/index.js';
import { byId, create, onPress } from './dom.js';

let statusTimer: number | undefined;

/** Says briefly that something has happened. */
export function announce(text: string): void {
  const status = byId('status');
  status.textContent = text;
  clearTimeout(statusTimer);
  statusTimer = window.setTimeout(() => status.replaceChildren(), 3500);
}

/** Shows what share of a load is done. Without one, it shows only that work is under way. */
export function showProgress(fraction?: number): void {
  const bar = byId<HTMLProgressElement>('progress');
  if (fraction === undefined) bar.removeAttribute('value');
  else bar.value = fraction;
}

/** Strings and `Problem`s are written for the user, and a `Problem` has a line for each file. Any other error goes to the console. */
function paragraphsFor(problem: unknown): string[] {
  if (typeof problem === 'string') return [problem];
  if (problem instanceof Problem) return problem.message.split('\n');
  console.error(problem);
  return ["The browser's console has the details of this fault."];
}

/** Shows what went wrong until it is dismissed or replaced. With no problems, it clears the message. */
export function complain(...problems: unknown[]): void {
  const lines = problems.flatMap(paragraphsFor);
  byId('problem').hidden = !lines.length;
  byId('alert').replaceChildren(...lines.flatMap((line, index) => [index ? '\n' : '', create('p', line)]));
}

/** Lets the user dismiss a message, and cancel a load. */
export function mountNotices(cancelLoad: () => void): void {
  onPress(byId('dismiss'), () => complain());
  onPress(byId('cancel'), cancelLoad);
}
