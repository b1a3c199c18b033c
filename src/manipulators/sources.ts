export type { SceneNode } from '../core/scene.js';
export type { CameraPath } from './AnimationPathManipulator.js';
