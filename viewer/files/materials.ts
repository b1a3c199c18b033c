import { Color, DoubleSide, LineBasicMaterial, MeshStandardMaterial, PointsMaterial, type Material } from 'three';

/** Lines and points are not lit, so this must stand out on a light page and on a dark one. */
const plainInk = 0x66788f;

/** For a surface whose file gives it no material. Scans and printable parts are often open or wound either way. */
export function plainMaterial(vertexColors: boolean): MeshStandardMaterial {
  const color = vertexColors ? 0xffffff : 0xa9b1bb;
  return new MeshStandardMaterial({ color, vertexColors, roughness: 0.6, side: DoubleSide });
}

/** For lines, in the colour of the surface material that the file gives them, if any. */
export function lineMaterial(vertexColors: boolean, surface?: Material): LineBasicMaterial {
  return new LineBasicMaterial({ vertexColors, color: inkFor(vertexColors, surface) });
}

/** For points, in the colour of the surface material that the file gives them, if any. */
export function pointMaterial(vertexColors: boolean, surface?: Material): PointsMaterial {
  return new PointsMaterial({ vertexColors, color: inkFor(vertexColors, surface) });
}

function inkFor(vertexColors: boolean, surface?: Material): Color | number {
  if (vertexColors) return 0xffffff;
  return surface && 'color' in surface && surface.color instanceof Color ? surface.color : plainInk;
}
