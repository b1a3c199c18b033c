import { liveBindings } from '../controls/liveBindings.js';
import { findBinding, type Binding, type Chord, type Trigger } from '../model/bindings.js';
import { check } from '../model/checks.js';
import type { ViewEvent } from '../model/events.js';
import { Signals } from '../rig/Signals.js';
import type { View } from '../view/View.js';
import type { InputTarget } from './host.js';
import { RESTORED } from './reportPicture.js';

/** One end of a channel: a Worker, a worker's `self`, or a MessagePort. Messages need a `plumbcam` key. */
export interface Channel {
  /** Sends to the other end. */
  postMessage(message: unknown): void;
  /** Listens to the other end. */
  addEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
  /** Stops listening. */
  removeEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
  /** A MessagePort delivers nothing until this is called. */
  start?(): void;
}

/** What the page must know to cancel an event at once, without waiting for the worker. */
interface State {
  enabled: boolean;
  bindings: readonly Binding[] | null;
}

/** Either end may start first and miss messages, so each greets the other. */
type Message = { hello?: true; event?: ViewEvent; state?: State; disposed?: true };

const NO_BINDINGS: readonly Binding[] = [];

function open(
  channel: Channel,
  receive: (message: Message) => void,
): [send: (message: Message) => void, close: () => void] {
  check(typeof channel?.postMessage === 'function', 'channel', 'a Worker, a worker scope or a MessagePort');
  const listener = ({ data }: MessageEvent<{ plumbcam?: Message } | null>): void => {
    if (data?.plumbcam) receive(data.plumbcam);
  };
  channel.addEventListener('message', listener);
  channel.start?.();
  return [(plumbcam) => channel.postMessage({ plumbcam }), () => channel.removeEventListener('message', listener)];
}

/** Whether a manipulator would use an event. One without bindings is taken to use pointers and the wheel. */
function wouldUse({ enabled, bindings }: State, event: ViewEvent, fingers: number): boolean {
  const isBound = (chord: Chord, ...triggers: Trigger[]): boolean =>
    enabled && (bindings ? triggers.some((on) => findBinding(bindings, on, chord)) : event.type !== 'key');
  switch (event.type) {
    case 'pointer': {
      const chord = event.device === 'touch' ? { ...event, touches: fingers, buttons: 1 << (fingers - 1) } : event;
      const pinches = fingers > 1 && (isBound(chord, 'pinch', 'twist') || isBound({}, 'wheel'));
      return event.buttons > 0 && (pinches || isBound(chord, 'drag', 'steer', 'hold', 'press'));
    }
    case 'wheel': {
      const [across, along] = (bindings && findBinding(bindings, 'wheel', event)?.gain) ?? [1, 1];
      return isBound(event, 'wheel') && !!(event.dx * across || event.dy * along);
    }
    case 'pinch':
      return isBound({ device: 'trackpad' }, 'pinch', 'twist') || isBound({}, 'wheel');
    case 'key':
      return isBound(event, 'hold', event.down ? 'press' : 'release');
    default:
      return false;
  }
}

/**
 * On the page, stands for the View that `serveView` serves at the other end of a channel. Give it to `attachInput`,
 * `attachGamepad` or `lockPointer`. Disposing of either ends their input.
 */
export function remoteView(channel: Channel): InputTarget & Pick<View, 'dispose'> {
  const signals = new Signals();
  /** The latest size and preference, for a worker that starts late. */
  const settings = new Map<string, ViewEvent>();
  const fingers = new Set<number>();
  let state: State = { enabled: true, bindings: [] };
  let disposed = false;

  const [send, close] = open(channel, (message) => {
    if (message.hello) for (const event of settings.values()) send({ event });
    if (message.disposed) dispose();
    if (!message.state) return;
    state = message.state;
    signals.enter();
    signals.named.input.emit(null, performance.now());
    signals.leave();
  });

  function dispose(): void {
    signals.dispose();
    disposed = true;
    close();
  }

  send({ hello: true });
  return {
    get enabled() {
      return state.enabled;
    },
    get time() {
      return performance.now();
    },
    on: (name, listener) => signals.on(name, listener),
    push(local) {
      if (disposed) return false;
      const event = { ...local, time: local.time + performance.timeOrigin };
      if (event.type === 'resize' || event.type === 'preference') settings.set(event.type, event);
      if (event.type === 'pointer' && event.device === 'touch') {
        if (event.buttons) fingers.add(event.id);
        else fingers.delete(event.id);
      }
      if (event.type === 'cancel' && event.id !== undefined) fingers.delete(event.id);
      else if (event.type === 'cancel') fingers.clear();
      send({ event });
      return wouldUse(state, event, fingers.size);
    },
    dispose,
  };
}

/**
 * In a worker, feeds a View with what `remoteView` sends. It ends with the View, or by the function it returns.
 * With the OffscreenCanvas, the View asks for a frame when a lost context comes back, of which the page hears nothing.
 */
export function serveView(view: View, channel: Channel, canvas?: EventTarget): () => void {
  check(typeof view?.push === 'function', 'view', 'a View');
  check(!canvas || typeof canvas.addEventListener === 'function', 'canvas', 'an OffscreenCanvas');
  let told: State | undefined;

  function tell(): void {
    const { enabled, cameraManipulator } = view;
    const bindings = cameraManipulator ? liveBindings(cameraManipulator) : NO_BINDINGS;
    if (enabled !== told?.enabled || bindings !== told.bindings) {
      told = { enabled, bindings };
      send({ state: told });
    }
  }

  const [send, close] = open(channel, ({ hello, event }) => {
    if (hello) told = undefined;
    // The page's stamps count from 1970, and the worker's frames from its own start.
    if (event) view.push({ ...event, time: event.time - performance.timeOrigin });
    tell();
  });
  const undo = [close, view.on('input', tell), view.on('dispose', stop), () => send({ disposed: true })];
  const redraw = (): void => view.requestFrame();
  for (const type of RESTORED.split(' ')) {
    canvas?.addEventListener(type, redraw);
    undo.push(() => canvas?.removeEventListener(type, redraw));
  }
  function stop(): void {
    for (const step of undo.splice(0)) step();
  }

  view.now ??= () => performance.now();
  send({ hello: true });
  tell();
  return stop;
}
