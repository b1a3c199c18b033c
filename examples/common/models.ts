import * as THREE from 'three';

const paint = (geometry: THREE.BufferGeometry, color: THREE.ColorRepresentation): THREE.Mesh =>
  new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.45 }));

function outline(mesh: THREE.Mesh): THREE.Mesh {
  const ink = new THREE.LineBasicMaterial({ color: '#2a3340' });
  Object.assign(mesh.material, { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });
  return mesh.add(new THREE.LineSegments(new THREE.EdgesGeometry(mesh.geometry, 30), ink));
}

/** A box that stands on the point x, y, z. */
function block([x, y, z]: THREE.Vector3Tuple, size: THREE.Vector3Tuple, color: THREE.ColorRepresentation): THREE.Mesh {
  return outline(paint(new THREE.BoxGeometry(...size).translate(x, y + size[1] / 2, z), color));
}

export function createKnot(): THREE.Object3D {
  return paint(new THREE.TorusKnotGeometry(1, 0.32, 200, 24), '#e2703a');
}

/** A bearing bracket, Z up, in millimetres. */
export function createBracket(): THREE.Object3D {
  const hole = (x: number, y: number, radius: number) => new THREE.Path().absarc(x, y, radius, 0, 2 * Math.PI);
  const extrude = (shape: THREE.Shape, depth: number) =>
    new THREE.ExtrudeGeometry(shape, { depth, bevelEnabled: false, curveSegments: 24 });
  const base = new THREE.Shape().moveTo(-60, -35).lineTo(60, -35).lineTo(60, 35).lineTo(-60, 35);
  base.holes.push(hole(-47, -22, 6), hole(47, -22, 6), hole(-47, 22, 6), hole(47, 22, 6));
  const lug = new THREE.Shape()
    .moveTo(-34, 10)
    .lineTo(34, 10)
    .absarc(0, 55, 26, 0.2, Math.PI - 0.2);
  lug.holes.push(hole(0, 55, 14));
  const lugs = [-14, 26].map((y) =>
    extrude(lug, 12)
      .rotateX(Math.PI / 2)
      .translate(0, y, 0),
  );
  // The inside of each solid is painted a flat colour, which a section plane shows as the cut.
  const cut = new THREE.MeshBasicMaterial({ color: '#c96f53', side: THREE.BackSide, polygonOffset: true });
  cut.polygonOffsetFactor = cut.polygonOffsetUnits = 2;
  const solid = (shape: THREE.BufferGeometry) => outline(paint(shape, '#9fb4cc')).add(new THREE.Mesh(shape, cut));
  return new THREE.Group().add(...[extrude(base, 10), ...lugs].map(solid));
}

export function createMug(): THREE.Object3D {
  const profile = new THREE.Path().moveTo(0, 0).lineTo(0.32, 0).quadraticCurveTo(0.42, 0, 0.42, 0.12).lineTo(0.42, 0.9);
  profile
    .absarc(0.395, 0.9, 0.025, 0, Math.PI)
    .lineTo(0.37, 0.14)
    .quadraticCurveTo(0.37, 0.06, 0.3, 0.06)
    .lineTo(0, 0.06);
  const handle = new THREE.TorusGeometry(0.26, 0.045, 16, 32, Math.PI).rotateZ(-Math.PI / 2).translate(0.4, 0.5, 0);
  return new THREE.Group().add(
    paint(new THREE.LatheGeometry(profile.getPoints(), 64), '#2f7f86'),
    paint(handle, '#2f7f86'),
    paint(new THREE.CylinderGeometry(0.37, 0.37, 0.01, 48).translate(0, 0.72, 0), '#4a2a17'),
  );
}

export function createTower(): THREE.Object3D {
  const floors = Array.from({ length: 30 }, (_, floor) =>
    block([0, floor, 0], [5, 0.9, 5], new THREE.Color().setHSL(0.6 - floor / 55, 0.5, 0.5)).rotateY(floor / 14),
  );
  return new THREE.Group().add(...floors);
}

/** A walled court in metres, with stairs to a gallery and a doorway beneath it. */
export function createCourt(): THREE.Object3D {
  const [stone, plaster, wood] = ['#b9b4a8', '#efe6d6', '#b9814f'];
  const stairs = Array.from({ length: 14 }, (_, i) => block([-3, 0, -0.3 * i], [2, 0.18 * (i + 1), 0.3], wood));
  const columns = [-1.7, 1.3, 4.3].map((x) => block([x, 0, -4.3], [0.3, 2.32, 0.3], plaster));
  return new THREE.Group().add(
    block([0, -0.2, -1], [14, 0.2, 20], stone),
    ...[-7, 7].map((x) => block([x, 0, -1], [0.3, 3.6, 20], plaster)),
    block([0, 0, -11], [14, 3.6, 0.3], '#c96f53'),
    block([0, 0, 9], [14, 1, 0.3], plaster),
    block([-3.2, 0, -7], [7.6, 2.32, 0.2], plaster),
    block([4.5, 0, -7], [5, 2.32, 0.2], plaster),
    block([0, 2.32, -5.6], [14, 0.2, 3.1], wood),
    block([2.5, 0, 0], [1.2, 0.6, 1.2], plaster),
    paint(new THREE.TorusKnotGeometry(0.35, 0.11, 100, 12).translate(2.5, 1.25, 0), '#2f7f86'),
    ...stairs,
    ...columns,
  );
}
