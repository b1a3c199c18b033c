const VERTEX = `#version 300 es
uniform mat4 projection, view;
out vec3 position;
void main() {
  // Six faces of two triangles each: the face's side, then a corner of the square, turned to the face's axis.
  int face = gl_VertexID / 6, square = gl_VertexID % 6 - gl_VertexID % 6 / 3 * 2;
  vec3 corner = vec3(face % 2, square % 2, square / 2);
  corner = face < 2 ? corner : face < 4 ? corner.yzx : corner.zxy;
  vec2 cell = vec2(gl_InstanceID % 15, gl_InstanceID / 15) - 7.0;
  float height = 2.2 + 1.8 * cos(0.7 * length(cell));
  position = vec3(cell - 0.45, 0) + corner * vec3(0.9, 0.9, height);
  gl_Position = projection * view * vec4(position, 1);
}`;

const FRAGMENT = `#version 300 es
precision highp float;
in vec3 position;
out vec4 color;
void main() {
  vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
  vec3 paint = mix(vec3(0.15, 0.4, 0.6), vec3(1, 0.65, 0.35), position.z / 4.0);
  color = vec4(paint * (0.7 + 0.3 * dot(normal, vec3(0.2, -0.5, 0.85))), 1);
}`;

/** Gives the function that draws a field of blocks. */
export function createBlocks(gl: WebGL2RenderingContext): (projection: number[], view: number[]) => void {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ] as const) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.enable(gl.DEPTH_TEST);

  return (projection, view) => {
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix4fv(gl.getUniformLocation(program, 'projection'), false, projection);
    gl.uniformMatrix4fv(gl.getUniformLocation(program, 'view'), false, view);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, 36, 15 * 15);
  };
}
