// Eight pixels of a grey row: this texel's four, and two on each side. The edges replicate;
// the pass states a reach of 2 across, so that only its rim pays for that.

struct span {
    vec4 left, right;
};

// From 0 to 1, as txe_sample gives them.
span span_at(float y) {
    vec4 before = txe_sample(src, src_size, vec2(txe_here.x - 1.0, y));
    vec4 centre = txe_sample(src, src_size, vec2(txe_here.x, y));
    vec4 after = txe_sample(src, src_size, vec2(txe_here.x + 1.0, y));
#if TXE_RIM
    float room = src_size.x - 4.0 * (txe_here.x - 0.5);
    before.zw = txe_here.x < 1.0 ? centre.xx : before.zw;
    centre.y = room > 1.5 ? centre.y : centre.x;
    centre.z = room > 2.5 ? centre.z : centre.y;
    centre.w = room > 3.5 ? centre.w : centre.z;
    after.x = room > 4.5 ? after.x : centre.w;
    after.y = room > 5.5 ? after.y : after.x;
#endif
    return span(vec4(before.zw, centre.xy), vec4(centre.zw, after.xy));
}
