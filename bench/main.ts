// Measures plumbcam beside its peers in one run of Chromium. Arguments choose the parts: frames, profile, heap,
// scenes, huge (the scenes at ten times their size), tiles and walking.
import { cpus } from 'node:os';
import { launchChromium } from '../scripts/find-browser.js';
import { serveSite } from '../test/support/site.js';

const wants = (part: string) => process.argv.length < 3 || process.argv.includes(part);
const site = await serveSite(import.meta.dirname);
const browser = await launchChromium([
  '--enable-precise-memory-info',
  '--js-flags=--expose-gc --min-semi-space-size=64 --max-semi-space-size=64',
]);

/** Each measure gets a fresh page, so that the engine has seen only what an app with one control shows it. */
async function measure(name: string, argument?: unknown) {
  const page = await browser.newPage();
  await page.goto(site.url);
  const result = await page.evaluate(([name, argument]) => globalThis.bench[name](argument), [name, argument]);
  await page.close();
  return result;
}

/** The stages of a dragging frame, by the function that begins each. */
const STAGES = {
  run: 'The benchmark itself',
  send: 'Listener, checks and gesture recognition',
  '#run': 'The turn and the lock',
  frame: 'Frame: lens, pose and signals',
  write: "Writing three's camera and its matrices",
  onQuaternionChange: "three's own Euler angles",
};

/** Each stage's share of a sampled profile, not counting the stages that it calls. */
async function profile() {
  const page = await browser.newPage();
  await page.goto(site.url);
  const session = await page.context().newCDPSession(page);
  // Started before the code is optimised, the profiler can still tell inlined functions apart.
  await session.send('Profiler.enable');
  await session.send('Profiler.start');
  await page.evaluate(() => {
    const run = globalThis.bench.runner('Orbit');
    for (let round = 0; round < 500; round++) run(10_000);
  });
  const { nodes } = (await session.send('Profiler.stop')).profile;
  await page.close();

  const samples = Object.fromEntries(Object.values(STAGES).map((stage) => [stage, 0]));
  const visit = ({ callFrame, hitCount, children = [] }, outer?: string) => {
    const stage = STAGES[callFrame.functionName] ?? outer;
    if (stage) samples[stage] += hitCount;
    for (const id of children)
      visit(
        nodes.find((node) => node.id === id),
        stage,
      );
  };
  visit(nodes[0]);
  const total = Object.values(samples).reduce((sum, count) => sum + count);
  print('Where a dragging frame goes', samples, (count) => `${((100 * count) / total).toFixed(0)}%`);
}

/** A first frame cannot be repeated in one page, so each figure is the least of three pages. */
async function scenes(times: number) {
  for (const name of await measure('sceneNames')) {
    const runs = [];
    for (let page = 0; page < 3; page++) runs.push(await measure('scene', [name, times, page === 0]));
    const least = (key: string) => Math.min(...runs.map((run) => run[key]));
    const { raycaster, pick, lonePick, rest, scene, held } = runs[0];
    const figures = {
      'One pick, once warm': pick,
      "The same, outside a View's batch": lonePick,
      'A frame at rest': rest,
      'createView and the first frame': least('opening'),
      'The longest frame after that, until warm': least('coldFrame'),
      'The longest slice of a build': least('slice'),
    };
    const title = `${name}${times > 1 ? ` × ${times}` : ''}, against Raycaster (${raycaster.toFixed(1)} ms)`;
    print(title, figures, (time) => `${(time / raycaster).toPrecision(2)}  (${time.toFixed(3)} ms)`);
    console.log(
      `  ${"Memory held, against the scene's".padEnd(44)}${(held / scene).toFixed(2)}  (${(held / 1e6).toFixed(1)} MB)`,
    );
  }
}

function print<Figure>(title: string, figures: Record<string, Figure>, format: (figure: Figure) => string) {
  console.log(`\n${title}`);
  for (const [name, figure] of Object.entries(figures)) console.log(`  ${name.padEnd(44)}${format(figure)}`);
}

try {
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);
  for (const state of wants('frames') ? ['dragging', 'resting'] : []) {
    const times = await measure(state);
    const format = (time: number) => `${(time / times.OrbitControls).toFixed(2)}  (${time.toFixed(3)} µs)`;
    print(`A frame while ${state}, against OrbitControls`, times, format);
  }
  if (wants('profile')) await profile();
  if (wants('heap')) {
    const bytes = (size: number) => `${size.toFixed(0)} B`;
    print('Heap per dragging frame', await measure('heap'), bytes);
    const each = {};
    for (const name of await measure('manipulatorNames')) each[name] = await measure('heapOf', name);
    print('Heap per dragging frame, for each manipulator', each, bytes);
  }
  if (wants('scenes')) await scenes(1);
  if (wants('huge')) await scenes(10);
  if (wants('tiles')) {
    for (const [gesture, { plumbcam, GlobeControls: peer }] of Object.entries(await measure('tiles'))) {
      const figures = {
        'Time a frame': `${(plumbcam.time / peer.time).toPrecision(2)}  (${plumbcam.time.toFixed(3)} and ${peer.time.toFixed(3)} ms)`,
        'Rays a frame': `${plumbcam.rays.toFixed(2)} and ${peer.rays.toFixed(2)}`,
        'Greatest slip': `${plumbcam.slip.toPrecision(2)} and ${peer.slip.toPrecision(2)} px`,
      };
      print(`A ${gesture} on 3D Tiles, against GlobeControls`, figures, String);
    }
  }
  if (wants('walking')) {
    const { small, large } = await measure('walking');
    print(
      'A Walk frame',
      { '2M against 200k triangles': large / small },
      (ratio) => `${ratio.toFixed(2)}  (${large.toFixed(0)} µs)`,
    );
  }
} finally {
  await browser.close();
  await site.close();
}
