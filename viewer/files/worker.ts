import { doJob, type Job } from './job.js';

addEventListener('message', ({ data }: MessageEvent<Job>) => {
  void doJob(data, (reply, transfer) => postMessage(reply, { transfer }));
});
