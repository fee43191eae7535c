// A picture tube: curved glass, a beam that widens where it is bright, stripes of phosphor, and a glow.
uniform vec2 dots; // How many the picture has, across and down.
uniform float curve;
uniform float glow;
uniform sampler2D blurred;

// Light adds up only once the gamma is taken out.
vec3 light_at(vec2 texel) {
    vec3 color = tw_sample((texel + 0.5) / dots).rgb;
    return color * color;
}

// One line of the picture. The beam takes a moment to change, so its pixels run together.
vec3 beam(vec2 at, float line) {
    float left = floor(at.x);
    vec3 color = mix(light_at(vec2(left, line)), light_at(vec2(left + 1.0, line)),
                     smoothstep(0.15, 0.85, at.x - left));
    vec3 away = (at.y - line) / mix(vec3(0.33), vec3(0.47), sqrt(color));
    return color * exp(-away * away);
}

vec3 haze(vec2 uv) {
    vec3 sum = vec3(0.0);
    for (float i = 0.0; i < 6.0; i++) {
        sum += tw_sample(blurred, uv + vec2(cos(i * 1.047), sin(i * 1.047)) * 4.0 / dots).rgb / 6.0;
    }
    return sum * sum;
}

vec4 shade(vec2 uv) {
    vec2 out_from_middle = uv * 2.0 - 1.0;
    vec2 bent = out_from_middle * (1.01 + curve * out_from_middle.yx * out_from_middle.yx * vec2(0.6, 1.4));
    vec2 at = (bent * 0.5 + 0.5) * dots - 0.5;

    vec3 color = beam(at, floor(at.y)) + beam(at, floor(at.y) + 1.0);
    vec3 stripes = vec3(equal(ivec3(int(tw_pixel.x) % 3), ivec3(0, 1, 2)));
    color *= 1.2 + 0.55 * stripes;
    color += haze(bent * 0.5 + 0.5) * glow + 0.002;
    color *= 1.0 + 0.05 * sin(uv.y * 5.0 - tw_time * 1.5);

    vec2 from_edges = max(1.0 - bent * bent, 0.0);
    color *= pow(from_edges.x * from_edges.y + 0.001, 0.35);

    float corner = 9.0;
    float beyond = length(max((abs(bent) - 1.0) * dots / 2.0 + corner, 0.0)) - corner;
    return vec4(sqrt(color) * (1.0 - smoothstep(-0.7, 0.0, beyond)), 1.0);
}
