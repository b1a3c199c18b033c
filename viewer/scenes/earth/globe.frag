// Traces each pixel's ray to the ellipsoid, in a space where that is the unit sphere.
#include <common>

uniform sampler2D land;
uniform sampler2D noise;
uniform mat3 cameraToSphere; // scaled so that lengths stay near metres
uniform mat4 cameraToTown;
uniform vec3 eye;
uniform float eyeExcess; // dot(eye, eye) - 1, from float64: in float32 it would move the ground by a metre
uniform float radius;

varying vec3 rayStart;
varying vec3 rayWay;

const vec3 space = vec3(0.012, 0.015, 0.024);
const vec3 zenith = vec3(0.25, 0.48, 0.88);
const vec3 haze = vec3(0.7, 0.8, 0.9);
const vec3 deepSea = vec3(0.025, 0.13, 0.33);
const vec3 shallowSea = vec3(0.07, 0.36, 0.52);
const vec3 meadow = vec3(0.318, 0.493, 0.13); // the town's grass in its sunlight
const vec3 forest = vec3(0.11, 0.28, 0.1);
const vec3 desert = vec3(0.72, 0.56, 0.28);
const vec3 ice = vec3(0.85, 0.89, 0.93);

// Fields of about 200 m, and broader patches that show from higher up. `place` is in metres from the town.
vec3 farmland(vec3 color, vec3 place) {
  vec2 plan = mat2(0.9, 0.44, -0.44, 0.9) * (place.xy + 0.6 * place.z);
  vec2 cell = plan / vec2(240.0, 170.0);
  vec2 field = floor(cell + vec2(0.37 * floor(cell.y), 0.0));
  vec3 crop = textureLod(noise, (field + 0.5) / 256.0, 0.0).rgb;
  float seen = 1.0 - smoothstep(0.1, 0.8, length(fwidth(cell)));
  vec3 tint = mix(vec3(0.8 + 0.35 * crop.r), vec3(1.7, 1.15, 1.2), step(0.85, crop.g));
  float patches = texture2D(noise, plan / 4e5).r + texture2D(noise, plan / 3e6).g;
  return color * mix(vec3(1.0), tint, seen) * (0.78 + 0.22 * patches);
}

vec3 surface(vec3 normal, vec3 place) {
  float latitude = atan(normal.z, length(normal.xy));
  vec2 map = vec2(atan(normal.y, normal.x) / PI2, latitude / PI) + 0.5;
  // The level of detail comes from the normal, since `map` jumps at the antimeridian.
  float detail = log2(length(fwidth(normal)) * 400.0 + 1e-9);
  float coast = textureLod(land, map, detail).r;
  float inland = textureLod(land, map, 4.0).r;
  float blotch = textureLod(noise, map * vec2(1.0, 0.5), 0.0).b - 0.5;
  float belt = abs(degrees(latitude)) + 5.0 * blotch;

  vec3 ground = mix(forest, meadow, smoothstep(4.0, 14.0, belt) - smoothstep(50.0, 62.0, belt));
  ground = mix(ground, desert, (smoothstep(11.0, 21.0, belt) - smoothstep(29.0, 41.0, belt)) * inland);
  ground = mix(farmland(ground, place), ice, smoothstep(63.0, 73.0, belt));
  ground = mix(meadow, ground, smoothstep(115.0, 260.0, length(place)));

  float edge = clamp(fwidth(coast), 1e-3, 0.5);
  return mix(mix(deepSea, shallowSea, inland), ground, smoothstep(0.5 - edge, 0.5 + edge, coast));
}

void main() {
  vec3 shift = cameraToSphere * rayStart / radius;
  vec3 start = eye + shift;
  vec3 stretched = cameraToSphere * rayWay;
  vec3 way = normalize(stretched);
  float excess = eyeExcess + dot(2.0 * eye + shift, shift);
  float approach = -dot(start, way);
  float depth = approach * approach - excess;
  float reach = excess / max(approach + sqrt(max(depth, 0.0)), 1e-6);

  vec3 normal = normalize(start + reach * way);
  vec3 place = (cameraToTown * vec4(rayStart + rayWay * (reach * radius / length(stretched)), 1.0)).xyz;
  float inAir = exp(-max(excess, 0.0) * radius / 8e4);
  float facing = max(-dot(normal, way), 0.0);
  float fog = (1.0 - exp(-min(max(reach, 0.0) * radius, 4e3 / (facing + 0.02)) / 9e4));
  vec3 ground = mix(surface(normal, place), mix(zenith, haze, inAir), fog);
  ground *= mix(0.55 + 0.5 * sqrt(facing), 1.0, inAir);

  // A dot marks the town while it is too small to see.
  float pixel = length(fwidth(place));
  float fromTown = length(place) / pixel;
  vec3 marker = mix(vec3(0.8, 0.08, 0.04), vec3(1.0), smoothstep(2.2, 2.8, fromTown));
  ground = mix(ground, marker, (1.0 - smoothstep(3.4, 4.0, fromTown)) * smoothstep(30.0, 60.0, pixel) * step(0.15, facing));

  float lowest = approach > 0.0 ? -depth : excess; // twice the ray's least height, in radii
  vec3 sky = mix(haze, zenith, sqrt(saturate(-approach * 1.6)));
  sky = mix(mix(space, zenith, exp(-max(lowest, 0.0) / 0.022)), sky, inAir);

  // Parallel rays may start under the ground, and are so alike that two pixels often have the same depth.
  bool meets = isOrthographic || (approach > 0.0 && excess > 0.0);
  float cover = meets ? saturate(depth / max(fwidth(depth), 1e-12) + 0.5) : 0.0;
  gl_FragColor = vec4(cover > 0.0 ? mix(sky, ground, cover) : sky, 1.0);
  #include <colorspace_fragment>
}
