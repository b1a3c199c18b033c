// Writes the lists of controls in docs/bindings.md from the code: npx tsx scripts/input-tables.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as plumbcam from 'plumbcam';
import { describeControls, OrbitManipulator, type CameraManipulator, type ControlKind } from 'plumbcam';
import { format, resolveConfig } from 'prettier';

export const page = fileURLToPath(new URL('../docs/bindings.md', import.meta.url));

const TOOLS = ['three', 'blender', 'maya', 'unity', 'solidWorks', 'fusion', 'onshape', 'revit', 'map'] as const;
export const presets = Object.fromEntries(TOOLS.map((tool) => [`${tool}Bindings`, plumbcam[`${tool}Bindings`]]));

const KINDS: ControlKind[] = ['mouse', 'touch', 'keyboard', 'gamepad', '3d-mouse'];

const defaults = new OrbitManipulator();

const inputsOf = (manipulator: CameraManipulator, action: string, kind: ControlKind): string =>
  describeControls(manipulator, [kind])
    .find((row) => row.action === action)
    ?.inputs.join(', ') ?? '';

/** A sentence for each action, such as "Turn: Middle drag.", with only the devices on which it is not the default. */
function differencesOf(manipulator: CameraManipulator): string {
  const sentences = describeControls(manipulator, KINDS).flatMap(({ action }) => {
    const changed = (['mouse', 'touch', 'keyboard'] as const)
      .filter((kind) => inputsOf(manipulator, action, kind) !== inputsOf(defaults, action, kind))
      .map((kind) => inputsOf(manipulator, action, kind))
      .filter(Boolean);
    return changed.length ? `${action}: ${changed.join(', ')}.` : [];
  });
  return sentences.join(' ');
}

/** The page's text, with what lies between its markers written anew. */
export async function withTables(text: string): Promise<string> {
  const sections = [
    "Orbit's defaults are:",
    describeControls(defaults, KINDS)
      .map(({ action, inputs }) => `- **${action}:** ${inputs.join(', ')}`)
      .join('\n'),
    'Each preset is listed by the mouse, touch and keyboard controls that it changes:',
    Object.entries(presets)
      .map(([name, bindings]) => `- **\`${name}\`.** ${differencesOf(new OrbitManipulator({ bindings }))}`)
      .join('\n'),
  ];
  const filled = text.replace(/(?<=<!-- tables.*-->)[^]*(?=<!-- end -->)/, () => `\n\n${sections.join('\n\n')}\n\n`);
  return format(filled, { ...(await resolveConfig(page)), filepath: page });
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(page, await withTables(readFileSync(page, 'utf8')));
