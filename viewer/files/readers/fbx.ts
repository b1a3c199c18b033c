import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import type { Reader } from '../reading.js';
import { parseAs } from './damaged.js';

/** Reads binary and ASCII FBX. The loader turns a Z-up file to Y-up. */
export const read: Reader = (bytes, { manager }) => parseAs('FBX 7', () => new FBXLoader(manager).parse(bytes, ''));
