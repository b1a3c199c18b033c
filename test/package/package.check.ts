// The package as its users get it. The git URL gives the last commit, and the tarball the working tree.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import lock from '../../package-lock.json' with { type: 'json' };
import manifest from '../../package.json' with { type: 'json' };
import { root } from '../../scripts/project.js';
import { useBrowser } from '../support/browser.js';
import { isDeep, scaled } from '../support/depth.js';
import { glb } from '../support/model-files.js';
import { drawnBox, skipEnvironmentMap, startServing } from '../support/viewer.js';

// A user's shell has none of what npm and vitest set.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(NODE_ENV|INIT_CWD|npm_(package_|lifecycle_|config_local_prefix))/.test(name),
  ),
);

function run(cwd: string, program: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  expect(status, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

const work = realpathSync(mkdtempSync(join(tmpdir(), 'plumbcam-package-')));
const tarball = join(work, `${manifest.name}-${manifest.version}.tgz`);
beforeAll(() => {
  run(root, 'npm', 'pack', '--pack-destination', work);
});
afterAll(() => rmSync(work, { recursive: true }));

const projects = new Map<string, string>();

/**
 * A project outside the checkout, with plumbcam from `source`, and `others` in the versions of the lock file.
 * Tests that ask for the same packages share one.
 */
function project(source: string, others: string[]) {
  const key = [source, ...others].join();
  if (!projects.has(key)) {
    const folder = mkdtempSync(join(work, 'project-'));
    writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
    const pinned = others.map((name) => `${name}@${lock.packages[`node_modules/${name}`].version}`);
    run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source, ...pinned);
    projects.set(key, folder);
  }
  return projects.get(key)!;
}

test('the tarball is under 4 MB', () => expect(statSync(tarball).size).toBeLessThan(4e6));

test('publint is clean', () => {
  run(root, 'npx', 'publint', 'run', '--strict', tarball);
});

test('attw is clean', () => {
  run(root, 'npx', 'attw', tarball, '--ignore-rules', 'cjs-resolves-to-esm');
});

test('it installs nothing else, and carries the licences of what it bundles', () => {
  const modules = join(project(tarball, []), 'node_modules');
  expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['plumbcam']);
  const dist = join(modules, 'plumbcam/dist');
  const bundled = {
    vendor: ['@rgrove/parse-xml', 'gl-matrix', 'mathcat', 'navcat', 'three-mesh-bvh'],
    cli: ['open'],
    viewer: ['three', 'three-mesh-bvh', 'gl-matrix', 'Draco', 'Basis', '@xmldom/xmldom', 'saxes', 'earcut'],
  };
  for (const [folder, names] of Object.entries(bundled)) {
    const notices = readFileSync(join(dist, folder, 'THIRD-PARTY-LICENSES.md'), 'utf8');
    for (const name of names) expect(notices, folder).toMatch(new RegExp(`^(##|\\|) ${name} `, 'm'));
  }
  for (const file of readdirSync(join(dist, 'vendor/gl-matrix'))) {
    expect(readFileSync(join(dist, 'vendor/gl-matrix', file), 'utf8'), file).not.toMatch(/^\}\)?\(\);|__exportAll/m);
  }
  // Our three-mesh-bvh serves Babylon.js too, and must not set off the warning of an app's own copy.
  for (const file of readdirSync(join(dist, 'vendor/three-mesh-bvh'))) {
    const code = readFileSync(join(dist, 'vendor/three-mesh-bvh', file), 'utf8');
    expect(code, file).not.toMatch(/^import .* from ["']three|__THREE_MESH_BVH__/m);
  }
});

const three = ['three', '@types/three'];
const uses = [
  { entries: ['.', './osg', './bcf', './testing'], peers: [], lib: ['es2022'] },
  { entries: ['./dom', './widgets'], peers: [] },
  { entries: ['./three', './three/controls', './three/depth', './three/navmesh'], peers: three },
  { entries: ['./react'], peers: [...three, 'react', '@types/react', '@react-three/fiber'] },
  { entries: ['./babylon'], peers: ['@babylonjs/core'] },
];

test('every entry point is tried below', () => {
  expect([...uses.flatMap(({ entries }) => entries), './package.json'].sort()).toEqual(
    Object.keys(manifest.exports).sort(),
  );
});

/** The quick run installs twice: with no peer, and with all of them. The deep run gives each entry point only its own. */
const withPeers = uses.filter(({ peers }) => peers.length);
const everyPeer = [...new Set(withPeers.flatMap(({ peers }) => peers)), 'vite'];
const quickUses = [
  ...uses.filter(({ peers }) => !peers.length),
  { entries: withPeers.flatMap(({ entries }) => entries), peers: everyPeer },
];

