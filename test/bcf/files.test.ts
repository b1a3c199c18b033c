import { readViewpoint, writeViewpoint } from 'plumbcam/bcf';
import { expect, test } from 'vitest';

const xyz = (name, [x, y, z]) => `<${name}><X>${x}</X><Y>${y}</Y><Z>${z}</Z></${name}>`;
const place = ({ eye = [1.5, -20.25, 3], direction = [0, 2, -0.5], up = [0, 0, 1] } = {}) =>
  xyz('CameraViewPoint', eye) + xyz('CameraDirection', direction) + xyz('CameraUpVector', up);
const perspective = (fov = 72.5, given = {}) =>
  `<PerspectiveCamera>${place(given)}<FieldOfView>${fov}</FieldOfView></PerspectiveCamera>`;
const orthogonal = `<OrthogonalCamera>${place()}<ViewToWorldScale>8</ViewToWorldScale><AspectRatio>2</AspectRatio></OrthogonalCamera>`;
const plane = (direction) =>
  `<ClippingPlane>${xyz('Location', [0, 0, direction[2] * 4])}${xyz('Direction', direction)}</ClippingPlane>`;
const file = (body) => `<?xml version="1.0" encoding="utf-8"?>\n<VisualizationInfo>\n${body}\n</VisualizationInfo>\n`;
const zeros = { eye: [0, 0, 0], direction: [0, 0, 0], up: [0, 0, 0] };

const clean = file(`${perspective()}<ClippingPlanes>${plane([0, 0, 1])}</ClippingPlanes>`);
const camera = { eye: [1.5, -20.25, 3], direction: [0, 2, -0.5], up: [0, 0, 1] };
const expected = {
  ...camera,
  orthographic: false,
  fieldOfView: 72.5,
  aspectRatio: 1,
  clippingPlanes: [{ location: [0, 0, 4], direction: [0, 0, 1] }],
};
const flat = { ...camera, orthographic: true, viewToWorldScale: 8, aspectRatio: 2, clippingPlanes: [] };

test.each(
  Object.entries({
    'as the schema has it': clean,
    'a byte order mark, and a blank line first': `\uFEFF\r\n${clean}`,
    'a default namespace': clean.replace('<VisualizationInfo', '$& xmlns="urn:bcf"'),
    'a namespace prefix': clean.replace(/<(\/?)(?=\w)/g, '<$1b:').replace('<b:VisualizationInfo', '$& xmlns:b="urn:b"'),
    'another letter case': clean.replaceAll('CameraViewPoint', 'CameraViewpoint'),
    'exponents and signs': clean.replace('1.5', '+15E-1').replace('-20.25', '-2.025e+001').replace('-0.5', '-.5'),
    'decimal commas': clean
      .replace('1.5', '1,500')
      .replace('20.25', '20,25')
      .replace('0.5', '0,5')
      .replace('72.5', '72,5'),
    'space, comments and CDATA': clean.replace('1.5', '\n 1.5 <!-- east -->').replace('72.5', '<![CDATA[72.5]]>'),
    'both cameras': clean.replace('<PerspectiveCamera>', `${orthogonal}$&`),
    'an empty aspect': clean.replace('</FieldOfView>', '$&<AspectRatio/>'),
    'a plane of zeros': clean.replace('</ClippingPlanes>', `${plane([0, 0, 0])}$&`),
  }),
)('a viewpoint reads the same with %s', (_, xml) => {
  expect(readViewpoint(xml)).toEqual(expected);
});

test.each(['<PerspectiveCamera/>', perspective(0, zeros)])(
  'a camera that is only a placeholder is passed over',
  (unused) => {
    expect(readViewpoint(file(unused + orthogonal))).toEqual(flat);
  },
);

test.each([
  ['', /is empty/],
  [clean.slice(0, 200), /damaged.*line 3/],
  ['PK\x03\x04\x14', /zip archive/],
  [Buffer.from(`\uFEFF${clean}`, 'utf16le').toString(), /UTF-16/],
  ['<Markup/>', /root element is Markup/],
  ['<a>'.repeat(100_000), /nested too deeply/],
  [file('<Components/>'), /no camera/],
  [clean.replace(/<FieldOfView>.*<\/FieldOfView>/, ''), /PerspectiveCamera has no FieldOfView/],
  [clean.replace('<Y>2</Y>', '<Y/>'), /Y of CameraDirection is "", which is not a number/],
  [clean.replace('1.5', 'NaN'), /X of CameraViewPoint is "NaN"/],
  [clean.replace('1.5', '1,234.5'), /not a number/],
  [clean.replace('1.5', '1,234'), /"1,234", among numbers with decimal points/],
  [clean.replace('1.5', '1e999'), /eye must be 3 finite numbers/],
  [file(perspective(0)), /fieldOfView .* not 0/],
  [file(perspective(180)), /fieldOfView .* not 180/],
  [file(perspective(60, { direction: [0, 0, 0] })), /direction must be a direction/],
  [file(perspective(60, { direction: [0, 0, -3] })), /up .* not parallel/],
  [file(orthogonal.replace('>8<', '>-8<')), /viewToWorldScale/],
  [undefined, /xml must be a string/],
])('damaged file %# is refused with its cause', (xml, cause) => {
  expect(() => readViewpoint(xml)).toThrow(cause);
});

test('what is written has the elements of BCF 3.0 in their order, and reads back to the last digit', () => {
  const viewpoint = { ...expected, eye: [1 / 3, 6.1e21, -1e-7], aspectRatio: 16 / 9 };
  const xml = writeViewpoint(viewpoint);
  expect(readViewpoint(xml)).toEqual(viewpoint);
  expect(xml).toMatch(/<VisualizationInfo Guid="[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}">/);
  expect(xml.match(/(?<=<)[A-Z]\w+/g).join(' ')).toBe(
    'VisualizationInfo PerspectiveCamera CameraViewPoint CameraDirection CameraUpVector FieldOfView AspectRatio ' +
      'ClippingPlanes ClippingPlane Location Direction',
  );
  expect(readViewpoint(writeViewpoint(flat))).toEqual(flat);
  expect(writeViewpoint(flat)).not.toBe(writeViewpoint(flat));
});

test('a given guid is written in lower case, and nothing but numbers gets into the file', () => {
  expect(writeViewpoint(flat, 'ABCDEF00-0000-4000-8000-000000000001')).toContain(
    '"abcdef00-0000-4000-8000-000000000001"',
  );
  expect(() => writeViewpoint(flat, '"><x')).toThrow(/guid/);
  expect(() => writeViewpoint({ ...flat, aspectRatio: '<x>' })).toThrow(/aspectRatio/);
});
