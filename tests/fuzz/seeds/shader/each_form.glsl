#version 300 es
precision mediump float; // Größe
struct Light { vec3 color; };
uniform Light light; /* Two
0:12(5): error: lines
ERROR: 0:1: of 0(12) : error C1008: logs */
vec4 shade(vec2 uv) { return vec4(light.color, 1.0); }
