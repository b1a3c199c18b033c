import { geoEquirectangular, geoGraticule10, geoPath } from 'd3-geo';
import { wgs84 } from 'plumbcam';
import { CanvasTexture, Mesh, MeshBasicMaterial, SphereGeometry, SRGBColorSpace } from 'three';
import { feature } from 'topojson-client';
import type { Topology } from 'topojson-specification';
import land from 'world-atlas/land-50m.json?raw';

/** The Earth in metres, with z through the North Pole and x through Greenwich's meridian. */
export function createEarth(): Mesh {
  const pen = new OffscreenCanvas(4096, 2048).getContext('2d', { willReadFrequently: true })!;
  const path = geoPath(geoEquirectangular().fitSize([4096, 2048], { type: 'Sphere' }));
  const atlas = JSON.parse(land) as Topology;
  pen.fillStyle = '#2b6ca8';
  pen.fillRect(0, 0, 4096, 2048);
  pen.fillStyle = '#d9dfb8';
  pen.fill(new Path2D(path(feature(atlas, atlas.objects.land!))!));
  pen.strokeStyle = '#fff5';
  pen.stroke(new Path2D(path(geoGraticule10())!));

  const map = Object.assign(new CanvasTexture(pen.canvas), { colorSpace: SRGBColorSpace });
  const earth = new Mesh(new SphereGeometry(1, 192, 96).rotateX(Math.PI / 2), new MeshBasicMaterial({ map }));
  earth.scale.set(wgs84.equatorialRadius, wgs84.equatorialRadius, wgs84.polarRadius);
  return earth;
}
