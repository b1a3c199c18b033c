import type { Observer, SceneChange, Tileset } from '../../model/scene.js';
import { clearBox, createBox, includeBox, isEmpty, type Box } from './boxes.js';
import { Cluster } from './Cluster.js';
import { POLL, QUICK, REPLACED, THOROUGH, type Listing, type Part } from './Part.js';
import { addFlats, DECOR, SEEN, SOLID } from './policy.js';

/** The parts that one poll looks at in turn. A scene with no more than this is small. */
const BUDGET = 256;
/** Each poll also looks at this many of the parts that moved last. */
const MOVERS = 32;
/** A scene of more parts than this asks its engine for a faster way to find what has moved. */
const MANY = 2000;

/** What an inventory needs of an engine, besides its parts. */
export interface SceneReader<T extends object> {
  createPart(object: T): Part<T>;
  /** The layers that a View's camera draws. */
  layersOf(camera: object): number;
  /** @internal Asks for a faster `sift`. It stays out of the published types, as older settings have no WeakRef. */
  speedUp?(listing: WeakRef<Listing<T>>): void;
  /** Starts or stops calling `listener` when an object gains or loses a child, or more of it has streamed in. */
  listen(object: T, listener: () => void, on: boolean): void;
}

/** The parts of a scene. It keeps them up to date, measures them, and tells its observers what has changed. */
export class Inventory<T extends object> {
  /** Each parent comes before its children. */
  parts: Part<T>[] = [];
  /** The parts that have a ray test of their own. */
  readonly casters: Set<Part<T>> = new Set();
  /** The parts that are streamed tilesets. */
  readonly tilesets: (Part<T> & Tileset)[] = [];
  /** The parts that have moved since `cluster` was made. */
  readonly strays: Set<Part<T>> = new Set();

  readonly #root: T;
  readonly #reader: SceneReader<T>;
  #known = new Map<T, Part<T>>();
  #cluster: Cluster | undefined;
  #listing: Listing<T> | undefined;
  readonly #movers = new Set<Part<T>>();
  /** Each observer, with the layers that it last drew. */
  readonly #observers = new Map<Observer, number>();
  #unreported: SceneChange | undefined;
  #misfiled = true;
  #eventPending = false;
  #cursor = 0;
  #hasSurface: boolean | undefined;

  /** Whose batch is under way. */
  #asker: Observer | null = null;
  /** How closely every part has been looked at in this batch. */
  #care = -1;
  /** Counts the batches. A part is inspected once in each, however many rays reach it. */
  #batchNumber = 0;
  /** This batch has reported a move. The View then asks for bounds, which must not cost another walk. */
  #reportedMove = false;

  readonly #bound = createBox();
  readonly #subject = createBox();
  /** The layers that the two boxes were measured for. Undefined asks for them to be measured again. */
  #measuredLayers: number | undefined;
  /** The boxes have been grown round parts that moved, and may be too large. */
  #loose = false;

  constructor(root: T, reader: SceneReader<T>) {
    this.#root = root;
    this.#reader = reader;
  }

