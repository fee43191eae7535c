// How much of one lamp's light reaches each pixel. The game's own colour and fading are multiplied in after.
uniform vec2 lamp;
uniform vec3 pillars[8]; // x, y and radius.
uniform sampler2D hall;

const vec2 CANVAS = vec2(960.0, 540.0);
const float LAMP_HEIGHT = 90.0;
const float LAMP_RADIUS = 12.0;

// What is darker lies deeper, as the joints between the stones do.
float height_at(vec2 point) {
    return tw_sample(hall, point / CANVAS + 0.5).g * 2.5;
}

vec4 shade(vec2 uv) {
    vec2 here = tw_position;
    vec2 step_x = vec2(1.5, 0.0), step_y = vec2(0.0, 1.5);
    vec3 normal = normalize(vec3(height_at(here - step_x) - height_at(here + step_x),
                                 height_at(here - step_y) - height_at(here + step_y), 2.0));
    float far = max(distance(here, lamp), 0.01);
    vec2 toward = (lamp - here) / far;

    float lit = 1.0;
    for (int i = 0; i < pillars.length(); i++) {
        vec2 offset = pillars[i].xy - here;
        float radius = pillars[i].z;
        // A shadow's edge is softer the farther it falls from the pillar.
        float along = clamp(dot(offset, toward), 0.0, far);
        float blur = 0.5 + LAMP_RADIUS * along / far;
        float open = smoothstep(-blur, blur, distance(offset, toward * along) - radius);

        float on_top = 1.0 - smoothstep(radius - 1.0, radius, length(offset));
        vec2 slope = -offset / radius;
        normal = mix(normal, vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0))), on_top);
        lit *= mix(open, 1.0, on_top);
    }

    vec3 ray = normalize(vec3(lamp - here, LAMP_HEIGHT));
    float matte = max(dot(normal, ray), 0.0);
    float shine = pow(max(dot(normal, normalize(ray + vec3(0.0, 0.0, 1.0))), 0.0), 40.0);
    return vec4(vec3(lit * (pow(matte, 0.7) * 1.15 + shine * 0.3)), 1.0);
}
