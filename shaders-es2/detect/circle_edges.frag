// The field of edges of a smoothed colour image. Every edge weighs about the same, whatever its
// contrast, and is about two pixels wide.
#include "detect/circle_field.glsl"

#define FAINT 2.0 // The gradient, in levels for each pixel, that has half the weight.

vec3 colour(float dx, float dy) {
    return txe_sample(src, src_size, txe_here + vec2(dx, dy)).rgb;
}

vec4 shade() {
    vec3 a = colour(-0.5, -0.5), b = colour(0.5, -0.5), c = colour(-0.5, 0.5), d = colour(0.5, 0.5);
    vec3 dx = (b + d - a - c) * 127.5, dy = (c + d - a - b) * 127.5;
    vec3 laplacian = (a + b + c + d - 4.0 * colour(0.0, 0.0)) * 255.0;
    float xx = dot(dx, dx), yy = dot(dy, dy), energy = xx + yy;

    // The Laplacian over the gradient grows with the distance from the middle of an edge.
    vec2 away = vec2(dot(laplacian, dx), dot(laplacian, dy)) / (energy + 0.01);
    float weight = max(1.0 - 0.9 * dot(away, away), 0.0) / (energy + 3.0 * FAINT * FAINT);
    return field_bytes(vec2(xx - yy, 2.0 * dot(dx, dy)) * weight);
}
