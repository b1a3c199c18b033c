// Writes the binding tables of docs/input.md from the code: npx tsx scripts/input-tables.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as plumbcam from 'plumbcam';
import { describeControls, OrbitManipulator, type CameraManipulator, type ControlKind } from 'plumbcam';
import { format, resolveConfig } from 'prettier';

export const page = fileURLToPath(new URL('../docs/input.md', import.meta.url));

const TOOLS = ['three', 'blender', 'maya', 'unity', 'solidWorks', 'fusion', 'onshape', 'revit', 'map'] as const;
export const presets = Object.fromEntries(TOOLS.map((tool) => [`${tool}Bindings`, plumbcam[`${tool}Bindings`]]));

const HEADINGS: Record<ControlKind, string> = {
  mouse: 'Mouse, pen and trackpad',
  touch: 'Touch',
  keyboard: 'Keyboard',
  gamepad: 'Gamepad',
  '3d-mouse': '3D mouse',
};

function table(manipulator: CameraManipulator, kinds: ControlKind[]): string {
  const cell = (action: string, kind: ControlKind) =>
    describeControls(manipulator, [kind])
      .find((row) => row.action === action)
      ?.inputs.join(', ') ?? '';
  return [
    ['Action', ...kinds.map((kind) => HEADINGS[kind])],
    ['-', ...kinds.map(() => '-')],
    ...describeControls(manipulator, kinds).map(({ action }) => [action, ...kinds.map((kind) => cell(action, kind))]),
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

/** The page's text, with what lies between its markers written anew. */
export async function withTables(text: string): Promise<string> {
  const sections = [
    `### The defaults\n\n${table(new OrbitManipulator(), Object.keys(HEADINGS) as ControlKind[])}`,
    ...Object.entries(presets).map(
      ([name, bindings]) =>
        `### \`${name}\`\n\n${table(new OrbitManipulator({ bindings }), ['mouse', 'touch', 'keyboard'])}`,
    ),
  ];
  const filled = text.replace(/(?<=<!-- tables.*-->)[^]*(?=<!-- end -->)/, () => `\n\n${sections.join('\n\n')}\n\n`);
  return format(filled, { ...(await resolveConfig(page)), filepath: page });
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(page, await withTables(readFileSync(page, 'utf8')));
