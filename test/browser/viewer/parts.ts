import { BoxGeometry, ExtrudeGeometry, Group, Mesh, Path, Shape, Vector2 } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';

/** An STL of a block, 5 by 2.5 by 1, with a hole through it from front to back and a boss on top. Z is up. */
export function blockWithHole() {
  const side = new Shape([new Vector2(-2.5, 0), new Vector2(2.5, 0), new Vector2(2.5, 1), new Vector2(-2.5, 1)]);
  side.holes.push(new Path().absarc(-0.6, 0.5, 0.2, 0, 2 * Math.PI));
  const block = new ExtrudeGeometry(side, { depth: 2.5, bevelEnabled: false })
    .rotateX(Math.PI / 2)
    .translate(0, 1.25, 0);
  const boss = new BoxGeometry(2, 1, 0.3).translate(0, 0, 1.15);
  return new STLExporter().parse(new Group().add(new Mesh(block), new Mesh(boss)));
}
