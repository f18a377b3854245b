#define N 2
const float B = 1.5e1;
uniform float k[N] = float[](1, -B / (2 + 1));
uniform mat2 m = mat2(1.0f);
float f(int a, int b) { return k[0]; } /* c */
void main() { gl_FragColor.x = f(1, 2); }
0:99(1): error: log
