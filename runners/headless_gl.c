#include "runners/headless_gl.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

/* ES 3.1 and OpenGL 4.3 are the first that describe all of a program's inputs. The compatibility profile
 * takes every older GLSL too. */
static bool open_display(EGLDisplay display, bool desktop) {
    static const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
    static const EGLint gl[] = {EGL_CONTEXT_MAJOR_VERSION,
                                4,
                                EGL_CONTEXT_MINOR_VERSION,
                                3,
                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                                EGL_NONE};
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API))
        return false;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, desktop ? gl : es);
    return context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

bool gl_open(bool desktop) {
    const PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (!list_devices || !list_devices(16, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++)
        if (open_display(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL), desktop))
            return true;
    return false;
}

bool gl_attach(GLuint program, GLenum stage, const char *source, char *log, size_t log_size) {
    const GLuint shader = glCreateShader(stage);
    GLint compiled = 0;
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, (GLsizei)log_size, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

bool gl_link(GLuint program, char *log, size_t log_size) {
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, (GLsizei)log_size, NULL, log);
    return linked;
}

GLuint gl_program(const char *vertex, const char *fragment, char *log, size_t log_size) {
    const GLuint program = glCreateProgram();
    if (gl_attach(program, GL_VERTEX_SHADER, vertex, log, log_size) &&
        gl_attach(program, GL_FRAGMENT_SHADER, fragment, log, log_size) && gl_link(program, log, log_size))
        return program;
    glDeleteProgram(program);
    return 0;
}

bool gl_target(GLenum format, GLsizei width, GLsizei height, GLuint *framebuffer, GLuint *storage) {
    glGenRenderbuffers(1, storage);
    glBindRenderbuffer(GL_RENDERBUFFER, *storage);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glGenFramebuffers(1, framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, *framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, *storage);
    glViewport(0, 0, width, height);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}
