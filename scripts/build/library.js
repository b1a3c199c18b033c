import { join, relative } from 'node:path';
import { build } from 'vite';
import { entries } from '../entries.js';
import { root, runNode } from '../project.js';

/** gl-matrix makes some exports with functions that run at import. Marked pure, the unused ones are dropped. */
const pureGlMatrix = {
  name: 'pure-gl-matrix',
  transform: {
    filter: { id: /node_modules[/\\]gl-matrix[/\\]/ },
    handler: (code) => code.replace(/^(export var \w+ = )(function \(\) \{)/gm, '$1/* @__PURE__ */ $2'),
  },
};

/** All that three-mesh-bvh's base class needs of three.js. With it, the trees work on any version, and on Babylon.js. */
const BOX = 'class Box3 { min = { x: 0, y: 0, z: 0 }; max = { x: 0, y: 0, z: 0 }; }';

/** Makes our copy of three-mesh-bvh private: it imports nothing, and does not announce itself to an app's own copy. */
const privateBvh = {
  name: 'private-bvh',
  transform: {
    filter: { id: /three-mesh-bvh[/\\]src[/\\]core[/\\](BVH|cast[/\\](shape|bvh)cast)\.js$/ },
    handler: (code) =>
      code.replace(/^import \{ Box3(, Matrix4)? \} from 'three';/m, BOX).replace(/^if \( typeof window [^]*?^\}/m, ''),
  },
};

/** npm packs no folder named node_modules. */
function outputName({ facadeModuleId: source }) {
  const inlined = /node_modules[/\\](gl-matrix|three-mesh-bvh|navcat|mathcat)[/\\].*[/\\]([\w.]+)\.js$/.exec(source);
  if (inlined) return `vendor/${inlined[1]}/${inlined[2]}.js`;
  if (source.includes('@rgrove')) return 'vendor/parse-xml/index.js';
  return relative(join(root, 'src'), source)
    .replace(/\.tsx?$/, '.js')
    .replaceAll('\\', '/');
}

/** Writes one readable module for each source file, with its types, and the parts of other libraries that they use. */
export async function buildLibrary(outDir) {
  await build({
    configFile: false,
    root,
    logLevel: 'warn',
    plugins: [pureGlMatrix, privateBvh],
    build: {
      outDir,
      emptyOutDir: false,
      target: 'es2022',
      minify: false,
      license: { fileName: 'vendor/THIRD-PARTY-LICENSES.md' },
      lib: { entry: entries.map(({ source }) => source), formats: ['es'] },
      rolldownOptions: {
        external: /^(three|react|@react-three|@babylonjs)(\/|$)/,
        output: { preserveModules: true, entryFileNames: outputName },
      },
    },
  });
  runNode('node_modules/typescript/bin/tsc', ['--project', 'tsconfig.build.json', '--outDir', outDir]);
}
