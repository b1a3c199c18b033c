// Prints what each kind of program pays for plumbcam, and fails past the budgets. It measures dist/, so build first.
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';

const programs = [
  {
    name: 'The quick start',
    code: "export { OrbitManipulator } from 'plumbcam'; export { createView } from 'plumbcam/three';",
    budget: 12_000,
  },
  { name: 'All of plumbcam', code: "export * from 'plumbcam';", budget: 30_000 },
  { name: 'OrbitControls', code: "export { OrbitControls } from 'three/addons/controls/OrbitControls.js';" },
  { name: 'camera-controls', code: "export { default } from 'camera-controls';" },
];

/** Bytes after minifying and gzipping, without three.js. */
async function sizeOf(code: string): Promise<number> {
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
  return gzipSync(output[0].code, { level: 9 }).length;
}

for (const { name, code, budget } of programs) {
  const size = await sizeOf(code);
  const over = budget !== undefined && size > budget;
  console.log(
    `${name.padEnd(18)}${(size / 1000).toFixed(2).padStart(6)} kB${budget ? `  ${over ? 'OVER' : 'within'} ${budget / 1000} kB` : ''}`,
  );
  if (over) process.exitCode = 1;
}
