// In either projection, the depth buffer's values change evenly across a flat face. Where they bend, there is an edge.
uniform highp sampler2D depths;
uniform mat4 projection;

const vec3 ink = vec3(0.09, 0.11, 0.15);
const float rounding = 4.0 / 16777216.0; // of a 24-bit depth

float depthAt(int right, int up) {
  ivec2 pixel = ivec2(gl_FragCoord.xy) + ivec2(right, up);
  return texelFetch(depths, clamp(pixel, ivec2(0), textureSize(depths, 0) - 1), 0).r;
}

void main() {
  float depth = depthAt(0, 0);
  // Only the nearer side of a step bends this way, so a line is one pixel wide.
  float bend = max(depthAt(-1, 0) + depthAt(1, 0), depthAt(0, -1) + depthAt(0, 1)) - 2.0 * depth;

  // What the buffer's value gains in a step that is as deep as a pixel is wide.
  bool parallel = projection[3].w == 1.0;
  float gain = abs(parallel ? projection[2].z : 2.0 * depth - 1.0 + projection[2].z);
  float onePixel = gain / (projection[1].y * float(textureSize(depths, 0).y));
  gl_FragColor = vec4(ink, 0.6 * smoothstep(0.1, 1.5, (bend - rounding) / onePixel));
}
