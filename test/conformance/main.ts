import { resolve } from 'node:path';
import { deviationOf, loadTraces, referenceFolder, replay } from './replay.js';

const folder = process.argv[2] ? resolve(process.env.INIT_CWD ?? '', process.argv[2]) : referenceFolder;
const row = (topic: string, ...cells) =>
  console.log(topic.padEnd(24) + cells.map((cell) => String(cell).padStart(16)).join(''));
const failures = [];
let passed = 0;

row('topic', 'passed', 'failed', 'position error', 'angle error');
for (const { topic, tolerance, cases } of loadTraces(folder)) {
  const results = cases
    .filter(({ kind }) => kind === 'conform')
    .map((testCase) => ({ testCase, ...replay(folder, testCase, tolerance) }));
  const good = results.filter(({ failure }) => !failure);
  const largest = (kind: string) => Math.max(0, ...good.map(({ worst }) => worst[kind])).toExponential(1);
  row(topic, good.length, results.length - good.length, largest('position'), largest('angle'));
  passed += good.length;
  failures.push(...results.filter(({ failure }) => failure).map((result) => ({ topic, ...result })));
}

console.log();
for (const { topic, testCase, failure } of failures) {
  const reason = deviationOf(testCase);
  console.log(`${reason ? 'deviation' : 'FAILED'}: ${topic}: ${testCase.name}: ${reason ?? failure}`);
}
console.log(`${passed} passed, ${failures.length} failed`);
if (!passed || failures.some(({ testCase }) => !deviationOf(testCase))) process.exitCode = 1;
