/** The text of a three.js program: the names that it imports, the lines that set it up, and those of each frame. */
export class Program {
  readonly #imports = new Map<string, Set<string>>();
  readonly #setup: string[] = [];
  readonly #frame: string[] = [];

  /** Imports a name, and gives it back. */
  use(name: string, from = 'plumbcam'): string {
    this.#imports.set(from, (this.#imports.get(from) ?? new Set<string>()).add(name));
    return name;
  }

  add(...lines: string[]): void {
    this.#setup.push(...lines);
  }

  /** These lines may use the frame's `time`. */
  addToFrame(...lines: string[]): void {
    this.#frame.push(...lines.map((line) => `  ${line}`));
  }

  toString(): string {
    const imports = [...this.#imports].map(
      ([from, names]) => `import { ${[...names].sort().join(', ')} } from '${from}';`,
    );
    const loop = ['renderer.setAnimationLoop((time) => {', ...this.#frame, '});'];
    return [...imports.sort(), '', ...this.#setup, '', ...loop, ''].join('\n');
  }
}
