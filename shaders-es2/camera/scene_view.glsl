// The built-in scene has a ray for each pixel, from a level camera one unit above the floor.
// x is to the right, y down and z ahead. Colours run from 0 to 1.

uniform vec3 lens; // The vanishing point in pixels, and 1 / the focal length.

const vec3 HAZE = vec3(0.88, 0.92, 0.95);

// Where the ray is at z = 1.
vec2 this_ray() {
    return (txe_here - lens.xy) * lens.z;
}

// x and z. The sky counts as floor that is lost in the haze.
vec2 on_floor(vec2 ray) {
    return vec2(ray.x, 1.0) / max(ray.y, 0.08);
}

// Blends an edge over a pixel's width.
float coverage(float inside, float pixel) {
    return clamp(inside / pixel + 0.5, 0.0, 1.0);
}

// Whole at the distance where boxes enter the scene.
float haze(float z) {
    return smoothstep(5.0, 11.5, z);
}
