/* The GLSL runner; conform/runner.c describes what a runner does. Rows are written from gl_FragCoord.y = 0.5
 * up.
 */
#include "base/file.h"
#include "base/limits.h"
#include "runners/headless_gl.h"

#include <jansson.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_BAD_SHADER = 2, EXIT_MISSING = 3, MOST_NUMBERS = 1024 };

static const char COVER_SCREEN[] =
    "#version 300 es\nvoid main() {\n"
    "    gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1);\n}\n";

/* Mesa starts a message with "0:12(5):", NVIDIA with "0(12) :", and most others with "ERROR: 0:12:". */
static void print_messages(char *log) {
    regex_t place;
    if (regcomp(&place, "[0-9]+[:(]([0-9]+)[^:]*: *", REG_EXTENDED) != 0)
        return;
    for (const char *line; (line = strsep(&log, "\n"));) {
        regmatch_t found[2];
        if (regexec(&place, line, 2, found, 0) == 0)
            printf("@%ld %s\n", strtol(line + found[1].rm_so, NULL, 10), line + found[0].rm_eo);
        else if (*line)
            printf("@0 %s\n", line);
    }
    regfree(&place);
}

static GLsizei whole(const json_t *object, const char *key) {
    return (GLsizei)json_integer_value(json_object_get(object, key));
}

static void set_uniform(GLint place, GLenum type, GLsizei count, const GLfloat *numbers) {
    const GLint wholes[] = {(GLint)numbers[0], (GLint)numbers[1], (GLint)numbers[2], (GLint)numbers[3]};
    switch (type) {
    case GL_FLOAT: glUniform1fv(place, count, numbers); break;
    case GL_FLOAT_VEC2: glUniform2fv(place, count, numbers); break;
    case GL_FLOAT_VEC3: glUniform3fv(place, count, numbers); break;
    case GL_FLOAT_VEC4: glUniform4fv(place, count, numbers); break;
    case GL_FLOAT_MAT2: glUniformMatrix2fv(place, 1, GL_FALSE, numbers); break;
    case GL_FLOAT_MAT3: glUniformMatrix3fv(place, 1, GL_FALSE, numbers); break;
    case GL_FLOAT_MAT4: glUniformMatrix4fv(place, 1, GL_FALSE, numbers); break;
    case GL_INT_VEC2: glUniform2iv(place, 1, wholes); break;
    case GL_INT_VEC3: glUniform3iv(place, 1, wholes); break;
    case GL_INT_VEC4: glUniform4iv(place, 1, wholes); break;
    case GL_UNSIGNED_INT: glUniform1ui(place, (GLuint)wholes[0]); break;
    default: glUniform1iv(place, 1, wholes);
    }
}

static void set_uniforms(GLuint program, const json_t *values, bool has_image, bool warns) {
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[256];
        GLint size;
        GLenum type;
        glGetActiveUniform(program, i, sizeof name, NULL, &size, &type, name);
        name[strcspn(name, "[")] = 0;
        const json_t *list = json_object_get(values, name);
        if (warns && !(type == GL_SAMPLER_2D ? has_image : list != NULL))
            printf("@warning %s is not set, so it is zero; %s sets it\n", name,
                   type == GL_SAMPLER_2D ? "--image" : "--uniform");
        GLfloat numbers[MOST_NUMBERS] = {0};
        for (size_t k = 0; k < json_array_size(list) && k < MOST_NUMBERS; k++)
            numbers[k] = (GLfloat)json_number_value(json_array_get(list, k));
        if (list)
            set_uniform(glGetUniformLocation(program, name), type, lesser_int(size, MOST_NUMBERS / 4),
                        numbers);
    }
}

/* As in Shadertoy, the picture's bottom row is at v = 0. It is held as floats, since Mesa filters bytes
 * roughly. */
static bool bind_image(const char *job_path, const json_t *image) {
    const GLsizei width = whole(image, "width"), height = whole(image, "height");
    char *path = path_beside(job_path, "image.rgba", NULL);
    file_bytes bytes = {0};
    GLfloat *row = calloc(4 * (size_t)width, sizeof *row);
    const bool ok = row && path && file_read(path, LIMIT_IMAGE_MIB, &bytes, NULL);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA16F, width, height);
    for (GLsizei y = 0; ok && y < height; y++) {
        for (size_t i = 0; i < 4 * (size_t)width; i++)
            row[i] = (GLfloat)(uint8_t)bytes.data[4 * (size_t)y * (size_t)width + i] / 255;
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, height - 1 - y, width, 1, GL_RGBA, GL_FLOAT, row);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    free(row);
    free(bytes.data);
    free(path);
    return ok;
}

static bool draw(const json_t *request, FILE *out) {
    const GLsizei width = whole(request, "width"), height = whole(request, "height");
    const size_t size = (size_t)width * (size_t)height * 4 * sizeof(GLfloat);
    GLuint framebuffer, storage;
    void *pixels = gl_target(GL_RGBA32F, width, height, &framebuffer, &storage) ? malloc(size) : NULL;
    if (pixels) {
        /* A discarded fragment draws nothing. */
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, pixels);
    }
    const GLenum fault = glGetError();
    const bool ok = pixels && fault == GL_NO_ERROR && fwrite(pixels, size, 1, out) == 1 && fflush(out) == 0;
    if (!ok)
        printf("cannot draw and save %dx%d float pixels on %s (GL error 0x%X)\n", width, height,
               (const char *)glGetString(GL_RENDERER), fault);
    free(pixels);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &storage);
    return ok;
}

static int run_job(const char *job_path, const json_t *job, FILE *out) {
    char log[4096] = "";
    if (!gl_open(false)) {
        puts("no EGL device gives an OpenGL ES 3 context");
        return EXIT_MISSING;
    }
    const GLuint program =
        gl_program(COVER_SCREEN, json_string_value(json_object_get(job, "source")), log, sizeof log);
    if (!program) {
        print_messages(log);
        return EXIT_BAD_SHADER;
    }
    glUseProgram(program);
    const json_t *draws = json_object_get(job, "draws"), *image = json_object_get(job, "image");
    bool ok = bind_image(job_path, image);
    for (size_t i = 0; ok && i < json_array_size(draws); i++) {
        set_uniforms(program, json_object_get(json_array_get(draws, i), "uniforms"),
                     json_is_true(json_object_get(image, "given")), i == 0);
        ok = draw(json_array_get(draws, i), out);
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    json_t *job = argc == 3 ? json_load_file(argv[1], 0, NULL) : NULL;
    FILE *out = job ? fopen(argv[2], "wbe") : NULL;
    const int status = out ? run_job(argv[1], job, out) : EXIT_FAILURE;
    json_decref(job);
    if (out)
        fclose(out);
    else
        puts("usage: glsl JOB OUTPUT; sdfref starts this runner itself");
    return status;
}
