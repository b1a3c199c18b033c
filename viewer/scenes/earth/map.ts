import { geoEquirectangular, geoPath } from 'd3-geo';
import { CanvasTexture, RepeatWrapping, type Texture } from 'three';
import { feature } from 'topojson-client';
import type { Topology } from 'topojson-specification';
import atlas from 'world-atlas/land-50m.json?raw';

/** An equirectangular map of Natural Earth's coastlines: white on land, black at sea. */
export function createLandMap(): Texture {
  const [width, height] = [4096, 2048];
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { alpha: false, willReadFrequently: true })!;
  const topology = JSON.parse(atlas) as Topology;
  const projection = geoEquirectangular().fitSize([width, height], { type: 'Sphere' });
  geoPath(projection, context)(feature(topology, topology.objects.land!));
  context.fillStyle = '#fff';
  context.fill();
  return Object.assign(new CanvasTexture(canvas), { wrapS: RepeatWrapping });
}
