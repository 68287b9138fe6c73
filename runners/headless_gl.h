/* OpenGL or OpenGL ES with no window, for the GLSL runner and the benchmark's `gl` engine. */
#ifndef RUNNERS_HEADLESS_GL_H
#define RUNNERS_HEADLESS_GL_H

#include <GLES3/gl3.h>
#include <stdbool.h>
#include <stddef.h>

/* Makes a context current on the first EGL device that gives one. Loaders list GPUs before software. */
bool gl_open(bool desktop);

/* These leave the compiler's words in `log`. */
bool gl_attach(GLuint program, GLenum stage, const char *source, char *log, size_t log_size);
bool gl_link(GLuint program, char *log, size_t log_size);

/* Returns 0, with the compiler's words in `log`, if the shaders do not build. */
GLuint gl_program(const char *vertex, const char *fragment, char *log, size_t log_size);

/* Makes and binds a framebuffer; false if it is not complete. */
bool gl_target(GLenum format, GLsizei width, GLsizei height, GLuint *framebuffer, GLuint *storage);

#endif
