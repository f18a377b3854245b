// A particle is two texels of `particles`: x, y and yaw in 16 bits each. Lengths are in cells.
// The result is the sum of its readings' costs, how many are on a wall, and whether it is itself
// off the free cells.
#include "lib/numbers.glsl"

uniform sampler2D particles;
uniform vec4 particles_size;
uniform vec4 points[POINTS / 2];
uniform float broad;

vec4 shade() {
    vec2 first = vec2(2.0 * txe_here.x - 0.5, txe_here.y);
    vec2 place = (txe_decode16(txe_bytes(particles, particles_size, first)) + 0.5) / 65536.0;
    float yaw = txe_decode16(txe_bytes(particles, particles_size, first + vec2(1.0, 0.0))).x;
    yaw = (yaw + 0.5 - 32768.0) * (6.2831853 / 65536.0);
    vec4 by_x = (vec2(cos(yaw), sin(yaw)) * src_size.zw).xyxy;
    vec4 by_y = (vec2(-sin(yaw), cos(yaw)) * src_size.zw).xyxy;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < POINTS / 2; i++) {
        vec4 at = place.xyxy + by_x * points[i].xxzz + by_y * points[i].yyww;
        sum += texture2D(src, at.xy).xyz + texture2D(src, at.zw).xyz;
    }
    float cost = txe_round(255.0 * mix(sum.x, sum.y, broad));
    return vec4(txe_encode16(vec2(cost)).xy, sum.z, texture2D(src, place).w);
}
