import * as THREE from 'three';

/** A yard, and a hero whom the keys move about it. None of this is the camera's work. */
export interface Game {
  yard: THREE.Object3D;
  hero: THREE.Object3D;
  /** Moves the hero on to a time in milliseconds, and says whether a hop has just ended. */
  step: (time: number) => boolean;
}

const paint = (color: string): THREE.Material => new THREE.MeshStandardMaterial({ color, roughness: 0.8 });

function block(x: number, z: number, size: THREE.Vector3Tuple, color: string): THREE.Mesh {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), paint(color));
  mesh.position.set(x, size[1] / 2, z);
  return mesh;
}

export function createGame(): Game {
  const obstacles = [
    block(-5, -9, [8, 3.5, 0.4], '#c9775a'),
    block(6, -4, [0.4, 3.5, 8], '#c9775a'),
    block(-8, 2, [0.4, 3.5, 7], '#c9775a'),
    ...[-6, -3, 0, 3].flatMap((z) => [-2.5, 2.5].map((x) => block(x, z, [0.35, 3.5, 0.35], '#f2ead9'))),
  ];
  const floor = block(0, 0, [60, 0.2, 60], '#9db58a').translateY(-0.2);
  const grid = new THREE.GridHelper(60, 30, '#7d956c', '#7d956c').translateY(0.01);
  const body = new THREE.Mesh(new THREE.CapsuleGeometry(0.3, 1.1, 6, 16), paint('#1458b3')).translateY(0.85);
  const hero = new THREE.Group().add(body, block(0, 0.25, [0.4, 0.5, 0.25], '#f0b429').translateY(0.85));
  const solids = obstacles.map((mesh) => new THREE.Box3().setFromObject(mesh));

  const keys = new Set<string>();
  addEventListener('keydown', ({ code }) => keys.add(code));
  addEventListener('keyup', ({ code }) => keys.delete(code));
  addEventListener('blur', () => keys.clear());
  const axis = (plus: string, minus: string): number => Number(keys.has(plus)) - Number(keys.has(minus));

  const next = new THREE.Vector3();
  let last = 0;
  let rise = 0;
  function step(time: number): boolean {
    const dt = Math.min((time - last) / 1000, 0.1);
    const inTheAir = hero.position.y > 0;
    last = time;
    hero.rotateY(2.5 * axis('KeyA', 'KeyD') * dt);
    hero.localToWorld(next.set(0, 0, 3 * axis('KeyS', 'KeyW') * dt));
    if (solids.every((solid) => solid.distanceToPoint(next) > 0.5)) hero.position.copy(next);
    rise = inTheAir ? rise - 12 * dt : 4 * Number(keys.has('Space'));
    hero.position.y = Math.max(0, hero.position.y + rise * dt);
    return inTheAir && !hero.position.y;
  }
  return { yard: new THREE.Group().add(floor, grid, ...obstacles), hero, step };
}
