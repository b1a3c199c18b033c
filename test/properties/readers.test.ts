import fc from 'fast-check';
import {
  AnimationPath,
  encodeView,
  OrbitManipulator,
  parseView,
  readPath,
  readRecording,
  recordInput,
  replay,
  restoreView,
  saveView,
  View,
  writePath,
  type Pose,
} from 'plumbcam';
import { describe, expect, test } from 'vitest';
import { manipulators } from '../support/manipulators.js';
import { assertSound } from './invariants.js';
import { Harness } from './Harness.js';
import { settings } from './settings.js';
import { input, JUNK, within } from './steps.js';

const number = fc.oneof(within(1000), fc.double({ min: -1e12, max: 1e12, noNaN: true }));
const pose: fc.Arbitrary<Pose> = fc.record({
  eye: fc.tuple(number, number, number),
  rotation: fc.tuple(within(1), within(1), within(1), within(1)).filter((q) => Math.hypot(...q) > 0.1),
  distance: within(20).map(Math.exp),
});

/** A text that has been cut short, or has had a piece changed. */
const damaged = (text: fc.Arbitrary<string>) =>
  fc
    .tuple(
      text,
      fc.nat(1e5),
      fc.constantFrom(0, 1, 5, Infinity),
      fc.oneof(fc.constantFrom('', ...',.-e0 \n#"}'), fc.string({ unit: 'binary', maxLength: 3 })),
    )
    .map(([whole, at, count, piece]) => [...whole].toSpliced(at % whole.length, count, piece).join(''));

/** JSON in which one value, at any depth, has been replaced. */
const tampered = (data: fc.Arbitrary<object>) =>
  fc.tuple(data, fc.nat(1e5), fc.constantFrom<unknown>(...JUNK, 0, -1, 2)).map(([whole, pick, junk]) => {
    let count = 0;
    JSON.stringify(whole, (_, value) => (count++, value));
    let left = pick % count;
    return JSON.stringify(whole, (_, value) => (left-- ? value : junk)) ?? '';
  });

/** A reader either gives something that works, or throws an error of its own that says what is wrong. */
function readsOrExplains<T>(
  texts: fc.Arbitrary<string>,
  read: (text: string) => T,
  clear: RegExp,
  use: (data: T) => void,
) {
  const outcomes = new Set<string>();
  const property = fc.property(fc.oneof({ weight: 9, arbitrary: texts }, fc.string(), fc.json()), (text) => {
    let data: T;
    try {
      data = read(text);
    } catch (error) {
      outcomes.add('refused');
      return void expect(String(error)).toMatch(clear);
    }
    outcomes.add('read');
    use(data);
  });
  fc.assert(property, settings(500));
  expect(outcomes.size).toBe(2);
}

function orbiting(): View {
  const view = new View(manipulators[0]!.world);
  view.setCameraManipulator(new OrbitManipulator({ verticalAxisFixed: false }));
  return view;
}

describe('paths', () => {
  const path = fc
    .array(fc.tuple(within(1e4), pose), { minLength: 1 })
    .map((keys) => new AnimationPath(keys.map(([time, { eye, rotation }]) => ({ time, eye, rotation }))));
  const numbersOf = ({ keys }: AnimationPath) => keys.flatMap(({ time, eye, rotation }) => [time, ...eye, ...rotation]);

  test('come back to 15 digits, and are then written the same', () => {
    const property = fc.property(path, (written) => {
      const text = writePath(written);
      const [before, after] = [numbersOf(written), numbersOf(readPath(text))];
      expect(after).toHaveLength(before.length);
      expect(before.filter((value, i) => !(Math.abs(after[i]! - value) <= 6e-15 * Math.abs(value)))).toEqual([]);
      expect(writePath(readPath(text))).toBe(text);
    });
    fc.assert(property, settings(200));
  });

  test('that are damaged play, or name a line', () => {
    readsOrExplains(damaged(path.map(writePath)), readPath, /^SyntaxError: Line \d+: \S/, (read) => {
      const view = orbiting();
      read.sample(view.pose, (read.startTime + read.endTime) / 2);
      assertSound(view);
    });
  });
});

describe('saved views', () => {
  const saved = pose.map((start) => saveView(new View({ pose: start })));

  test('come back with every digit from the short form, and from JSON', () => {
    const property = fc.property(saved, (view) => {
      expect(parseView(encodeView(view))).toEqual(view);
      expect(JSON.stringify(parseView(JSON.stringify(view)))).toBe(JSON.stringify(view));
    });
    fc.assert(property, settings(200));
  });

  test('that are damaged restore, or say why not', () => {
    const texts = fc.oneof(
      damaged(saved.map(encodeView)),
      damaged(saved.map((view) => JSON.stringify(view))),
      tampered(saved),
    );
    readsOrExplains(texts, parseView, /^RangeError: saved view/, (read) => {
      const view = orbiting();
      void restoreView(view, read);
      assertSound(view);
    });
  });
});

describe('recordings', () => {
  const recordingOf = (subject: (typeof manipulators)[number], maxLength: number) =>
    fc.array(input, { maxLength, size: 'max' }).map((steps) => {
      const harness = new Harness(subject);
      const recorder = recordInput(harness.view);
      for (const step of steps) harness.take(step);
      harness.driver.advance(0.05);
      return recorder.stop();
    });

  test.each(manipulators)('of $name come back from JSON, and replay the same poses', (subject) => {
    const property = fc.property(recordingOf(subject, 30), (recording) => {
      const text = JSON.stringify(recording);
      expect(JSON.stringify(readRecording(text))).toBe(text);
      const { view } = new Harness(subject);
      expect(replay(readRecording(text), view).divergedAt).toBeNull();
    });
    fc.assert(property, settings(15));
  });

  test('that are damaged replay, or say why not', () => {
    const recording = recordingOf(manipulators[0]!, 4);
    const texts = fc.oneof(damaged(recording.map((data) => JSON.stringify(data))), tampered(recording));
    readsOrExplains(texts, readRecording, /^RangeError: recording/, (read) => {
      const view = orbiting();
      replay(read, view);
      assertSound(view);
    });
  });
});
