import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { extensionOf } from '../viewer/files/formats.js';
import { referredFiles, type LocalFile } from './references.js';

/** Images that OpenSceneGraph's models often use and browsers cannot decode. */
const foreignImages = ['.rgb', '.rgba', '.sgi', '.bw', '.dds', '.tif', '.tiff'];

let scratch: string | undefined;
let outputs = 0;
/** The last conversion of each file, with when that file was saved. */
const conversions = new Map<string, { savedAt: number | undefined; output: Promise<string> }>();

/**
 * An OpenSceneGraph model as OBJ, with its materials and textures, or else with its `problem`. The files made lie in a
 * temporary folder until the command ends, but their paths are beside the original, as that is where the textures are.
 */
export async function convertOsg(file: LocalFile): Promise<LocalFile[]> {
  const { path } = file;
  let obj: string;
  try {
    obj = await converted(path, '.obj');
  } catch (error) {
    return [{ ...file, problem: (error as Error).message }];
  }
  const beside = (location: string) => ({ path: join(dirname(path), basename(location)), location });
  const files: LocalFile[] = [{ ...beside(obj), convertedFrom: basename(path) }];
  const library = beside(obj.replace(/obj$/, 'mtl'));
  if (existsSync(library.location)) files.push(library);

  for (const texture of referredFiles(library)) {
    const foreign = foreignImages.includes(extensionOf(texture.path));
    // One that cannot be converted is served as it is, and the page warns that it cannot decode it.
    const location = foreign ? await converted(texture.path, '.png').catch(() => texture.location) : texture.location;
    files.push({ path: texture.path, location });
  }
  return files;
}

/** Converts `input`, unless that has been done since it was last saved. */
function converted(input: string, extension: string): Promise<string> {
  const savedAt = statSync(input, { throwIfNoEntry: false })?.mtimeMs;
  const last = conversions.get(input);
  if (last && last.savedAt === savedAt) return last.output;
  const output = convert(input, extension);
  conversions.set(input, { savedAt, output });
  return output;
}

/** `input` is absolute, so osgconv cannot take it for an option. */
async function convert(input: string, extension: string): Promise<string> {
  if (!scratch) {
    const folder = (scratch = realpathSync(mkdtempSync(join(tmpdir(), 'plumbcam-'))));
    process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  }
  const output = join(scratch, `osgconv-${outputs++}${extension}`);
  const args = ['-O', 'precision=17', input, output];
  const { stdout, stderr } = await promisify(execFile)('osgconv', args, {
    cwd: dirname(input),
    maxBuffer: Infinity,
  }).catch((cause: NodeJS.ErrnoException & { stdout: string; stderr: string }) => {
    if (cause.code !== 'ENOENT') throw complaint(cause.stderr + cause.stdout);
    const advice = 'Install OpenSceneGraph (on Debian and Ubuntu: apt install openscenegraph)';
    throw new Error(`this format needs osgconv, which is not on the PATH. ${advice}`, { cause });
  });
  // It can report success and write nothing.
  if (!existsSync(output)) throw complaint(stderr + stdout);
  return output;
}

function complaint(output: string): Error {
  const [first] = output.trim().split(/\r?\n/);
  return new Error(`osgconv could not convert it, so it may be empty, truncated or damaged (${first || 'no message'})`);
}
