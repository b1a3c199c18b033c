// Prints what each kind of program pays for plumbcam, minified and gzipped, without three.js. It measures dist/,
// and counts the first load: the program's own chunk and those that it imports statically.
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';

/** In bytes. A ceiling lies just above today's size, so that a program cannot grow unnoticed. */
const programs = [
  {
    name: 'The quick start',
    code: "export { OrbitManipulator } from 'plumbcam'; export { createView } from 'plumbcam/three';",
    ceiling: 38_600,
  },
  { name: 'All of plumbcam', code: "export * from 'plumbcam';", ceiling: 67_000 },
  {
    name: "plumbcam's OrbitControls",
    code: "export { OrbitControls } from 'plumbcam/three/controls';",
    ceiling: 47_200,
  },
  { name: "three.js's OrbitControls", code: "export { OrbitControls } from 'three/addons/controls/OrbitControls.js';" },
  { name: 'camera-controls', code: "export { default } from 'camera-controls';" },
];

async function bundle(code: string): Promise<{ first: Rolldown.OutputChunk[]; later: Rolldown.OutputChunk[] }> {
  const entry = `${import.meta.dirname}/program.js`;
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    plugins: [
      { name: 'program', resolveId: (id) => (id === entry ? id : null), load: (id) => (id === entry ? code : null) },
    ],
    build: {
      write: false,
      target: 'es2022',
      rolldownOptions: { input: entry, external: ['three'], preserveEntrySignatures: 'strict' },
    },
  })) as Rolldown.RolldownOutput;
  const chunks = output.filter((file) => file.type === 'chunk');
  const first = new Set([output[0]]);
  for (const { imports } of first) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) first.add(chunk);
  }
  return { first: [...first], later: chunks.filter((chunk) => !first.has(chunk)) };
}

const gzipped = (chunks: Rolldown.OutputChunk[]) =>
  chunks.reduce((sum, { code }) => sum + gzipSync(code, { level: 9 }).length, 0);

/** Each folder's share of the code, leaving out comments and white space. */
function sharesOf(chunks: Rolldown.OutputChunk[]): string {
  const sizes = new Map<string, number>();
  for (const [id, { code }] of chunks.flatMap(({ modules }) => Object.entries(modules))) {
    const folder = /dist\/(\w+)\//.exec(id)?.[1];
    if (folder && code)
      sizes.set(folder, (sizes.get(folder) ?? 0) + code.replace(/\/\*[^]*?\*\/|\/\/.*|\s/g, '').length);
  }
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  return [...sizes].map(([folder, size]) => `${folder} ${((100 * size) / total).toFixed(0)}%`).join(', ');
}

const kB = (bytes: number) => `${(bytes / 1000).toFixed(1)} kB`;

for (const { name, code, ceiling } of programs) {
  const { first, later } = await bundle(code);
  const size = gzipped(first);
  console.log(`${name}: ${kB(size)}${later.length ? `, and ${kB(gzipped(later))} when a scene is large` : ''}`);
  if (!ceiling) continue;
  console.log(`  ${size <= ceiling ? 'Under' : 'OVER'} its ceiling of ${kB(ceiling)}: ${sharesOf(first)}`);
  if (size > ceiling) process.exitCode = 1;
}