test.each(scaled(quickUses, uses))('$entries imports and has types, with only $peers', (use) => {
  const { entries, peers, lib = ['es2022', 'dom'] } = use;
  const folder = project(tarball, peers);
  const names = entries.map((entry) => `plumbcam${entry.slice(1)}`);
  const list = `for (const name of ${JSON.stringify(names)}) console.log(Object.keys(await import(name)).join())`;
  const exported = run(folder, process.execPath, '--input-type=module', '--eval', list).trim().split('\n');
  expect(exported.filter(Boolean)).toHaveLength(names.length);

  // Each value that exists at run time must be declared.
  const main = join(folder, 'main.ts');
  const reexports = names.map((name, i) => `export { ${exported[i].replace(/\w+/g, `$& as $&${i}`)} } from '${name}';`);
  writeFileSync(main, reexports.join('\n'));
  for (const moduleResolution of scaled(['nodenext'], ['nodenext', 'bundler'])) {
    const module = moduleResolution === 'bundler' ? 'esnext' : 'nodenext';
    const settings = { module, moduleResolution, lib, target: 'es2022', strict: true, types: [] };
    const program = ts.createProgram([main], ts.convertCompilerOptionsFromJson(settings, folder).options);
    const ours = program
      .getSourceFiles()
      .filter(({ fileName }) => fileName === main || fileName.includes('/node_modules/plumbcam/'));
    const errors = ours.flatMap((file) => program.getSemanticDiagnostics(file));
    expect(ts.formatDiagnostics(errors, ts.createCompilerHost({})), moduleResolution).toBe('');
  }
});

test.runIf(isDeep)(
  'TypeScript 4.7 with `moduleResolution: node` finds every entry point, and takes three.js types as arguments',
  () => {
    const compiler = mkdtempSync(join(work, 'compiler-'));
    run(compiler, 'npm', 'install', '--prefix', '.', '--prefer-offline', '--no-audit', '--no-fund', 'typescript@4.7.4');
    const oldTs: typeof ts = createRequire(join(compiler, 'package.json'))('typescript');
    const folder = project(tarball, everyPeer);
    const main = join(folder, 'arguments.ts');
    const reexports = uses
      .flatMap(({ entries }) => entries)
      .map((entry, i) => `export * as entry${i} from 'plumbcam${entry.slice(1)}';`);
    writeFileSync(main, readFileSync(join(import.meta.dirname, 'arguments.ts'), 'utf8') + reexports.join('\n'));

    const settings = { module: 'esnext', moduleResolution: 'node', target: 'es2020', strict: true, types: [] };
    const program = oldTs.createProgram([main], oldTs.convertCompilerOptionsFromJson(settings, folder).options);
    const errors = program
      .getSourceFiles()
      .filter(({ fileName }) => fileName === main || fileName.includes('/node_modules/plumbcam/'))
      .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]);
    expect(oldTs.formatDiagnostics(errors, oldTs.createCompilerHost({}))).toBe('');
  },
);

test('it installs beside the latest drei with no flag, and stands in for its types', () => {
  const folder = mkdtempSync(join(work, 'drei-'));
  // Without a manifest, npm would install into whichever folder above has one.
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run(folder, 'npm', 'install', 'three', 'react', 'react-dom', '@react-three/fiber', '@react-three/drei');
  run(folder, 'npm', 'install', tarball);
  run(folder, process.execPath, '--input-type=module', '--eval', "import { OrbitControls } from 'plumbcam/react'");

  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', '@types/react', '@types/three');
  const main = join(folder, 'main.tsx');
  writeFileSync(main, readFileSync(join(import.meta.dirname, 'drop-in.tsx')));
  const settings = { module: 'esnext', moduleResolution: 'bundler', target: 'es2022', jsx: 'react-jsx', strict: true };
  const program = ts.createProgram(
    [main],
    ts.convertCompilerOptionsFromJson({ ...settings, types: [] }, folder).options,
  );
  const errors = program.getSemanticDiagnostics(program.getSourceFile(main));
  expect(ts.formatDiagnostics(errors, ts.createCompilerHost({}))).toBe('');
});

/** What the quick start takes for granted. */
const stage = `import * as THREE from 'three';
const renderer = new THREE.WebGLRenderer();
renderer.setSize(400, 300);
document.body.append(renderer.domElement);
const model = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshNormalMaterial());
model.position.set(30, 20, 10);
const camera = new THREE.PerspectiveCamera(50, 4 / 3);
Object.assign(window, { renderer, model, camera, scene: new THREE.Scene().add(model) });`;

