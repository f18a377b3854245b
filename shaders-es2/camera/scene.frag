// The built-in scene: one ray for each pixel, from a level camera one unit above the floor.
// x is to the right, y down and z ahead. Edges are blended over a pixel's width.
#pragma fp16_safe

uniform vec3 lens;                 // The vanishing point in pixels, and 1 / the focal length.
uniform vec4 robot;                // x, z, and the line's sway and radians per unit.
uniform vec4 ball;                 // x, z, height above the floor, radius.
uniform vec4 boxes[2 * BOX_COUNT]; // x, z, cos and sin of its turn; colour, half its side.

const vec3 HAZE = vec3(0.88, 0.92, 0.95);

float coverage(float inside, float pixel) {
    return clamp(inside / pixel + 0.5, 0.0, 1.0);
}

// Whole at the distance where boxes enter the scene.
float haze(float z) {
    return smoothstep(4.5, 11.5, z);
}

float shadow(vec2 away, float radius) {
    return 1.0 - 0.3 * clamp(1.6 - dot(away, away) / (radius * radius), 0.0, 1.0);
}

vec3 floor_and_sky(vec2 ray) {
    float z = 1.0 / max(ray.y, 0.08);
    vec2 near = vec2(ray.x * z, z), at = near + robot.xy;
    float pixel = lens.z * z;

    vec2 side = (abs(fract(at * 0.5 + 0.25) - 0.5) - 0.25) / vec2(pixel, pixel * z);
    side = clamp(side * 4.0, -1.0, 1.0);
    vec3 colour = vec3(0.82, 0.81, 0.79) + 0.035 * side.x * side.y;

    float off_line = abs(at.x - robot.z * sin(at.y * robot.w));
    colour = mix(colour, vec3(0.09, 0.10, 0.12), coverage(0.075 - off_line, pixel * z * 0.6));

    colour *= shadow(near - ball.xy, ball.w * 0.8);
    for (int i = 0; i < BOX_COUNT; i++)
        colour *= shadow(near - boxes[2 * i].xy, boxes[2 * i + 1].w * 1.3);
    vec3 sky = mix(HAZE, vec3(0.50, 0.70, 0.93), clamp((0.07 - ray.y) * 2.6, 0.0, 1.0));
    return mix(colour, sky, haze(z));
}

vec2 turned(vec2 v, vec2 turn) {
    return vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

// The ray is in the box between its last entry into a pair of faces and its first exit.
vec3 with_box(vec3 behind, vec2 ray, vec4 place, vec4 look) {
    vec2 along = turned(vec2(ray.x, 1.0), place.zw), centre = turned(place.xy, place.zw);
    vec3 direction = vec3(along.x, ray.y, along.y);
    vec3 inverse = (2.0 * step(0.0, direction) - 1.0) / max(abs(direction), 0.002);
    vec3 middle = vec3(centre.x, 1.0 - look.w, centre.y) * inverse, reach = abs(inverse) * look.w;
    vec3 entries = middle - reach, exits = middle + reach;
    float entry = max(max(entries.x, entries.y), max(entries.z, 0.1));
    float pixel = lens.z * (place.y + 0.5) * 4.0;

    vec3 face = clamp((entries - entry) / pixel + 1.0, 0.001, 1.0);
    float light = dot(face, vec3(1.0, 1.25, 0.76)) / (face.x + face.y + face.z);
    vec3 colour = mix(look.rgb * light, HAZE, haze(place.y));
    return mix(behind, colour, coverage(min(min(exits.x, exits.y), exits.z) - entry, pixel));
}

// A true circle on the screen, as a detector of circles expects.
vec3 with_ball(vec3 behind, vec2 ray) {
    vec2 away = (ray * ball.y - vec2(ball.x, 1.0 - ball.z - ball.w)) / ball.w;
    float radius = length(away);
    vec3 normal = vec3(away, sqrt(max(1.0 - radius * radius, 0.0)));
    float light = max(dot(normal, vec3(-0.42, -0.62, 0.66)), 0.0);
    vec3 colour = vec3(1.0, 0.46, 0.04) * (0.66 + 0.36 * light);
    colour += vec3(0.0, 0.2, 0.2) * smoothstep(0.9, 1.0, light);
    return mix(behind, colour, coverage(1.0 - radius, lens.z * ball.y / ball.w));
}

vec4 shade() {
    vec2 ray = (txe_here - lens.xy) * lens.z;
    vec3 colour = floor_and_sky(ray);
    for (int i = 0; i < BOX_COUNT; i++)
        colour = with_box(colour, ray, boxes[2 * i], boxes[2 * i + 1]);
    return vec4(with_ball(colour, ray), 1.0) * 255.0;
}
