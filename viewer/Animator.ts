import { type AnimationClip, AnimationMixer, type Object3D, PropertyBinding } from 'three';
import type { Settings } from './state.js';

type Playback = Pick<Settings, 'clip' | 'clipTime' | 'animating'>;

/** The clips that can play together: each is left out if an earlier one already moves the same thing. */
function compatible(clips: readonly AnimationClip[]): AnimationClip[] {
  const taken = new Set<string>();
  return clips.filter(({ tracks }) => {
    if (tracks.some(({ name }) => taken.has(name))) return false;
    for (const { name } of tracks) taken.add(name);
    return true;
  });
}

/** Plays a scene's clips. It starts paused, so that a page left alone draws nothing. */
export class Animator {
  /** The sets of clips to choose from. */
  readonly choices: { name: string; clips: AnimationClip[] }[];
  /** The objects that some clip moves whole. Bones are not among them. */
  readonly movers: Object3D[];

  readonly #mixer: AnimationMixer;
  #clip = 0;
  #animating = false;
  #lastTime: number | undefined;

  constructor(root: Object3D, clips: readonly AnimationClip[]) {
    this.#mixer = new AnimationMixer(root);
    this.choices = clips.map((clip) => ({ name: clip.name, clips: [clip] }));
    const together = compatible(clips);
    if (together.length > 1) this.choices.unshift({ name: 'Together', clips: together });

    const targets = clips
      .flatMap(({ tracks }) => tracks.map(({ name }) => PropertyBinding.parseTrackName(name)))
      .filter(({ propertyName }) => ['position', 'quaternion', 'rotation'].includes(propertyName))
      .sort((a, b) => Number(b.propertyName === 'position') - Number(a.propertyName === 'position'));
    this.movers = [...new Set(targets.map(({ nodeName }) => nodeName))]
      .map((name) => PropertyBinding.findNode(root, name) as Object3D | null)
      .filter((node): node is Object3D => node?.type !== 'Bone' && !!node?.getObjectByProperty('isMesh', true));
    this.playback = { clip: 0, clipTime: 0, animating: false };
  }

  /** Which of the `choices` is shown, at what time, and whether it is to go on. */
  get playback(): Playback {
    return { clip: this.#clip, clipTime: this.#mixer.time, animating: this.#animating };
  }
  set playback({ clip, clipTime, animating }: Playback) {
    this.stop();
    for (const each of this.choices[clip]?.clips ?? []) this.#mixer.clipAction(each).play();
    this.#mixer.setTime(clipTime);
    this.#clip = clip;
    this.#animating = animating;
    this.#lastTime = undefined;
  }

  /** Puts the scene back as its file has it. */
  stop(): void {
    this.#mixer.stopAllAction();
  }

  /** Moves the scene to a frame's time, in milliseconds. */
  advance(time: number): void {
    this.#mixer.update((time - (this.#lastTime ?? time)) / 1000);
    this.#lastTime = time;
  }
}
