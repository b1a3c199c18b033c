import { attachInput, remoteView } from 'plumbcam/dom';

const canvas = document.querySelector('canvas')!;
const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
const offscreen = canvas.transferControlToOffscreen();
const { clientWidth: width, clientHeight: height } = canvas;
worker.postMessage({ canvas: offscreen, width, height }, [offscreen]);

// It stands for the worker's View, and sends it input and the canvas's size and density.
attachInput(remoteView(worker), canvas);
