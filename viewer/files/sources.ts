import type { Launch, ModelFile } from './launch.js';
import { Problem, serverGone } from './problem.js';

/** What the command was given. A page that some other server hosts was given nothing. */
export async function readLaunch(signal?: AbortSignal): Promise<Launch> {
  const response = await fetch('launch.json', { signal }).catch((cause: unknown) => {
    throw new Problem(`Cannot open the files: ${serverGone}.`, { cause });
  });
  const fromCommand = response.ok && response.headers.get('Content-Type')?.includes('json');
  if (!fromCommand) return { files: [], paths: [], viewpoints: [], osg: false };
  const launch = (await response.json()) as Launch;
  // A worker would resolve a relative URL against its own script.
  for (const file of [...launch.files, ...launch.paths, ...launch.viewpoints])
    file.content = new URL(file.content as string, response.url).href;
  return launch;
}

/** The files chosen in an `<input type="file">`, with or without `webkitdirectory`. */
export function filesFromPicker(files: Iterable<File>): ModelFile[] {
  return Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, size: file.size, content: file }));
}

/** The dropped files, and those in dropped folders. Call it in the `drop` listener: the browser empties `transfer` afterwards. */
export async function filesFromDrop(transfer: DataTransfer): Promise<ModelFile[]> {
  const dropped = Array.from(transfer.items, async (item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return filesUnder(entry);
    const file = item.getAsFile();
    return file ? filesFromPicker([file]) : [];
  });
  const files = await Promise.all(dropped).catch((cause: unknown) => {
    throw new Problem('The browser could not read all that was dropped. Open it from the menu instead.', { cause });
  });
  return files.flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<ModelFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), size: file.size, content: file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: ModelFile[] = [];
  for (;;) {
    // A folder's entries come in batches, ending with an empty one.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    // Hidden entries include the "._model.obj" twins that macOS leaves in archives.
    const visible = batch.filter(({ name }) => !name.startsWith('.'));
    files.push(...(await Promise.all(visible.map(filesUnder))).flat());
  }
}
