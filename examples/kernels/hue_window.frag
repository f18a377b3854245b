// Keeps the colours near one hue, and turns the rest grey.
//     texeleye run test: shader:file=examples/kernels/hue_window.frag:hue=120 --frames 1 -o out.png

uniform float hue = 0.0;     // Degrees: red is 0, green 120 and blue 240.
uniform float window = 25.0; // Degrees to either side.

void main() {
    vec3 colour = txe_pixel().rgb;
    // Seen along the grey axis, a colour's angle is its hue.
    vec2 chroma = vec2(colour.r - 0.5 * (colour.g + colour.b), 0.866 * (colour.g - colour.b));
    vec2 wanted = vec2(cos(radians(hue)), sin(radians(hue)));
    bool near = dot(chroma, wanted) > cos(radians(window)) * length(chroma);
    float keep = near ? smoothstep(0.08, 0.2, length(chroma)) : 0.0;
    vec3 grey = vec3(dot(colour, vec3(0.299, 0.587, 0.114)));
    gl_FragColor = vec4(mix(grey, colour, keep), 1.0);
}
