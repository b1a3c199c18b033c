import { checkEllipsoid, planetOf, wgs84, type Ellipsoid, type Planet } from '../../math/ellipsoid.js';
import { createMatrix } from '../../math/matrix.js';
import type { SceneData, Tileset } from '../../model/scene.js';
import type { Mat4 } from '../../model/types.js';

const matrix = createMatrix();

/**
 * Whether a tileset lies on its planet, as far as is known. One that is modelled about its own origin, and then put
 * somewhere by the app, does not.
 */
function isOnPlanet({ box, radii }: Tileset, m: Mat4): boolean {
  const unit = Math.hypot(m[0]!, m[1]!, m[2]!);
  let square = 0;
  for (let axis = 0; axis < 3; axis++) {
    square += Math.max(m[12 + axis]! - box[axis]!, box[axis + 3]! - m[12 + axis]!) ** 2;
  }
  // The empty box of a root that has yet to load gives Infinity.
  return unit > 0 && Math.sqrt(square) > (unit * radii.x) / 2;
}

/** The planet to go by: the one that the app has given, or else that of the scene's tileset, or else the Earth. */
export class PlanetSource {
  ellipsoid: Ellipsoid;
  planet: Planet;
  readonly #isGiven: boolean;

  constructor(given: Ellipsoid | undefined) {
    this.#isGiven = !!given;
    this.ellipsoid = checkEllipsoid(given ?? wgs84);
    this.planet = planetOf(this.ellipsoid);
  }

  /** Looks at the scene again, and says whether the planet has changed. */
  update(scene: SceneData | null): boolean {
    if (this.#isGiven) return false;
    const tilesets = scene?.tilesets;
    for (let i = 0; tilesets && i < tilesets.length; i++) {
      const tileset = tilesets[i]!;
      if (!isOnPlanet(tileset, tileset.getMatrix(matrix))) continue;
      const { x: equatorialRadius, z: polarRadius } = tileset.radii;
      if (this.#isAt(equatorialRadius, polarRadius, matrix)) return false;
      return this.#take({ equatorialRadius, polarRadius, matrix: [...matrix] });
    }
    return !!this.ellipsoid.matrix && this.#take({ ...wgs84 });
  }

  #isAt(equatorialRadius: number, polarRadius: number, placement: Mat4): boolean {
    const { ellipsoid } = this;
    const known = ellipsoid.matrix as Mat4 | undefined;
    for (let i = 0; i < 16; i++) if (known?.[i] !== placement[i]) return false;
    return equatorialRadius === ellipsoid.equatorialRadius && polarRadius === ellipsoid.polarRadius;
  }

  #take(ellipsoid: Ellipsoid): true {
    this.ellipsoid = ellipsoid;
    this.planet = planetOf(ellipsoid);
    return true;
  }
}
