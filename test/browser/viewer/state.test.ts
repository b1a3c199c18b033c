// The address, a reload and "Copy as code" each give back the picture that was on show.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as plumbcam from 'plumbcam';
import * as osg from 'plumbcam/osg';
import * as adapter from 'plumbcam/three';
import * as three from 'three';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { kinds } from '../../../viewer/kinds.js';
import { createTown } from '../../../viewer/scenes/town/index.js';
import { settings } from '../../properties/settings.js';
import { isDeep, scaled } from '../../support/depth.js';
import { gap, permissions, swing, unlike, useViewer, type Visit } from './visit.js';

const open = useViewer();

/** One thing that a user does. A control that is hidden or disabled is left alone. */
type Deed =
  | ['click', selector: string]
  | ['set', selector: string, share: number]
  | ['key', key: string]
  | ['drag', right: number, down: number]
  | ['wheel', pixels: number]
  | ['wait', seconds: number];

const share = fc.nat(99).map((hundredths) => hundredths / 100);
const choice = (name: string): Deed => ['click', `#manipulator-menu [value=${name}]`];
const choices = Object.keys(kinds)
  .filter((name) => name !== 'Globe')
  .map(choice);
const manipulators = fc.constantFrom(...choices);
const buttons = 'orthographic section cut-flip animate record play-path fit lock'.split(' ');
const switches = 'turnAboutPointer stayAbove collide autoRotate stereo edges'.split(' ');
const fields = 'input-preset cut cut-axis scrubber cameras movers eye-height'.split(' ');
const deeds = fc.oneof(
  { weight: 1, arbitrary: manipulators },
  { weight: 5, arbitrary: fc.constantFrom(...buttons, ...switches).map((id): Deed => ['click', `#${id}`]) },
  { weight: 4, arbitrary: fc.tuple(fc.constantFrom(...fields), share).map(([id, at]): Deed => ['set', `#${id}`, at]) },
  { weight: 2, arbitrary: fc.constantFrom(...'1456]=w').map((key): Deed => ['key', key]) },
  { weight: 2, arbitrary: fc.tuple(share, share).map(([x, y]): Deed => ['drag', 160 * x - 80, 80 * y - 40]) },
  { weight: 1, arbitrary: fc.constantFrom<Deed>(['wheel', -240], ['wait', 0.4]) },
);

async function perform(visit: Visit, deed: Deed) {
  const { page } = visit;
  if (deed[0] === 'key') return visit.hold(deed[1], 0.1);
  if (deed[0] === 'drag') return visit.drag([180, 130], [180 + deed[1], 130 + deed[2]]);
  if (deed[0] === 'wheel') return page.mouse.wheel(0, deed[1]);
  if (deed[0] === 'wait') return visit.wait(deed[1]);
  await page.evaluate(([verb, selector, share = 0]) => {
    const control = document.querySelector<HTMLInputElement | HTMLSelectElement>(selector)!;
    if (control.disabled || control.closest('[hidden]')) return;
    if (verb === 'click') return control.click();
    if ('options' in control) control.selectedIndex = share * control.querySelectorAll(':not([hidden])').length;
    else control.valueAsNumber = control.type === 'range' ? 100 * share : 1 + share;
    for (const type of ['input', 'change']) control.dispatchEvent(new Event(type));
  }, deed);
}

/** Stops whatever would make the next moment's picture another one. */
async function holdStill(visit: Visit) {
  for (const selector of [
    '#record[aria-pressed=true]',
    '#animate[title^=Pause]',
    '#path-bar:not([hidden]) [title^=Pause]',
  ]) {
    await visit.page.evaluate((selector) => document.querySelector<HTMLElement>(selector)?.click(), selector);
    await visit.wait(0.1);
  }
  // With OpenSceneGraph's feel, Flight and Drive steer by where the pointer is for ever, and have no one picture.
  const isOsg = (await visit.page.inputValue('#input-preset')) === 'osg';
  fc.pre(!isOsg || !/Flight|Drive/.test((await visit.page.textContent('#manipulator'))!));
  await visit.page.evaluate(() => view.push({ type: 'cancel', time: view.time }));
  await visit.rest();
}

async function pictureOf(visit: Visit) {
  // Shadows are cast only when something may have moved, and the frames so far were not painted.
  await visit.page.evaluate(() => {
    probe.paints = true;
    for (let press = 0; press < 2; press++) document.getElementById('animate')!.click();
  });
  return visit.pixels();
}

