import { dotQuat } from '../math/algebra.js';
import { centerOf, clonePose, dolly } from '../math/pose.js';
import { check, checkFov, checkNumbers, checkPositive } from '../model/checks.js';
import type { Transition } from '../model/transition.js';
import type { Pose } from '../model/types.js';
import type { View } from '../view/View.js';

/** What a camera shows, as plain data for `JSON.stringify`. */
export interface SavedView extends Pose {
  format: 'plumbcam-view';
  /** 2 if the pose has a `fov`, else 1. */
  version: 1 | 2;
  /** Which kind of camera it was seen through. Swapping cameras is up to the app. */
  orthographic: boolean;
  /** The lens's height at unit depth. Times `distance`, it is the picture's height at the center. */
  lensHeight: number;
}

const FORMAT = 'plumbcam-view';
const NEWEST_VERSION = 2;
const CHECKSUM_LENGTH = 7;

/** FNV-1a, which tells apart any two texts that differ in one character. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36).padStart(CHECKSUM_LENGTH, '0');
}

function checkVersion(version: unknown): void {
  if (typeof version === 'number' && version > NEWEST_VERSION) {
    throw new RangeError(`saved view is of version ${version}, which needs a newer plumbcam`);
  }
  check(version === 1 || version === 2, 'saved view: version', '1 or 2');
}

function decode(text: string): unknown {
  const version = /^v(\d+)[a-z]/.exec(text)?.[1];
  check(version, 'saved view', 'JSON, or a string from encodeView');
  checkVersion(Number(version));
  const body = text.slice(0, -CHECKSUM_LENGTH);
  if (!/^(v1[op][\w-]{96}|v2[op][\w-]{107})$/.test(body) || body + checksum(body) !== text) {
    throw new RangeError('saved view is damaged: it was cut short or changed');
  }
  const binary = atob(body.slice(3).replaceAll('-', '+').replaceAll('_', '/'));
  const data = new DataView(Uint8Array.from(binary, (byte) => byte.charCodeAt(0)).buffer);
  const numbers = Array.from({ length: binary.length / 8 }, (_, i) => data.getFloat64(8 * i));
  const [distance, lensHeight, fov] = numbers.slice(7);
  const orthographic = body[2] === 'o';
  const pose = { eye: numbers.slice(0, 3), rotation: numbers.slice(3, 7), distance, fov };
  return { format: FORMAT, version: Number(version), ...pose, orthographic, lensHeight };
}

function parseText(text: string): unknown {
  if (!text.startsWith('{')) return decode(text);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new RangeError('saved view is damaged: it is not valid JSON', { cause });
  }
}

/** A view is written in the oldest version that holds it, so that earlier releases can open it too. */
function savedViewOf(pose: Pose, orthographic: boolean, lensHeight: number): SavedView {
  return { format: FORMAT, version: pose.fov === undefined ? 1 : 2, ...clonePose(pose), orthographic, lensHeight };
}

/** The view on show. */
export function saveView(view: View): SavedView {
  view.refresh();
  const { pose, lens } = view;
  return savedViewOf(pose, lens.orthographic, lens.top - lens.bottom);
}

/** Checks a saved view, given as an object, as JSON or as a short string. It throws a RangeError with the reason. */
export function parseView(source: unknown): SavedView {
  const saved = (typeof source === 'string' ? parseText(source.trim()) : source) as SavedView;
  check(saved?.format === FORMAT, 'saved view: format', FORMAT);
  checkVersion(saved.version);
  const { eye, rotation, distance, orthographic, lensHeight } = saved;
  checkNumbers(eye, 3, 'saved view: eye');
  checkNumbers(rotation, 4, 'saved view: rotation');
  check(Math.abs(dotQuat(rotation, rotation) - 1) < 0.01, 'saved view: rotation', 'a unit quaternion');
  checkPositive(distance, 'saved view: distance');
  check(typeof orthographic === 'boolean', 'saved view: orthographic', 'true or false');
  checkPositive(lensHeight, 'saved view: lensHeight');
  checkFov(saved.fov, 'saved view: fov');
  return savedViewOf(saved, orthographic, lensHeight);
}

/** A saved view as 106 characters, or 117 with a `fov`, that need no escaping in a URL. No digit is lost. */
export function encodeView(saved: SavedView): string {
  const { version, eye, rotation, distance, fov, orthographic, lensHeight } = parseView(saved);
  const numbers = [...eye, ...rotation, distance, lensHeight, ...(fov === undefined ? [] : [fov])];
  const data = new DataView(new ArrayBuffer(8 * numbers.length));
  numbers.forEach((value, i) => data.setFloat64(8 * i, value));
  const base64 = btoa(String.fromCharCode(...new Uint8Array(data.buffer)));
  const body = `v${version}${orthographic ? 'o' : 'p'}${base64.replaceAll('+', '-').replaceAll('/', '_').replace('=', '')}`;
  return body + checksum(body);
}

/** Goes to a saved view in any of its forms, as `view.setPose` does. One that `parseView` refuses moves nothing. */
export function restoreView(view: View, source: SavedView | string, transition?: Transition | null): Promise<boolean> {
  const saved = parseView(source);
  view.refresh();
  const { orthographic, top, bottom } = view.ownLens;
  // An orthographic picture must keep its size, which takes another distance under another lens.
  const factor =
    saved.fov === undefined && (orthographic || saved.orthographic) ? saved.lensHeight / (top - bottom) : 1;
  if (factor !== 1) dolly(saved, centerOf([0, 0, 0], saved), factor);
  return view.setPose(saved, transition);
}
