// `vertex` is a tile, which becomes one square point if it is awake, and is dropped if not.

uniform vec3 points; // The first one's corner, and their size.

#if SKIPS
uniform sampler2D awake;
uniform vec4 awake_size;
#endif

void main() {
    // The nudge keeps the last centre off the edge of the clip volume.
    gl_Position = txe_position(points.xy + (vertex.xy + 0.5) * points.z - 0.25);
    gl_PointSize = points.z;
#if SKIPS
    if (texture2D(awake, (vertex.xy + 0.5) * awake_size.zw).r < 0.5)
        gl_Position = vec4(4.0, 4.0, 4.0, 1.0);
#endif
}