/** Runs copied code on the town, with a camera of another lens. */
function run(code: string, orthographic: boolean) {
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  const { outputText } = ts.transpileModule(`${code}export { view };`, { compilerOptions });
  const modules = { plumbcam, three, 'plumbcam/osg': osg, 'plumbcam/three': adapter };
  const scope = {
    exports: {} as { view: plumbcam.View },
    require: (name: keyof typeof modules) => modules[name],
    renderer: { domElement: null, setAnimationLoop: (loop: (time: number) => void) => [0, 50].map(loop), render() {} },
    scene: null,
    model: createTown().model,
    camera: orthographic ? new three.OrthographicCamera(-4, 4, 3, -3) : new three.PerspectiveCamera(60, 4 / 3),
  };
  // Turning when idle is left out in the page too, where the user prefers less motion.
  const still = outputText.replace(/^.*autoRotate\)\(view.*$/m, '');
  new Function(...Object.keys(scope), still)(...Object.values(scope));
  return scope.exports.view;
}

/** What a View shows, in a form that two can be compared by. It runs in the page too. */
function sightOf(view: plumbcam.View) {
  const { pose, lens, constraints, cameraManipulator } = view;
  const { bindings, verticalAxisFixed } = cameraManipulator!.active as plumbcam.StandardManipulator;
  const height = (lens.top - lens.bottom) * (lens.orthographic ? pose.distance : 1);
  // The bound shows a section plane, and a line along the ring road's south side shows the bus.
  const hit: plumbcam.Hit = { point: [0, 0, 0], normal: [0, 0, 1] };
  view.sceneData!.pick!(hit, [-60, -52, 1.5], [60, -52, 1.5], -1);
  const scene = [...view.bound!.min, ...view.bound!.max, ...hit.point];
  return {
    pose,
    height,
    scene,
    orthographic: lens.orthographic,
    setup: [bindings, verticalAxisFixed, constraints.length],
  };
}

function expectSameSight(seen: ReturnType<typeof sightOf>, wanted: ReturnType<typeof sightOf>, what: string) {
  expect(gap(seen.pose.eye, wanted.pose.eye), `${what}: the eye`).toBeLessThan(1e-4 * wanted.pose.distance);
  expect(swing(seen.pose, wanted.pose), `${what}: the rotation`).toBeLessThan(1e-4);
  expect(seen.height / wanted.height, `${what}: the size`).toBeCloseTo(1, 4);
  expect(seen.scene, `${what}: the scene`).toEqual(wanted.scene.map((value) => expect.closeTo(value, 3)));
  expect([seen.orthographic, seen.setup], `${what}: the setup`).toEqual([wanted.orthographic, wanted.setup]);
}

const pageSight = ({ page }: Visit) => page.evaluate<ReturnType<typeof sightOf>>(`(${sightOf})(view)`);

/** The quick run takes a quarter of its figure. */
const RUNS = scaled(8, 24);

/** Each of these was once lost. */
const examples: [Deed, Deed[]][] = [
  [
    choice('KeySwitch'),
    [
      ['click', '#turnAboutPointer'],
      ['key', '5'],
      ['click', '#lock'],
      ['drag', 0, 40],
    ],
  ],
  [
    choice('AnimationPath'),
    [
      ['click', '#orthographic'],
      ['key', '='],
      ['set', '#scrubber', 0.3],
    ],
  ],
  [
    choice('NodeTracker'),
    [
      ['wait', 0.6],
      ['click', '#section'],
      ['set', '#cut', 0.1],
    ],
  ],
  [
    choice('CameraViewSwitch'),
    [['key', ']'], ['click', '#record'], ['key', ']'], ['click', '#record'], choice('AnimationPath')],
  ],
];

// OpenSceneGraph's feel has ways of its own to take a pose, and chance seldom picks it.
const withOsg: Deed[] = [
  ['set', '#input-preset', 0.1],
  ['drag', 50, 20],
  ['key', ']'],
  ['wait', 0.4],
];
if (isDeep)
  for (const first of choices.filter(([, selector]) => !/Flight|Drive/.test(`${selector}`)))
    examples.push([first, withOsg]);

