// Draws docs/vertical-lock.svg from what fixVerticalAxis really does. Run: npx tsx scripts/draw-vertical-lock.ts
import { writeFileSync } from 'node:fs';
import { fixVerticalAxis, forwardOf, lookAt, revolve, rightOf, upOf, type Quat, type Vec3 } from 'plumbcam';

const UP: Vec3 = [0, 0, 1];
const SCALE = 105;
const PANEL = 300;
const AXES = [
  { name: 'right', of: rightOf, colour: '#d1342f' },
  { name: 'top', of: upOf, colour: '#1a8a3c' },
  { name: 'forward', of: forwardOf, colour: '#2563c9' },
];
const degrees = (angle: number) => (angle * Math.PI) / 180;

/** A camera that faces north, pitched and then rolled. */
function camera(pitch: number, roll: number): Quat {
  const pose = lookAt([0, 0, 0], [0, Math.cos(degrees(pitch)), Math.sin(degrees(pitch))], UP);
  const [x, y, z] = forwardOf([0, 0, 0], pose.rotation).map((value) => value * Math.sin(degrees(roll) / 2));
  revolve(pose, pose.eye, [x, y, z, Math.cos(degrees(roll) / 2)]);
  return pose.rotation;
}

const observer = lookAt([-3.2, -3, 1.7], [0, 0, 0], UP).rotation;
const dot = (a: Vec3, b: Vec3) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const flat = (point: Vec3) =>
  [SCALE * dot(point, rightOf([0, 0, 0], observer)), -SCALE * dot(point, upOf([0, 0, 0], observer))].map((v) =>
    v.toFixed(1),
  );
const line = (to: Vec3, style: string) => `<path d="M0,0 ${flat(to)}" ${style}/>`;
const label = (at: Vec3, text: string, colour: string) => {
  const [x, y] = flat(at.map((value) => 1.35 * value) as Vec3);
  return `<text x="${x}" y="${y}" dy="4" fill="${colour}">${text}</text>`;
};

function panel(index: number, title: string, before: Quat, disallowFlipOver: boolean): string {
  const after = fixVerticalAxis([...before], UP, disallowFlipOver);
  const horizon = Array.from({ length: 48 }, (_, i) =>
    flat([Math.cos(degrees(7.5 * i)), Math.sin(degrees(7.5 * i)), 0]),
  );
  const moved = (of: typeof rightOf) =>
    Math.acos(Math.min(1, dot(of([0, 0, 0], before), of([0, 0, 0], after)))) / degrees(1);
  return [
    `<g transform="translate(${PANEL * (index + 0.5)} 185)">`,
    `<text y="-160" font-weight="600">${title}</text>`,
    `<polygon points="${horizon.join(' ')}" fill="#eef1f5" stroke="#b8c0cc"/>`,
    line(UP, 'stroke="#555"'),
    label([0, 0, 1.05], 'up', '#555'),
    ...AXES.flatMap(({ name, of, colour }) => [
      line(of([0, 0, 0], before), `stroke="${colour}" stroke-width="2" stroke-dasharray="4 4" opacity="0.6"`),
      line(of([0, 0, 0], after), `stroke="${colour}" stroke-width="3"`),
      label(of([0, 0, 0], after), name, colour),
    ]),
    `<text y="150">${AXES.map(({ name, of }) => `${name} ${moved(of).toFixed(0)}°`).join(', ')}</text>`,
    '</g>',
  ].join('\n');
}

export const figure: string = [
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${3 * PANEL} 355" font-family="sans-serif" font-size="14" text-anchor="middle" stroke-linecap="round">`,
  '<rect width="100%" height="100%" fill="#fff"/>',
  panel(0, 'Nearly level: turns about forward', camera(-20, 25), false),
  panel(1, 'Steep: turns about top', camera(-62, 50), false),
  panel(2, 'Upside down, flip-over disallowed', camera(-20, 155), true),
  '</svg>\n',
].join('\n');

if (process.argv[1]?.endsWith('draw-vertical-lock.ts'))
  writeFileSync(new URL('../docs/vertical-lock.svg', import.meta.url), figure);
