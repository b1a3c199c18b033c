import type { Launch, ModelFile } from './launch.js';

/** What the command was given. A page that some other server hosts was given nothing. */
export async function readLaunch(): Promise<Launch> {
  const response = await fetch('launch.json');
  const fromCommand = response.ok && response.headers.get('Content-Type')?.includes('json');
  return fromCommand ? ((await response.json()) as Launch) : { files: [], osg: false };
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
  return (await Promise.all(dropped)).flat();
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
