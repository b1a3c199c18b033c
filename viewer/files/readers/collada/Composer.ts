import type { Element } from '@xmldom/xmldom';
import { Bone, Matrix4, Skeleton, SkinnedMesh, type Material, type Object3D } from 'three';
import { ColladaComposer, type Joint } from 'three/addons/loaders/collada/ColladaComposer.js';
import type { Geometry, Library, Node } from 'three/addons/loaders/collada/ColladaParser.js';
import type { Drawable } from '../../drawables.js';
import { plainMaterial } from '../../materials.js';
import { Problem } from '../../problem.js';
import type { Textures } from '../../textures.js';
import { primitivesOf } from './geometry.js';
import { childrenOf } from './xml.js';

/**
 * three.js's composer, which builds the nodes, materials, cameras and animations. Geometry is built here instead, since
 * it would round to float32, leave out strips, fans and holes, and fill in concave quadrilaterals.
 */
export class Composer extends ColladaComposer {
  readonly #warnings: Set<string>;
  /** By geometry, then by how it is used, so that instances share their vertices. */
  readonly #built = new Map<Geometry, Map<string, Drawable[]>>();
  readonly #controllerBindings = new Set<object>();
  readonly #nodesBeingBuilt = new Set<Node>();
  readonly #skeletons: { skeleton: Skeleton; roots: string[]; joints: Joint[] }[] = [];

  constructor(library: Library, collada: Element, textures: Textures, warnings: Set<string>) {
    super(library, collada, textures, textures);
    this.#warnings = warnings;
  }

  override compose(): { scene: Object3D } {
    const composed = super.compose();
    for (const { skeleton, roots, joints } of this.#skeletons) {
      for (const [at, { name }] of joints.entries()) {
        const bone = this.#findJoint(name, roots);
        if (bone instanceof Bone) skeleton.bones[at] = bone as Bone;
        else {
          skeleton.boneInverses[at] = new Matrix4();
          this.#warnings.add('some joints of its skin are not in the scene, so their vertices do not move');
        }
      }
    }
    return composed;
  }

  override buildNode(data: Node): Object3D {
    if (this.#nodesBeingBuilt.has(data)) throw new Problem(`it is damaged: node "${data.id}" contains itself`);
    this.#nodesBeingBuilt.add(data);
    for (const { materials } of data.instanceControllers) this.#controllerBindings.add(materials);
    const object = super.buildNode(data);
    this.#nodesBeingBuilt.delete(data);
    return object;
  }

  override buildGeometry(data: Geometry): Geometry {
    return data;
  }

  override buildObjects(geometry: Geometry, bindings: Record<string, string>): Object3D[] {
    const { xml } = geometry;
    if (!childrenOf(xml, 'mesh').length) {
      const kind = childrenOf(xml, 'spline', 'brep', 'convex_mesh')[0]?.nodeName;
      if (kind) this.#warnings.add(`its <${kind}> geometry is not shown`);
    }
    const skinned = this.#controllerBindings.has(bindings);
    const use = JSON.stringify([skinned, bindings]);
    if (!this.#built.has(geometry)) this.#built.set(geometry, new Map());
    const uses = this.#built.get(geometry)!;
    if (!uses.has(use)) {
      const parts = primitivesOf(geometry, skinned);
      const drawables = parts.flatMap(({ symbol, primitives }) => primitives.build(this.#material(bindings[symbol])));
      uses.set(use, drawables);
    }
    return uses.get(use)!.map((drawable) => {
      const hasSkin = drawable.type === 'Mesh' && drawable.geometry.hasAttribute('skinIndex');
      return hasSkin ? new SkinnedMesh(drawable.geometry, drawable.material) : drawable.clone();
    });
  }

  /** A joint may hold the mesh that it moves, so the bones are filled in once every node is built. */
  override buildSkeleton(roots: string[], joints: Joint[]): Skeleton {
    const skeleton = new Skeleton(
      joints.map(() => new Bone()),
      joints.map(({ boneInverse }) => boneInverse),
    );
    this.#skeletons.push({ skeleton, roots, joints });
    return skeleton;
  }

  override buildMaterial(data: Library['materials'][string]): Material {
    if (this.library.effects[data.url]?.profile?.technique?.parameters) return super.buildMaterial(data);
    this.#warnings.add('some of its materials have no effect in the common profile, and show grey');
    return plainMaterial(false);
  }

  override getImage(id: string): string | null {
    const image = super.getImage(id);
    if (image === null) this.#warnings.add(`the texture "${id}" names no image file, and is not shown`);
    return image;
  }

  override setupKinematics(): void {}

  #material(id: string | undefined): Material | undefined {
    if (id === undefined) return undefined;
    if (id in this.library.materials) return this.getMaterial(id);
    this.#warnings.add(`the material "${id}" is not in the file, and shows grey`);
  }

  /** A skin names a joint by its sid below one of `roots`, or by its id. */
  #findJoint(name: string, roots: string[]): Object3D | undefined {
    const { nodes } = this.library;
    const below = (id: string): Node[] => (nodes[id] ? [nodes[id], ...nodes[id].nodes.flatMap(below)] : []);
    const isNamed = ({ sid }: Node) => sid === name;
    const node = roots.flatMap(below).find(isNamed) ?? Object.values(nodes).find(isNamed) ?? nodes[name];
    return node && this.getNode(node.id);
  }
}
