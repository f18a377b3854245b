// A field of edges holds (cos 2a, sin 2a) for an edge whose normal is at angle a, times its weight.
// With the angle doubled, light on dark and dark on light agree, and clutter averages to nothing.

#define FIELD_ZERO (128.0 / 255.0)
#define FIELD_SCALE (255.0 / 127.0)

vec4 field_bytes(vec2 edge) {
    return vec4(128.0 + 127.0 * edge, 0.0, 0.0);
}
