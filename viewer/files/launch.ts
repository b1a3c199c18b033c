/** The axis that points at the sky. */
export type UpAxis = 'y' | 'z';

/** A model, or a file that a model may refer to. */
export interface ModelFile {
  /** Its place among the files that came with it, with `/` between folders. */
  path: string;
  /** In bytes. */
  size: number;
  /** Its content, or the URL at which the command serves it. */
  content: Blob | string;
  /** The name of the OpenSceneGraph file from which the command made this one. */
  convertedFrom?: string;
  /** Whether the user named it to the command, rather than a model. */
  named?: boolean;
  /** Why the command could not convert it when it was last saved. */
  problem?: string;
}

/** What the command was given. */
export interface Launch {
  /** For `loadModel`. Empty when no file was named. */
  files: ModelFile[];
  /** `--up`, which overrides the model's guess. */
  up?: UpAxis;
  /** `--osg`: use OpenSceneGraph's presets. */
  osg: boolean;
  /** The camera paths: that of `-p`, then any among the files named. */
  paths: ModelFile[];
  /** The BCF viewpoints among the files named. */
  viewpoints: ModelFile[];
}