  /** The camera of the View that asks. Outside a batch, that of the first View stands in. */
  get camera(): object | null | undefined {
    return (this.#asker ?? this.#observers.keys().next().value)?.camera;
  }

  /** The layers that are seen. */
  get layers(): number {
    return this.#layersOf(this.camera);
  }

  /** The parts, by where they were when it was made. */
  get cluster(): Cluster {
    const { parts, strays } = this;
    if (this.#cluster && strays.size < MOVERS + parts.length / 16) return this.#cluster;
    if (this.#cluster) this.#cluster.retired = true;
    strays.clear();
    this.#cluster = new Cluster(parts.length, (out, from, to) => {
      for (let i = from; i < to; i++) includeBox(out, parts[i]!.box, parts[i]!.thickness + parts[i]!.swing);
    });
    return this.#cluster;
  }

  /** Whether a part has a role, given what else the scene holds. */
  has(part: Part<T>, role: number): boolean {
    if (!(part.role & DECOR && role & SEEN)) return !!(part.role & role);
    this.#hasSurface ??= this.parts.some((other) => other.role & SEEN && (other.corners || other.casts));
    return !this.#hasSurface;
  }

  observe(observer: Observer): () => void {
    const observers = this.#observers;
    const layers = this.#layersOf(observer.camera);
    this.refresh(QUICK);
    if (!observers.size) this.#listen(true);
    observers.set(observer, layers);
    return () => {
      if (this.#asker === observer) this.batch(null);
      if (observers.delete(observer) && !observers.size) this.#listen(false);
    };
  }

  batch(observer: Observer | null): void {
    this.#asker = observer;
    this.#batchNumber++;
    this.#care = -1;
    this.#reportedMove = false;
  }

  poll(): void {
    this.#observers.forEach(this.#checkLayers);
    const { parts } = this;
    if (parts.length > BUDGET) this.#movers.forEach(this.#pollMover);
    const end = Math.min(this.#cursor + BUDGET, parts.length);
    for (let i = this.#cursor; i < end; i++) this.#look(parts[i]!, POLL);
    this.#cursor = end < parts.length ? end : 0;
    if (!this.#cursor && this.#loose) {
      // Once in each round the boxes shrink back, and observers must hear of that.
      this.#measuredLayers = undefined;
      this.#loose = false;
      this.#unreported ??= 'moved';
    }
    if (this.#misfiled || this.#eventPending) this.#refreshNow();
    this.report();
  }

  /** Looks at every part, unless this batch has done so already. */
  refresh(care: number): void {
    if (this.#care >= care) return;
    const sift = care ? undefined : this.#listing?.sift;
    if (sift) sift(!!this.#asker && !this.#eventPending);
    else for (let i = 0; i < this.parts.length && !this.#misfiled; i++) this.#look(this.parts[i]!, care);
    this.#eventPending = false;
    if (this.#misfiled) {
      this.#list();
      care = THOROUGH;
      for (const part of this.parts) this.#look(part, care);
    }
    if (this.#asker) this.#care = care;
    if (this.#loose) this.#measuredLayers = undefined;
    this.report();
  }

  /** Finds the present role of a part that a query has reached. */
  inspect(part: Part<T>, care: number = THOROUGH): void {
    if (this.#care === THOROUGH || part.inspectedIn === this.#batchNumber) return;
    if (part.parent) this.inspect(part.parent, care);
    this.#look(part, care);
    if (this.#asker && care === THOROUGH) part.inspectedIn = this.#batchNumber;
  }

  /** Tells the observers what has been noticed. */
  report(): void {
    const change = this.#unreported;
    if (!change) return;
    this.#unreported = undefined;
    this.#reportedMove = change === 'moved' && !!this.#asker;
    for (const observer of this.#observers.keys()) observer.changed(change);
  }

  /** The box round all that is seen, or round the subject. If nothing is seen, it is round what is solid. */
  measure(subjectOnly: boolean): Box {
    const { layers } = this;
    if (!this.#reportedMove) this.refresh(THOROUGH);
    if (layers !== this.#measuredLayers) {
      if (!this.#measure(SEEN, layers)) this.#measure(SOLID, -1);
      this.#measuredLayers = layers;
      this.#loose = false;
    }
    return subjectOnly ? this.#subject : this.#bound;
  }

  #measure(role: number, layers: number): boolean {
    const bound = clearBox(this.#bound);
    const subject = clearBox(this.#subject);
    const flats: Box[] = [];
    for (const part of this.parts) {
      if (!(part.layers & layers && this.has(part, role))) continue;
      const box = role === SEEN ? part.seenBox : part.box;
      includeBox(bound, box);
      if (part.flat) flats.push(box);
      else includeBox(subject, box);
    }
    addFlats(subject, flats);
    return !isEmpty(bound);
  }

  #look(part: Part<T>, care: number): void {
    const { parent, role } = part;
    if (part.children.length !== part.childCount || (parent && parent.children[part.slot] !== part.object)) {
      this.#misfiled = true;
    }
    const change = part.update(care);
    if (change) this.#note(part, change, role);
  }

  #note(part: Part<T>, change: number, formerRole: number): void {
    this.#listing!.onChange?.(part);
    if (this.#cluster && part.body) this.strays.add(part);
    if (change & REPLACED) {
      if (part.casts) this.casters.add(part);
      else this.casters.delete(part);
      if (formerRole || part.role) this.#noteContents(formerRole | part.role);
    } else if (this.has(part, SEEN | SOLID)) {
      this.#unreported ??= 'moved';
      this.#loose = true;
      if (part.role & SEEN && part.layers & this.#measuredLayers!) {
        includeBox(this.#bound, part.seenBox);
        if (!part.flat) includeBox(this.#subject, part.seenBox);
      }
      if (this.#movers.add(part).size > MOVERS) this.#movers.delete(this.#movers.keys().next().value!);
    }
  }

  #noteContents(role: number): void {
    if (role === DECOR && this.#hasSurface) return;
    this.#unreported = 'contents';
    this.#measuredLayers = this.#hasSurface = undefined;
  }

  /** Lists the scene again. Objects that were there before keep their parts. */
  #list(): void {
    const gone = this.#known;
    const listening = this.#observers.size > 0;
    const visit = (object: T, parent: Part<T> | undefined, slot: number): void => {
      const part = gone.get(object) ?? this.#reader.createPart(object);
      if (!gone.delete(object) && listening) this.#reader.listen(object, this.#onEvent, true);
      const { children } = part;
      part.parent = parent;
      part.slot = slot;
      part.childCount = children.length;
      this.#known.set(object, part);
      this.parts.push(part);
      if (part.radii) this.tilesets.push(part as Part<T> & Tileset);
      for (let i = 0; i < children.length; i++) visit(children[i]!, part, i);
    };
    this.#known = new Map();
    this.parts = [];
    this.tilesets.length = 0;
    visit(this.#root, undefined, 0);
    for (const [object, part] of gone) {
      if (listening) this.#reader.listen(object, this.#onEvent, false);
      if (part.role) this.#noteContents(part.role);
      this.casters.delete(part);
      this.#movers.delete(part);
    }
    if (this.#cluster) this.#cluster.retired = true;
    this.#cluster = undefined;
    this.strays.clear();
    this.#misfiled = false;
    if (this.#listing) this.#listing.retired = true;
    this.#listing = {
      parts: this.parts,
      strays: this.strays,
      retired: false,
      glance: (part) => this.#look(part, QUICK),
      sort: () => this.cluster,
    };
    if (this.parts.length > MANY) this.#reader.speedUp?.(new WeakRef(this.#listing));
  }

  #listen(on: boolean): void {
    for (const { object } of this.parts) this.#reader.listen(object, this.#onEvent, on);
  }

  #layersOf(camera: object | null | undefined): number {
    return camera ? this.#reader.layersOf(camera) : -1;
  }

  #refreshNow(): void {
    this.#batchNumber++;
    this.#care = -1;
    this.refresh(QUICK);
  }

  readonly #pollMover = (part: Part<T>): void => this.inspect(part, POLL);

  readonly #checkLayers = (drawn: number, observer: Observer): void => {
    const layers = this.#layersOf(observer.camera);
    if (layers === drawn) return;
    this.#observers.set(observer, layers);
    // A View gets its camera just after its scene, and has measured nothing by then.
    if (drawn !== -1 || layers !== this.#measuredLayers) observer.changed('contents');
  };

  /** A small scene reports at once. Any scene is looked at when the app's code has finished, however much it added. */
  readonly #onEvent = (): void => {
    const waiting = this.#eventPending;
    if (this.parts.length < BUDGET) this.#refreshNow();
    this.#eventPending = true;
    if (!waiting) queueMicrotask(() => this.#eventPending && this.#observers.size && this.#refreshNow());
  };
}
