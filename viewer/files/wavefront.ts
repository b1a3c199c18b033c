// The lines of OBJ and MTL that name other files.
import { folderOf } from './names.js';

/** The MTL files that an OBJ's text names. One line may name several, and a name may hold spaces. */
export function materialLibraries(obj: string): string[] {
  const lines = Array.from(obj.matchAll(/^[ \t]*mtllib[ \t]+(.+)/gim), ([, names]) => withoutComment(names!));
  return [...new Set(lines.flatMap((names) => names.split(/(?<=\.mtl"?)\s+/i)).map(unquoted))];
}

/** A texture statement of an MTL file. */
export interface TextureStatement {
  keyword: string;
  /** Each option with its values, such as `['-s', '2', '2']`. */
  options: string[][];
  /** Relative to the OBJ. */
  reference: string;
}

const textureLine = /^(map_\w+|bump|disp|norm)\s+(.+)/i;
const option =
  /^(?:-(?:[ost]|mm|bm|boost|texres)(?:\s+[-+.,\de]+(?=\s)){1,3}|-(?:blend[uv]|cc|clamp|imfchan|type)\s+\S+)\s+/;

/** Reads a line of the MTL file that the OBJ names as `library`; undefined unless the line names a texture. */
export function readTextureStatement(line: string, library: string): TextureStatement | undefined {
  const match = textureLine.exec(withoutComment(line));
  if (!match) return undefined;
  const options: string[][] = [];
  let rest = match[2]!;
  for (let found; (found = option.exec(rest)); rest = rest.slice(found[0].length)) {
    options.push(found[0].trim().split(/\s+/));
  }
  return { keyword: match[1]!, options, reference: folderOf(library) + unquoted(rest) };
}

/** A trimmed line. A `#` inside a word is kept, and so is the one in 3ds Max's names, such as "Material #25". */
export function withoutComment(line: string): string {
  return (line.includes('#') ? line.replace(/(^|\s)#(?!\d).*/, '') : line).trim();
}

function unquoted(name: string): string {
  return name.replace(/^"(.*)"$/, '$1');
}
