// The two halves of three.js's ColladaLoader, as far as they are used here. @types/three does not cover them.
declare module 'three/addons/loaders/collada/ColladaParser.js' {
  import type { Element } from '@xmldom/xmldom';
  import type { Matrix4 } from 'three';

  export interface Source {
    array: number[];
    stride: number;
  }

  export interface Geometry {
    sources: Record<string, Source>;
    /** The ids of sources, by semantic. */
    vertices: Record<string, string>;
    xml: Element;
  }

  export interface Instance {
    /** The ids of materials, by the symbols that a geometry uses. */
    materials: Record<string, string>;
  }

  export interface Node {
    id: string;
    sid: string | null;
    name: string;
    type: string | null;
    matrix: Matrix4;
    nodes: string[];
    instanceControllers: Instance[];
  }

  export interface Effect {
    profile?: {
      technique?: {
        parameters?: { transparent?: { opaque: string }; transparency?: { float?: number } };
      };
    };
  }

  export interface Library {
    effects: Record<string, Effect>;
    materials: Record<string, { url: string; name: string | null }>;
    geometries: Record<string, Geometry>;
    nodes: Record<string, Node>;
  }

  export interface Asset {
    unit: number;
    upAxis: string;
  }

  export class ColladaParser {
    library: Library;
    parse(text: string): { library: Library; asset: Asset; collada: Element };
    generateId(): string;
    parseAsset(xml: Element | undefined): Asset;
    prepareNodes(collada: Element): void;
    parseLibrary(collada: Element, libraryName: string, nodeName: string, parse: (xml: Element) => void): void;
    parseImage(xml: Element): void;
    parseSource(xml: Element): { array: (number | string)[]; stride: number };
    parseGeometry(xml: Element): void;
    parseGeometryPrimitive(xml: Element): unknown;
  }
}

declare module 'three/addons/loaders/collada/ColladaComposer.js' {
  import type { Element } from '@xmldom/xmldom';
  import type { Geometry, Library, Node } from 'three/addons/loaders/collada/ColladaParser.js';
  import type { Loader, Material, Matrix4, Object3D, Skeleton } from 'three';

  export interface Joint {
    name: string;
    boneInverse: Matrix4;
  }

  export class ColladaComposer {
    constructor(library: Library, collada: Element, textureLoader: Loader, tgaLoader: Loader);
    library: Library;
    compose(): { scene: Object3D };
    getNode(id: string): Object3D;
    getMaterial(id: string): Material;
    getImage(id: string): string | null;
    buildMaterial(data: Library['materials'][string]): Material;
    buildNode(data: Node): Object3D;
    buildGeometry(data: Geometry): unknown;
    buildObjects(geometry: unknown, materials: Record<string, string>): Object3D[];
    buildSkeleton(roots: string[], joints: Joint[]): Skeleton;
    setupKinematics(): void;
  }
}
