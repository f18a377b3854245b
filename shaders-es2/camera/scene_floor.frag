// The built-in scene's sky, and its tiled floor with the line.
#include "camera/scene_view.glsl"
#pragma fp16_safe

uniform vec4 robot; // x, z, and the line's sway and radians per unit.

vec4 shade() {
    vec2 ray = this_ray(), near = on_floor(ray), at = near + robot.xy;
    vec2 pixel = lens.z * near.y * vec2(1.0, near.y);

    vec2 side = clamp((abs(fract(at * 0.5 + 0.25) - 0.5) - 0.25) * 4.0 / pixel, -1.0, 1.0);
    vec3 colour = vec3(0.85, 0.84, 0.82) + 0.035 * side.x * side.y;

    float off_line = abs(at.x - robot.z * sin(at.y * robot.w));
    colour = mix(colour, vec3(0.09, 0.10, 0.12), coverage(0.075 - off_line, pixel.y * 0.6));

    vec3 sky = mix(HAZE, vec3(0.50, 0.70, 0.93), clamp((0.07 - ray.y) * 2.6, 0.0, 1.0));
    return vec4(mix(colour, sky, haze(near.y)), 1.0) * 255.0;
}
