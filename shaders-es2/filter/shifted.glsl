// Four grey pixels that start `by` pixels into the first of two texels; `by` is from 0 to 4.
vec4 shifted(vec4 first, vec4 second, int by) {
    return by == 0 ? first
         : by == 1 ? vec4(first.yzw, second.x)
         : by == 2 ? vec4(first.zw, second.xy)
         : by == 3 ? vec4(first.w, second.xyz)
                   : second;
}
