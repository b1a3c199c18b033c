// Covers the screen, and gives each pixel its ray in the camera's frame.
varying vec3 rayStart;
varying vec3 rayWay;

void main() {
  bool parallel = projectionMatrix[3].w == 1.0;
  vec2 scale = vec2(projectionMatrix[0].x, projectionMatrix[1].y);
  rayStart = parallel ? vec3((position.xy - projectionMatrix[3].xy) / scale, 0.0) : vec3(0.0);
  rayWay = vec3(parallel ? vec2(0.0) : (position.xy + projectionMatrix[2].xy) / scale, -1.0);
  gl_Position = vec4(position.xy, -1.0, 1.0);
}
