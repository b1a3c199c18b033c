import { existsSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { blocksOf, FENCED, pages, readPage, root } from './pages.js';

/** What the examples take for granted. */
const AMBIENT = `
declare const camera: import('three').PerspectiveCamera, renderer: import('three').WebGLRenderer;
declare const scene: import('three').Scene, model: import('three').Object3D, hero: import('three').Object3D;
declare const freeCamera: import('@babylonjs/core/Cameras/freeCamera.js').FreeCamera;
declare const view: import('plumbcam/three').ThreeView;
declare const orbit: import('plumbcam').OrbitManipulator, globe: import('plumbcam').GlobeManipulator;
declare const canvas: HTMLCanvasElement, offscreenCanvas: OffscreenCanvas, worker: Worker, file: File;
declare const lockButton: HTMLButtonElement, connectButton: HTMLButtonElement;
declare function showToast(text: string): void;
declare function resize(width: number, height: number, pixelRatio?: number): void;
declare function draw(viewMatrix: number[], lens: import('plumbcam').Lens): void;
interface Navigator {
  hid: { requestDevice(options: object): Promise<import('plumbcam/dom').SpaceMouseDevice[]> };
}

type Point = import('plumbcam').Vec3;
declare const engine: {
  camera: { position: Point; rotation: import('plumbcam').Quat; fov: number; aspect: number; near: number; far: number };
  measure(): import('plumbcam').Bound | null;
  raycast(start: Readonly<Point>, end: Readonly<Point>): { point: Point; normal: Point } | null;
};
`;

/** Compiles blocks as modules of one strict program, and gives the errors in them as "page:line: message". */
function errorsIn(blocks: { page: string; code: string; extension: string; line: number }[]): string[] {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const options = {
    ...ts.parseJsonConfigFileContent(config, ts.sys, root).options,
    isolatedDeclarations: false,
    declaration: false,
  };
  const files = new Map(blocks.map((block, i) => [resolve(root, `docs/block-${i}.${block.extension}`), block]));
  const ambient = resolve(root, 'docs/ambient.d.ts');
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => {
    const block = files.get(resolve(name));
    return block ? `${block.code}\nexport {};` : resolve(name) === ambient ? AMBIENT : ts.sys.readFile(name);
  };
  const program = ts.createProgram([ambient, ...files.keys()], options, host);
  return [...files].flatMap(([name, { page, line }]) => {
    const file = program.getSourceFile(name)!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((error) => {
      const at = line + 1 + file.getLineAndCharacterOfPosition(error.start ?? 0).line;
      return `${page}:${at}: ${ts.flattenDiagnosticMessageText(error.messageText, ' ')}`;
    });
  });
}

test('every TypeScript block compiles against the source', () => {
  const wrong = {
    page: 'wrong.md',
    code: "import { View } from 'plumbcam';\nnew View().frame(camera);",
    extension: 'ts',
    line: 1,
  };
  const blocks = pages.flatMap((page) => blocksOf(page).map((block) => ({ page, ...block })));
  expect(blocks.length).toBeGreaterThan(0);
  expect(errorsIn([...blocks, wrong])).toEqual([expect.stringMatching(/^wrong.md:3: .*PerspectiveCamera.*number/)]);
});

const proseOf = (page: string) => readPage(page).replace(FENCED, '');

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title!
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

test.each(pages)('the relative links of %s resolve', (page) => {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  const links = [...prose.matchAll(/(?:\]\(|^\[[^\]]+\]: |(?:src|href)=")([^\s)"]+)/gm)].map(([, link]) => link!);
  const broken = links.filter((link) => {
    if (/^[a-z]+:/.test(link)) return false;
    const [path, anchor] = link.split('#').map(decodeURIComponent);
    const target = path ? posix.join(posix.dirname(page), path) : page;
    return !existsSync(join(root, target)) || (anchor && target.endsWith('.md') && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});
