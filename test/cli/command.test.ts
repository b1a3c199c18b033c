import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, truncateSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { findOnPath } from '../../scripts/find-browser.js';
import { folderWith, osg, textStl, utf16, type Files } from '../support/model-files.js';
import { builtCommand, startServing, startViewer } from '../support/viewer.js';

const path = '0 0 0 0 0 0 0 1\n1 1 0 0 0 0 0 1\n';

/** Runs the command to its end. */
function run(args: string[], cwd?: string, env?: NodeJS.ProcessEnv) {
  return spawnSync(process.execPath, [builtCommand(), '--no-open', ...args], {
    cwd,
    env,
    encoding: 'utf8',
    timeout: 60_000,
  });
}

async function launchOf(starting: ReturnType<typeof startViewer>) {
  const { url, close } = await starting;
  onTestFinished(close);
  return (await fetch(`${url}launch.json`)).json();
}

test('--help and --version print and end', () => {
  expect(run(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('Usage: plumbcam') });
  expect(run(['--version'])).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
});

test('with no file, the page is given none', async () => {
  expect(await launchOf(startViewer())).toEqual({ files: [], paths: [], viewpoints: [], osg: false });
});

test('the page is given the options and the files', async () => {
  const cwd = folderWith({ '-a.stl': textStl(), 'b/模型 b.STL': textStl(), 'tour.path': path });
  const args = ['--up', 'Z', '--osg', '-p', 'tour.path', '--', '-a.stl', 'b/模型 b.STL', './-a.stl'];
  expect(await launchOf(startViewer(args, { cwd }))).toMatchObject({
    up: 'z',
    osg: true,
    paths: [{ path: 'tour.path', size: path.length }],
    files: [{ path: '-a.stl', size: textStl().length }, { path: 'b/模型 b.STL' }],
  });
});

test('a path among the files is played, also from UTF-16', async () => {
  const cwd = folderWith({ 'a.stl': textStl(), 'tour.PATH': utf16(path) });
  const expected = { files: [{ path: 'a.stl' }], paths: [{ path: 'tour.PATH' }] };
  expect(await launchOf(startViewer(['tour.PATH', 'a.stl'], { cwd }))).toMatchObject(expected);
});

test('npm start finds files from where it was typed', async () => {
  const cwd = folderWith({ 'a.stl': textStl() });
  const checkout = join(import.meta.dirname, '../..');
  const args = ['--prefix', checkout, 'start', '--', 'a.stl', '--no-open', '--port', '0'];
  const starting = startServing('npm', args, { cwd, shell: process.platform === 'win32' });
  expect(await launchOf(starting)).toMatchObject({ files: [{ path: 'a.stl' }] });
});

test.each([
  [['--up', 'x'], '--up takes y or z, not "x"'],
  [['--port', '65536'], '--port takes a number'],
  [['--port', '80a'], '--port takes a number'],
  [['--port='], '--port takes a number'],
  [['--colour'], '--colour'],
  [['-p'], '-p'],
])('%j is a mistake of usage', (args, message) => {
  expect(run(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

describe('a file that cannot be opened is named', () => {
  test.each<[string[], Files, string]>([
    [['gone.glb'], {}, 'gone.glb: no such file or directory'],
    [['a.stl', 'gone.glb'], { 'a.stl': textStl() }, 'gone.glb: no such file or directory'],
    [['a.glb'], { 'a.glb/b': '' }, 'a.glb: it is a folder'],
    [['a.step'], { 'a.step': 'x' }, 'a.step: this is not a format that the viewer reads'],
    [['a.mtl'], { 'a.mtl': 'x' }, 'a.mtl: an MTL file holds only materials'],
    [['-p', 'a.path'], { 'a.path': `${path}2 0 0 oops 0 0 0 1` }, 'a.path: Line 3'],
    [['a.bcfv'], { 'a.bcfv': '<VisualizationInfo/>' }, 'a.bcfv: '],
    [['-p', 'gone.path'], {}, 'gone.path: no such file or directory'],
    [['\x1b[2J.glb'], {}, '\ufffd[2J.glb: no such file'],
  ])('%j', (args, files, message) => {
    const stderr = expect.stringContaining(`plumbcam: cannot open ${message}`);
    expect(run(args, folderWith(files))).toMatchObject({ status: 1, stdout: '', stderr });
  });

  test('past the size limit', () => {
    const folder = folderWith({ 'a.glb': '' });
    truncateSync(join(folder, 'a.glb'), 3e9);
    const stderr = 'plumbcam: cannot open a.glb: it is 3000 MB, and the limit for this format is 1000 MB.\n';
    expect(run(['a.glb'], folder)).toMatchObject({ status: 1, stderr });
  });
});

test('a port in use is named', async () => {
  const holder = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void holder.close());
  await once(holder, 'listening');
  const { port } = holder.address() as AddressInfo;
  const stderr = expect.stringContaining(`port ${port}: it is in use`);
  expect(run(['--port', String(port)])).toMatchObject({ status: 1, stderr });
});

describe("OpenSceneGraph's formats", () => {
  const installed = findOnPath(['osgconv']);

  test('without osgconv, the message says what to install', () => {
    const folder = folderWith({ 'a.osgb': 'x' });
    const stderr = expect.stringMatching(/a\.osgb: this format needs osgconv.*Install OpenSceneGraph/);
    expect(run(['a.osgb'], folder, { PATH: folder })).toMatchObject({ status: 1, stderr });
  });

  test.skipIf(!installed)('a damaged file is named', () => {
    const stderr = expect.stringContaining('a.osgb: osgconv could not convert it');
    expect(run(['a.osgb'], folderWith({ 'a.osgb': 'x' }))).toMatchObject({ status: 1, stderr });
  });

  test.skipIf(!installed).each(['osgt', 'osgb', 'osgx', 'ive'])(
    '.%s is converted, and nothing is left behind',
    async (extension) => {
      const [cwd, TMPDIR] = [folderWith({ 'a.osg': osg('a.png') }), folderWith({})];
      const name = `-a.${extension}`;
      spawnSync('osgconv', ['a.osg', `./${name}`], { cwd });
      const starting = startViewer(['--', name], { cwd, env: { ...process.env, TMPDIR } });
      const [model] = (await launchOf(starting)).files;
      const { url, close } = await starting;
      expect(model.convertedFrom).toBe(name);
      expect((await (await fetch(url + model.content)).text()).match(/^f /gm)).toHaveLength(2);
      await close();
      expect([readdirSync(cwd).length, readdirSync(TMPDIR)]).toEqual([2, []]);
    },
  );
});
