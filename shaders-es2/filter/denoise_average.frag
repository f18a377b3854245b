// The weighted mean over the search window. A weight holds for both pixels of its pair, so the
// cell of (dx, dy) also serves (-dx, -dy), read from the other pixel's place.
//
// `src` is denoise_pad.frag's, and the target has the block's channels one below the other.

uniform sampler2D roots;
uniform vec4 roots_size;
uniform vec2 cell_size;
uniform vec2 target_origin; // The block's first texel in the target,
uniform vec2 pixels_origin; // in `src`,
uniform vec2 roots_origin;  // and in a cell whose dy is at most 0.
uniform vec2 channel_rows;  // From one channel to the next, in the target and in `src`.
uniform float search;
uniform float centre_root;

vec4 sum = vec4(0.0), total_weight = vec4(0.0);

void add(vec4 root, vec4 pixels) {
    vec4 weight = root * root;
    sum += weight * pixels;
    total_weight += weight;
}

// Where the walk along a row of the window is: texture coordinates, and the last pixels fetched.
vec2 ahead_at, behind_at, own_root_at, other_root_at;
vec4 ahead, behind;

vec4 next_own_root() {
    own_root_at.y += cell_size.y * roots_size.w;
    other_root_at.y += cell_size.y * roots_size.w;
    return texture2D(roots, own_root_at);
}

vec4 other_root(float texels_left) {
    return texture2D(roots, vec2(other_root_at.x - texels_left * roots_size.z, other_root_at.y));
}

// The next `count` values of dx, up to four, and their opposites.
void walk(const int count) {
    ahead_at.x += src_size.z;
    behind_at.x -= src_size.z;
    vec4 right = texture2D(src, ahead_at), left = texture2D(src, behind_at);
    add(next_own_root(), vec4(ahead.yzw, right.x));
    add(vec4(other_root(1.0).w, other_root(0.0).xyz), vec4(left.w, behind.xyz));
    if (count > 1) {
        add(next_own_root(), vec4(ahead.zw, right.xy));
        add(vec4(other_root(1.0).zw, other_root(0.0).xy), vec4(left.zw, behind.xy));
    }
    if (count > 2) {
        add(next_own_root(), vec4(ahead.w, right.xyz));
        add(vec4(other_root(1.0).yzw, other_root(0.0).x), vec4(left.yzw, behind.x));
    }
    if (count > 3) {
        add(next_own_root(), right);
        add(other_root(1.0), left);
    }
    other_root_at.x -= roots_size.z;
    ahead = right;
    behind = left;
}

#if UNIFORM_LOOPS
#define RADIUS int(search)
#define WHOLE_TEXELS int(search * 0.25)
#else
#define RADIUS SEARCH
#define WHOLE_TEXELS (SEARCH / 4)
#endif

vec4 shade() {
    vec2 here = txe_here - target_origin;
    float channel = floor(here.y / channel_rows.x);
    here.y -= channel * channel_rows.x;
    vec2 pixel = pixels_origin + here + vec2(0.0, channel * channel_rows.y);
    vec2 in_cell = roots_origin + here;
    add(vec4(centre_root), txe_sample(src, src_size, pixel));
    for (int row = 0; row <= 2 * RADIUS; row++) {
        float dy = float(row) - search;
        vec2 root = in_cell + vec2(float(row) * cell_size.x, max(dy, 0.0) - cell_size.y);
        own_root_at = root * roots_size.zw;
        other_root_at = (root - vec2(0.0, dy)) * roots_size.zw;
        ahead_at = (pixel + vec2(0.0, dy)) * src_size.zw;
        behind_at = (pixel - vec2(0.0, dy)) * src_size.zw;
        ahead = texture2D(src, ahead_at);
        behind = texture2D(src, behind_at);
        for (int i = 0; i < WHOLE_TEXELS; i++)
            walk(4);
#if SEARCH % 4 > 0
        walk(SEARCH - SEARCH / 4 * 4);
#endif
    }
    for (int row = 1; row <= RADIUS; row++) {
        vec2 down = vec2(0, row), root = in_cell + vec2(2.0 * search + 1.0, row - 1) * cell_size;
        add(txe_sample(roots, roots_size, root + down), txe_sample(src, src_size, pixel + down));
        add(txe_sample(roots, roots_size, root), txe_sample(src, src_size, pixel - down));
    }
    return 255.0 * sum / total_weight;
}
