import js from '@eslint/js';
import { noCycles } from './scripts/no-cycles.js';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

/** A folder of `src` imports only from those before it. */
const layers = [
  'model',
  'math',
  'scene',
  'rig',
  'input',
  'view',
  'manipulators',
  'constraints',
  'framing',
  'paths',
  'recording',
  'controls',
  'osg',
  'bcf',
  'testing',
  'dom',
  'widgets',
  'engines',
];
const engines = ['three', 'three/*', 'three-mesh-bvh', '@babylonjs/*', 'react', '@react-three/*'];
const platform = ['window', 'document', 'navigator', 'performance', 'Date', 'setTimeout', 'setInterval'];

const bannedMaths = [
  [['create', 'clone', 'fromValues'], 'It makes a Float32Array.'],
  [['rotationTo', 'setAxes'], 'It uses float32 inside, and rotationTo ignores turns below 0.08°.'],
  [['lookAt', 'targetTo'], 'It gives the identity within 1e-6 of the target, and is singular along up.'],
  [['equals', 'angle', 'getAxisAngle'], 'It is too coarse: 6.4 m at the radius of the Earth, or 0 below 1e-8.'],
].flatMap(([names, message]) =>
  names.flatMap((property) => ['vec3', 'quat', 'mat3', 'mat4'].map((object) => ({ object, property, message }))),
);

function layerRules(layer, index) {
  const patterns = [{ regex: '^plumbcam', message: 'Import from the file that defines it.' }];
  const later = layers.slice(index + 1);
  if (later.length) {
    patterns.push({ regex: `^(\\.\\./)+(${later.join('|')})/`, message: `${layer} comes before that layer.` });
    patterns.push({ group: engines, message: 'Only src/engines knows an engine.' });
  }
  if (layer !== 'math') patterns.push({ group: ['gl-matrix'], message: 'Only src/math imports gl-matrix.' });
  return {
    files: [`src/${layer}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', ...(index < layers.indexOf('dom') ? platform : [])],
      'no-restricted-properties': ['error', ...bannedMaths],
    },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'coverage', 'reports', '.stryker-tmp']),
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-undef': 'off' } },
  {
    files: ['{src,viewer,cli,examples}/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  layers.map(layerRules),
  {
    files: ['src/**'],
    plugins: { plumbcam: { rules: { 'no-cycles': noCycles } } },
    rules: {
      'plumbcam/no-cycles': 'error',
      'no-void': ['error', { allowAsStatement: true }],
      'no-return-assign': ['error', 'always'],
      'no-cond-assign': ['error', 'always'],
    },
  },
  {
    files: ['{viewer,cli,examples,bench}/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^(\\.\\./)+src/', message: 'Use the public entry points.' }] },
      ],
    },
  },
);