test(
  'after any changes, a reload and the copied code both give the same picture and settings',
  async () => {
    const visit = await open({ permissions, pixels: true, reducedMotion: 'reduce' });
    const { seed, numRuns } = settings(RUNS);
    const property = fc.asyncProperty(
      manipulators,
      fc.array(deeds, { minLength: 6, maxLength: 12 }),
      async (first, rest) => {
        await visit.follow('scene=The+town');
        for (const deed of [first, ...rest]) await perform(visit, deed);
        await holdStill(visit);
        const [sight, controls, picture] = [await pageSight(visit), await visit.controls(), await pictureOf(visit)];
        const code = await visit.copied('copy-code');

        expect([await visit.reload(), await visit.messages()]).toEqual(['ready', []]);
        expectSameSight(await pageSight(visit), sight, 'reloaded');
        expect(await visit.controls()).toEqual(controls);
        expect(unlike(await pictureOf(visit), picture)).toBeLessThan(0.001);
        expectSameSight(sightOf(run(code, sight.orthographic)), sight, code);
      },
    );
    await fc.assert(property, { seed, numRuns: numRuns + examples.length, examples, endOnFailure: true });
  },
  20_000 * (examples.length + settings(RUNS).numRuns),
);

test('a setting that was changed, and a glide that was begun, a moment before a reload are kept', async () => {
  const visit = await open();
  await visit.page.getByRole('button', { name: 'Top', exact: true }).dispatchEvent('click');
  const top = await visit.rest();
  await visit.press('Home');
  await visit.rest();
  const reloaded = visit.page.waitForEvent('load');
  await visit.page.evaluate(() => {
    document.getElementById('stayAbove')!.click();
    document.getElementById('stereo')!.click();
    const cube = document.querySelector('.plumbcam-view-cube')!.shadowRoot!;
    cube.querySelector('[aria-label=Top]')!.dispatchEvent(new MouseEvent('click'));
    location.reload();
  });
  await reloaded;
  await visit.loaded();
  expect(await visit.controls()).toMatchObject({ stayAbove: [true, false], stereo: [true, false] });
  expect(gap((await visit.rest()).eye, top.eye)).toBeLessThan(1e-9);
});

test('an animation and a path that were playing play on from where they were', async () => {
  const visit = await open({ hash: '#manipulator=AnimationPath&pathTime=20&animating=true', reducedMotion: 'reduce' });
  await visit.wait(1);
  await visit.reload();
  expect(await visit.page.textContent('#path-time')).toMatch(/^0:2[1-9]/);
  expect(await visit.page.getByRole('button', { name: /^Pause the/ }).count()).toBe(2);
});

test('an address with a damaged view and senseless settings still opens, and says so', async () => {
  const visit = await open({
    hash: '#view=v1pAAAA&manipulator=constructor&eyeHeight=-1&up=w&camera=99&mover=9&clip=9',
  });
  expect(await visit.loaded()).toBe('ready');
  expect(await visit.messages()).toEqual([expect.stringContaining('damaged')]);
  expect(await visit.page.textContent('#manipulator')).toBe('Orbit');
  await visit.choose('CameraViewSwitch');
  await visit.choose('NodeTracker');
});

/** What a release wrote, and what it then showed, at 480 by 360. */
interface Sample {
  address: string;
  scene: string;
  manipulator: string;
  input: string;
  switches: string[];
  orthographic: boolean;
  pose: plumbcam.Pose;
}

// The first set is from version 0.1. The second has the fields that have come since.
test.each([1, 2])('the stored addresses of set %i open whole', async (set) => {
  const file = join(import.meta.dirname, `../../samples/viewer-addresses-${set}.json`);
  const samples: Sample[] = JSON.parse(readFileSync(file, 'utf8'));
  const visit = await open({ reducedMotion: 'reduce' });
  const { page } = visit;
  for (const { address, pose, ...shown } of samples) {
    await visit.follow(address);
    if (shown.scene.endsWith('.obj')) {
      await visit.pick({ [shown.scene]: 'v 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n' });
    }
    const now = await visit.rest();
    expect(await visit.messages(), address).toEqual([]);
    expect(gap(now.eye, pose.eye), address).toBeLessThan(1e-6 * pose.distance);
    expect(swing(now, pose), address).toBeLessThan(1e-6);
    expect(now.distance / pose.distance, address).toBeCloseTo(1, 6);
    expect({
      scene: await page.textContent('h1'),
      manipulator: await page.textContent('#manipulator'),
      input: await page.inputValue('#input-preset'),
      switches: await page.locator('[role=switch]:checked:not(#edges)').evaluateAll((all) => all.map(({ id }) => id)),
      orthographic: await page.evaluate(() => view.lens.orthographic),
    }).toEqual(shown);
    for (const field of address.slice(1).split('&')) {
      if (!field.startsWith('view=')) await expect.poll(() => page.url()).toContain(field);
    }
  }
});
