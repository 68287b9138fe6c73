/* A user's shader, and the separate process that compiles and runs it. */
#ifndef CONFORM_SHADER_H
#define CONFORM_SHADER_H

#include "base/process.h"
#include "oracle/judge.h"

typedef enum { LANGUAGE_GLSL, LANGUAGE_SKSL, LANGUAGE_WGSL } language;

#define GLSL_PRECISION "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
#define GLSL_PREAMBLE "#version 300 es\n" GLSL_PRECISION

/* Where a line of the joined text came from. */
typedef struct {
    uint32_t file, line;
} source_line;

enum { MOST_FILES = 256 };

typedef struct {
    language language;
    char *text; /* with its includes in place */
    size_t size;
    char *paths[MOST_FILES], *real_paths[MOST_FILES];
    source_line *lines;
    size_t file_count, line_count, line_capacity;
} shader;

/* The extension names the language. shader_release is safe after a failure. */
bool shader_load(shader *source, const char *path, sdfref_error *error);
void shader_release(shader *source);

/* One start of a runner. Each draw is {"width", "height", "uniforms": {name: numbers}}. */
typedef struct {
    const shader *source;
    const char *before, *after; /* the text around the user's */
    const char *needs;          /* what the user's text must define, for errors outside it */
    json_t *draws;
    const sdfref_image *image; /* or NULL */
    const char *workspace;
    double seconds;
} shader_job;

/* `*pixels` gets float RGBA for each draw that the runner finished, in order, even if it then crashed or
 * hung. It is NULL if the runner is missing or the shader does not compile. */
bool shader_run(const shader_job *job, FILE **pixels, sdfref_error *error);

/* Reads the next draw into a packed float image. */
bool read_draw(FILE *pixels, const sdfref_image *image);

#endif