function blockIn(page: string, word: string) {
  const blocks = readFileSync(join(root, page), 'utf8').matchAll(/^```\w+\n(.*?)^```/gms);
  return [...blocks].find(([, code]) => code.includes(word))![1];
}
const quickStart = blockIn('README.md', 'createView');

const openPage = useBrowser();
const sources = [['the tarball', tarball]];
// npm builds a package from git, after it has installed every tool that the build needs.
if (isDeep) sources.push(['a git URL', `git+${pathToFileURL(root).href.replace(/\/$/, '')}`]);

test.each(sources)('from %s, the quick start builds with Vite and the command shows a model', async (_, source) => {
  const folder = project(source, scaled(everyPeer, ['three', 'vite']));
  const files = {
    'index.html': '<!doctype html><script type="module" src="./main.ts"></script>',
    'stage.js': stage,
    'main.ts': `import './stage.js';\n${quickStart}`,
    'model.glb': glb(),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  run(folder, 'npx', '--no', 'vite', 'build');

  const site = await preview({ configFile: false, root: folder, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => site.close());
  const page = await openPage(site.resolvedUrls!.local[0], { prepare: isDeep ? undefined : skipEnvironmentMap });
  const drawnWidth = async () => {
    const { left, right } = await drawnBox(page);
    return right - left;
  };
  await expect.poll(drawnWidth, { timeout: 60_000 }).toBeGreaterThan(0.2);

  // With --no, npx runs the installed command or fails, and never fetches one.
  const args = ['--no', '--', 'plumbcam', 'model.glb', '--no-open', '--port', '0'];
  const command = await startServing('npx', args, { cwd: folder, env });
  onTestFinished(command.close);
  await page.goto(command.url);
  await page.waitForSelector('body[data-state=ready][data-triangles="2"]', { state: 'attached' });
  await expect.poll(drawnWidth, { timeout: 60_000 }).toBeGreaterThan(0.2);
});

test("with the manual's import map, the quick start takes two requests, and all entry points share one core", async () => {
  const folder = project(tarball, everyPeer);
  const scripts = [stage, quickStart + 'window.view = view;'].map((code) => `<script type="module">${code}</script>`);
  writeFileSync(
    join(folder, 'map.html'),
    `<!doctype html>${blockIn('docs/engines.md', 'importmap')}${scripts.join('')}`,
  );
  const config = { configFile: false, root: work, build: { outDir: folder } } as const;
  const site = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => site.close());
  const requests: string[] = [];
  const page = await openPage(`${site.resolvedUrls!.local[0]}map.html`, {
    prepare: async (page) =>
      page.on('request', (request) => requests.push(...request.url().split('/plumbcam/').slice(1))),
  });
  await expect.poll(async () => (await drawnBox(page)).right, { timeout: 60_000 }).toBeGreaterThan(0.5);
  expect(requests.sort()).toEqual(['dist/min/index.js', 'dist/min/three.js']);

  // A large mesh fetches the search trees.
  const trees = page.waitForResponse(/min\/chunks\/trees-/);
  await page.evaluate(`import('three').then(({ SphereGeometry }) => {
    model.add(new model.constructor(new SphereGeometry(1, 256, 128), model.material));
  })`);
  const distance = await page.evaluate('view.pose.distance');
  await page.mouse.move(200, 150);
  await page.mouse.wheel(0, -100);
  await page.waitForFunction(`!view.busy && view.pose.distance !== ${distance}`);
  expect(await page.evaluate(`import('${(await trees).url()}').then((chunk) => typeof chunk.buildTree)`)).toBe(
    'function',
  );

  // A View refuses a manipulator that extends a second copy of its class.
  const shared = await page.evaluate(`(async () => {
    const load = (name) => import('/node_modules/plumbcam/dist/min/' + name + '.js');
    const [{ OrbitManipulator, View }, { osgOrbit }] = await Promise.all(['index', 'osg', 'dom', 'widgets', 'bcf', 'testing'].map(load));
    view.setCameraManipulator(new OrbitManipulator(osgOrbit));
    return view instanceof View;
  })()`);
  expect(shared).toBe(true);
  const minified = join(folder, 'node_modules/plumbcam/dist/min');
  const files = readdirSync(minified, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.js'));
  const withView = files.filter((name) => readFileSync(join(minified, name), 'utf8').includes('in no other use'));
  expect(withView).toEqual(['index.js']);
  const entries = uses.flatMap(({ entries }) => entries).map((entry) => `${entry.slice(2) || 'index'}.js`);
  expect(files).toEqual(expect.arrayContaining(entries));
});
