import { ClampToEdgeWrapping, Color, MirroredRepeatWrapping, NearestFilter, RepeatWrapping } from 'three';
import { SRGBColorSpace, type Material, type Texture } from 'three';
import type { Drawable } from '../../drawables.js';
import { plainMaterial } from '../../materials.js';
import { Primitives, type Channels } from '../primitives.js';
import type { Attributes, ModelPart, Resource } from './document.js';

/** What a mesh's properties are looked up in. */
export interface Context {
  resources: ModelPart['resources'];
  /** The image in the part at `path`, if there is one. */
  loadTexture(path: string): Texture | undefined;
  warnings: Set<string>;
}

/** The meshes of an object: one for each material of its triangles. */
export function meshesOf({ coordinates, triangles }: Resource, context: Context): Drawable[] {
  return [...triangles].flatMap(([id, corners]) => {
    const group = id === undefined ? undefined : context.resources.get(id);
    const channels: Channels = { position: { values: coordinates, size: 3, slot: 0 } };
    let materialOf: (index: number) => Material | undefined = () => undefined;

    if (group?.kind === 'basematerials') materialOf = (index) => baseMaterial(group, index, context);
    else if (group?.kind === 'colorgroup') {
      const rgbOf = ({ color = '' }: Attributes) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16) / 255);
      channels.color = { values: group.items.flatMap(rgbOf), size: 3, slot: 1 };
    } else if (group?.kind === 'texture2dgroup') {
      channels.uv = { values: group.coordinates, size: 2, slot: 1 };
      materialOf = () => texturedMaterial(group, context);
    } else if (id !== undefined) {
      context.warnings.add(`its ${group ? `<${group.kind}>` : 'undefined'} properties are not shown, and look grey`);
    }

    const byMaterial = new Map<number, Primitives>();
    for (let at = 0; at < corners.length; at += 6) {
      const index = group?.kind === 'basematerials' ? corners[at + 1]! : 0;
      if (!byMaterial.has(index)) byMaterial.set(index, new Primitives(channels, 2));
      byMaterial.get(index)!.addPolygon(corners.slice(at, at + 6));
    }
    return [...byMaterial].flatMap(([index, primitives]) => primitives.build(materialOf(index)));
  });
}

/** Slicers write an alpha of 0 for no alpha, so a base material is drawn opaque. */
function baseMaterial({ items, attributes }: Resource, index: number, { resources }: Context): Material | undefined {
  const base = items[index];
  if (!base?.displaycolor) return undefined;
  const material = plainMaterial(false);
  material.setValues({ name: base.name ?? '', color: new Color(base.displaycolor.slice(0, 7)) });
  const display = resources.get(base.displaypropertiesid ?? attributes.displaypropertiesid ?? '')?.items[index];
  if (display?.metallicness) {
    material.setValues({ metalness: Number(display.metallicness), roughness: Number(display.roughness ?? 1) });
  }
  return material;
}

function texturedMaterial({ attributes }: Resource, context: Context): Material | undefined {
  const { path = '', tilestyleu, tilestylev, filter } = context.resources.get(attributes.texid ?? '')?.attributes ?? {};
  const map = context.loadTexture(path);
  if (!map) {
    context.warnings.add(`the texture ${path} is not in the file`);
    return undefined;
  }
  const wrapOf = (style = 'wrap') =>
    style === 'wrap' ? RepeatWrapping : style === 'mirror' ? MirroredRepeatWrapping : ClampToEdgeWrapping;
  Object.assign(map, { colorSpace: SRGBColorSpace, wrapS: wrapOf(tilestyleu), wrapT: wrapOf(tilestylev) });
  if (filter === 'nearest') Object.assign(map, { magFilter: NearestFilter, minFilter: NearestFilter });
  const material = plainMaterial(false);
  material.setValues({ color: 0xffffff, map });
  return material;
}
