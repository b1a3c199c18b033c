// Loads models in Node. The worker's job is done on this thread, and its replies are cloned as a message's would be.
import type { Mesh } from 'three';
import { filesFromPicker, loadModel } from '../../viewer/files/index.js';
import { doJob } from '../../viewer/files/job.js';
import type { Files } from '../support/model-files.js';
import { measure } from './measure.js';

class WorkerOnThisThread {
  onmessage;
  postMessage(job) {
    void doJob(job, (reply, transfer) => this.onmessage({ data: structuredClone(reply, { transfer }) }));
  }
  terminate() {}
}

/** The model that `files` make, with its measures and its meshes. */
export async function load(files: Files) {
  Object.assign(globalThis, { Worker: WorkerOnThisThread });
  try {
    const picked = Object.entries(files).map(([name, content]) => new File([content], name));
    const model = await loadModel(filesFromPicker(picked));
    const meshes = model.object.getObjectsByProperty('isMesh', true) as Mesh[];
    return { ...model, ...measure(model.object), meshes, mesh: meshes[0] };
  } finally {
    Reflect.deleteProperty(globalThis, 'Worker');
  }
}
