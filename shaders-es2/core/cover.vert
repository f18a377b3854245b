// One triangle that covers the target.
void main() {
    gl_Position = vertex;
}
