/* Links and draws each program named on standard input, so that a driver's back end sees it.
 * A line is a path; PATH.vert and PATH.frag hold the sources. check-shaders runs this. */
#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <stdio.h>
#include <string.h>

static void attach(GLuint program, GLenum stage, const char *path, const char *extension) {
    static char text[1 << 18];
    char name[4200];
    snprintf(name, sizeof name, "%s.%s", path, extension);
    FILE *file = fopen(name, "r");
    if (!file)
        return;
    GLint length = (GLint)fread(text, 1, sizeof text, file);
    fclose(file);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &(const char *){text}, &length);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void make_texture(void) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

static int start(void) {
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    eglInitialize(display, NULL, NULL);
    EGLContext context = eglCreateContext(display, NULL, EGL_NO_CONTEXT,
                                          (EGLint[]){EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE});
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return 0;
    GLuint framebuffer;
    GLint target;
    make_texture();
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &target);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
    make_texture();
    glViewport(0, 0, 4, 4);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    return 1;
}

int main(void) {
    if (!start())
        return 1;
    for (char path[4096]; fgets(path, sizeof path, stdin);) {
        path[strcspn(path, "\n")] = '\0';
        fprintf(stderr, "PROGRAM %s\n", path);
        GLuint program = glCreateProgram();
        attach(program, GL_VERTEX_SHADER, path, "vert");
        attach(program, GL_FRAGMENT_SHADER, path, "frag");
        glBindAttribLocation(program, 0, "vertex");
        glLinkProgram(program);
        GLint linked;
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked) {
            glUseProgram(program);
            glDrawArrays(GL_TRIANGLES, 0, 3);
            glFlush(); /* Waiting would hang: no GPU is there to finish. */
        } else {
            char log[1024] = "";
            glGetProgramInfoLog(program, sizeof log, NULL, log);
            fprintf(stderr, "Failed to link: %s\n", log);
        }
        glDeleteProgram(program);
    }
    return 0;
}
