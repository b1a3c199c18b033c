import { byId, onPress } from './dom.js';

let statusTimer: number | undefined;

/** Says briefly that something has happened. */
export function announce(text: string): void {
  const status = byId('status');
  status.textContent = text;
  clearTimeout(statusTimer);
  statusTimer = window.setTimeout(() => status.replaceChildren(), 3500);
}

/** Shows what went wrong until it is dismissed or replaced. With no problems, it clears the message. */
export function complain(...problems: unknown[]): void {
  const lines = problems.map((problem) => (problem instanceof Error ? problem.message : String(problem)));
  byId('problem').hidden = !lines.length;
  byId('alert').textContent = lines.join('\n');
}

/** Lets the user dismiss a message. */
export function mountNotices(): void {
  onPress(byId('dismiss'), () => complain());
}
