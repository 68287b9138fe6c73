/* The runner for OpenGL and OpenGL ES. It lives for one run of sdfref, and frees only what a frame takes. */
#ifndef RUNNERS_GL_H
#define RUNNERS_GL_H

#include "runners/headless_gl.h"
#include "runners/message.h"

#include <GLES3/gl32.h>

typedef struct {
    const char *name;
    GLenum id;
    GLenum scalar; /* GL_FLOAT, GL_INT or GL_UNSIGNED_INT; a bool is set as an int */
    int32_t columns, rows;
} gl_type;

/* NULL for a type that is no number, vector or matrix. */
const gl_type *gl_type_of(GLenum id);

/* An attribute at its offset in a vertex, or a uniform at its offset in the first buffer. */
typedef struct {
    const gl_type *type;
    GLint location, count;
    size_t offset;
} gl_variable;

typedef struct {
    GLenum target; /* GL_UNIFORM_BUFFER or GL_SHADER_STORAGE_BUFFER */
    GLuint binding;
} gl_block;

enum { MOST_ATTRIBUTES = 32, MOST_BLOCKS = 32, MOST_SAMPLERS = 16, MOST_UNIFORMS = 4096 };

typedef struct {
    GLuint program;
    GLenum blend[6]; /* source factor, destination factor and operation, for colour and then alpha */
    gl_variable attributes[MOST_ATTRIBUTES], uniforms[MOST_UNIFORMS];
    gl_block blocks[MOST_BLOCKS]; /* the buffers after the first */
    size_t attribute_count, uniform_count, block_count, sampler_count;
    size_t vertex_size, uniforms_size;
} gl_pipeline;

/* An active variable of a program. Properties that its interface lacks are 0. */
typedef struct {
    char name[512];
    GLint type, count, location, block, offset, array_stride, matrix_stride, row_major;
    GLint outer_count, outer_stride; /* of the outermost array in a storage buffer */
} gl_resource;

/* False past the last. */
bool gl_resource_at(GLuint program, GLenum interface, GLuint index, gl_resource *resource);

/* Each returns its reply. */
json_t *gl_compile(const json_t *request, gl_pipeline *pipeline);
json_t *gl_reflect(gl_pipeline *pipeline, const json_t *vertex_names, const json_t *fragment_names);
json_t *gl_load_texture(const message *request);
json_t *gl_load_frame(const message *request, gl_pipeline *const *pipelines, FILE *draws);
json_t *gl_draw_frames(int32_t count);

/* The window of the last frame drawn. Release with free(). */
void *gl_read_window(size_t *size);

#endif
