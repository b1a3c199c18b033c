import { Problem } from '../../problem.js';
import { lineProblem } from '../../text.js';
import { Numbers } from '../numbers.js';
import type { FbxRecord } from './records.js';

/** A comment, a string, a record's name, a brace, or any other value. Commas only separate. */
const tokens = /;.*|"([^"]*)"|([a-z]\w*):|([{}])|([^\s,{}";]+)/gi;

/** The records of a text file, in the shape that a binary one gives them. */
export function readText(lines: string[], onProgress: (share: number) => void): FbxRecord[] {
  const numbers = new Numbers();
  const root: FbxRecord = { name: '', values: [], children: [] };
  const open = [root];
  let record = root;
  for (const [index, line] of lines.entries()) {
    onProgress(index / lines.length);
    for (const [, quoted, name, brace, word] of line.matchAll(tokens)) {
      if (name) {
        record = { name, values: [] };
        open.at(-1)!.children!.push(record);
      } else if (brace === '{') {
        record.children = [];
        open.push(record);
      } else if (brace === '}') {
        if (open.length === 1) throw lineProblem(index, 'this brace closes nothing');
        finishBlock(open.pop()!);
      } else if (quoted !== undefined) record.values.push(quoted.replaceAll('&quot;', '"'));
      else if (word)
        record.values.push(/^[-+.\d]/.test(word) || record.name === 'a' ? numbers.readOptional(index, word) : word);
    }
  }
  if (open.length > 1) throw new Problem('the file is truncated');
  return root.children!;
}

function finishBlock(block: FbxRecord): void {
  const [first, name] = block.values;
  // An array is written as `*3 { a: 1,2,3 }`, and an object's name as "Class::name".
  if (typeof first === 'string' && first.startsWith('*')) {
    block.values = [new Float64Array((block.children![0]?.values ?? []) as number[])];
    delete block.children;
  } else if (typeof name === 'string') block.values[1] = name.replace(/^\w+::/, '');

  // An embedded image is base64, in one string or in several.
  for (const content of block.children?.filter((child) => child.name === 'Content') ?? []) {
    const bytes = (content.values as string[]).map((piece) => atob(piece)).join('');
    content.values = [new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at))];
  }
}
