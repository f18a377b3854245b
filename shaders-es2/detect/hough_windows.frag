// Texel (i, j) holds whether pixels i - 4 to i - 1 of row j are set, or those of column j if FLAT.
// One fetch then gives four pixels from any start. The first and last texels of a row and the last
// row are empty, so clamped fetches see nothing outside the image.

vec4 shade() {
    vec4 across = txe_here.x - 4.5 + txe_lane;
    float along = txe_here.y - 0.5;
#if FLAT
    vec2 size = src_size.yx;
    vec4 levels = vec4(txe_grey(src, src_size, vec2(along, across.x)),
                       txe_grey(src, src_size, vec2(along, across.y)),
                       txe_grey(src, src_size, vec2(along, across.z)),
                       txe_grey(src, src_size, vec2(along, across.w)));
#else
    vec2 size = src_size.xy;
    float column = floor(across.x * 0.25), lane = across.x - 4.0 * column;
    vec4 a = txe_levels(src, src_size, vec2(column + 0.5, txe_here.y));
    vec4 b = txe_levels(src, src_size, vec2(column + 1.5, txe_here.y));
    vec4 levels = lane < 1.5 ? (lane < 0.5 ? a : vec4(a.yzw, b.x))
                             : (lane < 2.5 ? vec4(a.zw, b.xy) : vec4(a.w, b.xyz));
#endif
    vec4 inside = step(0.0, across) * step(across, vec4(size.x - 1.0)) * step(along, size.y - 1.0);
    return step(0.5, levels) * inside * 255.0;
}
