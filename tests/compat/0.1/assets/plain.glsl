uniform float amount;
uniform vec2 shift;
uniform vec4 tint;
uniform float weights[2];
uniform vec2 places[2];
uniform vec4 tints[2];
uniform sampler2D other;

vec4 shade(vec2 uv) {
    vec4 extra = tint * weights[1] + tints[1] + texture(other, places[1]);
    return tw_sample(uv + shift) + extra * amount;
}
