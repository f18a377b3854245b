// A BALL or a box of the built-in scene, with its shadow, to be blended over what is behind it.
#include "camera/scene_view.glsl"
#pragma fp16_safe

uniform vec3 centre;
uniform float radius; // Of a box, half its side.
uniform vec2 turn;    // Cosine and sine.
uniform vec3 paint;

#if BALL

// A true circle on the screen, as a detector of circles expects.
vec4 surface(vec2 ray) {
    vec2 away = (ray * centre.z - centre.xy) / radius;
    vec3 normal = vec3(away, sqrt(max(1.0 - dot(away, away), 0.0)));
    float light = max(dot(normal, vec3(-0.42, -0.62, 0.66)), 0.0);
    vec3 colour = paint * (0.66 + 0.34 * light) + vec3(0.0, 0.2, 0.2) * smoothstep(0.9, 1.0, light);
    return vec4(colour, coverage(1.0 - length(away), lens.z * centre.z / radius));
}

#else

vec3 turned(vec3 v) {
    return vec3(v.x * turn.x - v.z * turn.y, v.y, v.x * turn.y + v.z * turn.x);
}

// The ray is in the box between its last entry into a pair of faces and its first exit.
vec4 surface(vec2 ray) {
    vec3 direction = turned(vec3(ray, 1.0));
    vec3 inverse = (2.0 * step(0.0, direction) - 1.0) / max(abs(direction), 0.002);
    vec3 middle = turned(centre) * inverse, reach = abs(inverse) * radius;
    vec3 entries = middle - reach, exits = middle + reach;
    float entry = max(max(entries.x, entries.y), max(entries.z, 0.1));
    float pixel = lens.z * (centre.z + 0.5) * 2.5;

    vec3 face = clamp((entries - entry) / pixel + 1.0, 0.001, 1.0);
    float light = dot(face, vec3(1.0, 1.25, 0.68)) / (face.x + face.y + face.z);
    return vec4(mix(paint * light, HAZE, haze(centre.z)),
                coverage(min(min(exits.x, exits.y), exits.z) - entry, pixel));
}

#endif

vec4 shade() {
    vec2 ray = this_ray();
    vec4 thing = surface(ray);
    vec2 away = (on_floor(ray) - centre.xz) / (radius * (BALL == 1 ? 1.0 : 1.6));
    float shadow = 0.2 * clamp(1.6 - 1.6 * dot(away, away), 0.0, 1.0) * (1.0 - haze(centre.z));
    float alpha = mix(shadow, 1.0, thing.a);
    return vec4(thing.rgb * thing.a / max(alpha, 0.002), alpha) * 255.0;
}
