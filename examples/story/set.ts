import * as THREE from 'three';

/** A knot at the origin, with rows of posts behind it that show what the lens is doing. */
export function createSet(): THREE.Object3D {
  const paint = (color: string): THREE.Material => new THREE.MeshStandardMaterial({ color, roughness: 0.6 });
  const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(0.8, 0.26, 120, 16), paint('#d9622b'));
  const floor = new THREE.Mesh(new THREE.CylinderGeometry(30, 30, 0.2, 48), paint('#c3ccd6')).translateY(-1.8);
  const post = new THREE.Mesh(new THREE.BoxGeometry(0.6, 5, 0.6), paint('#ffffff')).translateY(0.8);
  const posts = [-4, -9, -14, -19].flatMap((z) => [-3.5, 3.5].map((x) => post.clone().translateX(x).translateZ(z)));
  return new THREE.Group().add(knot, floor, ...posts);
}
