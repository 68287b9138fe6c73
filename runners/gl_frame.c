/* A frame's draws, kept so that they can be issued again with nothing left to parse or upload. */
#include "runners/gl.h"

#include <stdlib.h>
#include <string.h>

/* Frames that are timed go round several targets, so that none stays in a GPU's cache. */
enum { MOST_TARGETS = 8 };

typedef struct {
    GLuint texture, sampler;
} gl_binding;

typedef struct {
    const gl_pipeline *pipeline;
    GLsizei index_count, instances;
    size_t indices, vertices, instance_data; /* offsets in the frame's bytes */
    uint32_t per_vertex;                     /* a bit for each attribute */
    GLint scissor[4];
    size_t (*buffers)[2]; /* offset and size */
    gl_binding *textures;
} gl_draw;

static struct {
    GLsizei width, height;
    GLenum format;
    GLint window[4];
    GLfloat clear[4];
    GLuint buffer, framebuffers[MOST_TARGETS], storage[MOST_TARGETS];
    uint8_t *bytes;
    gl_draw *draws;
    size_t draw_count;
} frame;

static GLuint *textures;
static size_t texture_count, texture_capacity;

static bool is_float(const json_t *request) { return strcmp(text_of(request, "format"), "f32") == 0; }

json_t *gl_load_texture(const message *request) {
    const size_t id = (size_t)whole_of(request->fields, "texture");
    GLuint *grown = reserve(textures, &texture_capacity, id + 1, sizeof *textures, NULL);
    if (!grown)
        return NULL;
    textures = grown;
    while (texture_count <= id)
        glGenTextures(1, &textures[texture_count++]);
    const bool floats = is_float(request->fields);
    glBindTexture(GL_TEXTURE_2D, textures[id]);
    glTexImage2D(GL_TEXTURE_2D, 0, floats ? GL_RGBA32F : GL_RGBA8, whole_of(request->fields, "width"),
                 whole_of(request->fields, "height"), 0, GL_RGBA, floats ? GL_FLOAT : GL_UNSIGNED_BYTE,
                 request->bytes);
    /* Not every ES device can filter floats, and a job without pictures must not need that. */
    if (id > 0)
        glGenerateMipmap(GL_TEXTURE_2D);
    return json_object();
}

static GLuint sampler_for(int32_t filter, int32_t wrap) {
    static const GLint filters[] = {GL_LINEAR, GL_NEAREST, GL_LINEAR_MIPMAP_LINEAR};
    static const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    static GLuint samplers[COUNT(filters)][COUNT(wraps)];
    GLuint *sampler = &samplers[filter][wrap];
    if (!*sampler) {
        glGenSamplers(1, sampler);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, filters[filter]);
        glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
                            filters[filter] == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[wrap]);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[wrap]);
    }
    return *sampler;
}

static bool read_draw(const json_t *fields, gl_pipeline *const *pipelines, gl_draw *draw) {
    const gl_pipeline *p = pipelines[whole_of(fields, "pipeline")];
    const json_t *offsets = json_object_get(fields, "offsets");
    *draw = (gl_draw){.pipeline = p,
                      .index_count = whole_of(fields, "indices"),
                      .instances = whole_of(fields, "instances"),
                      .indices = size_at(offsets, 0),
                      .vertices = size_at(offsets, 1),
                      .instance_data = size_at(offsets, 2),
                      .buffers = allocate(p->block_count + 1, sizeof *draw->buffers, NULL),
                      .textures = allocate(p->sampler_count, sizeof *draw->textures, NULL)};
    if (!draw->buffers || !draw->textures)
        return false;
    const json_t *per_vertex = json_object_get(fields, "per_vertex");
    for (size_t i = 0; i < p->attribute_count; i++)
        for (size_t k = 0; k < json_array_size(per_vertex); k++)
            draw->per_vertex |= (uint32_t)(size_at(per_vertex, k) == p->attributes[i].offset) << i;
    for (size_t i = 0; i < 4; i++)
        draw->scissor[i] = whole_at(json_object_get(fields, "scissor"), i);
    for (size_t i = 0; i <= p->block_count; i++)
        for (size_t k = 0; k < 2; k++)
            draw->buffers[i][k] = size_at(json_array_get(json_object_get(fields, "buffers"), i), k);
    for (size_t i = 0; i < p->sampler_count; i++) {
        const json_t *bound = json_array_get(json_object_get(fields, "textures"), i);
        draw->textures[i] =
            (gl_binding){textures[size_at(bound, 0)], sampler_for(whole_at(bound, 1), whole_at(bound, 2))};
    }
    return true;
}

static void resize_targets(GLsizei width, GLsizei height, GLenum format) {
    if (width == frame.width && height == frame.height && format == frame.format)
        return;
    glDeleteFramebuffers(MOST_TARGETS, frame.framebuffers);
    glDeleteRenderbuffers(MOST_TARGETS, frame.storage);
    memset(frame.framebuffers, 0, sizeof frame.framebuffers);
    memset(frame.storage, 0, sizeof frame.storage);
    frame.width = width;
    frame.height = height;
    frame.format = format;
}

json_t *gl_load_frame(const message *request, gl_pipeline *const *pipelines, FILE *draws) {
    const json_t *fields = request->fields;
    for (size_t i = 0; i < frame.draw_count; i++) {
        free(frame.draws[i].buffers);
        free(frame.draws[i].textures);
    }
    free(frame.draws);
    free(frame.bytes);
    resize_targets(whole_of(fields, "width"), whole_of(fields, "height"),
                   is_float(fields) ? GL_RGBA32F : GL_RGBA8);
    for (size_t i = 0; i < 4; i++) {
        frame.window[i] = whole_at(json_object_get(fields, "window"), i);
        frame.clear[i] = (GLfloat)json_number_value(json_array_get(json_object_get(fields, "clear"), i));
    }
    if (!frame.buffer)
        glGenBuffers(1, &frame.buffer);
    glBindBuffer(GL_ARRAY_BUFFER, frame.buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, frame.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)request->size, request->bytes, GL_STATIC_DRAW);
    frame.draw_count = (size_t)whole_of(fields, "draws");
    frame.draws = allocate(frame.draw_count, sizeof *frame.draws, NULL);
    frame.bytes = allocate(request->size, 1, NULL);
    bool ok = frame.draws && frame.bytes;
    if (ok && request->size)
        memcpy(frame.bytes, request->bytes, request->size);
    for (size_t i = 0; ok && i < frame.draw_count; i++) {
        message draw;
        ok = message_read(draws, &draw) && read_draw(draw.fields, pipelines, &frame.draws[i]);
        message_release(&draw);
    }
    return ok ? json_object() : NULL;
}

static void set_uniform(const gl_variable *v, const void *numbers) {
    static void (*const floats[])(GLint, GLsizei, const GLfloat *) = {glUniform1fv, glUniform2fv,
                                                                      glUniform3fv, glUniform4fv};
    static void (*const ints[])(GLint, GLsizei, const GLint *) = {glUniform1iv, glUniform2iv, glUniform3iv,
                                                                  glUniform4iv};
    static void (*const uints[])(GLint, GLsizei, const GLuint *) = {glUniform1uiv, glUniform2uiv,
                                                                    glUniform3uiv, glUniform4uiv};
    static void (*const matrices[3][3])(GLint, GLsizei, GLboolean, const GLfloat *) = {
        {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
        {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
        {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};
    const gl_type *type = v->type;
    if (type->columns > 1)
        matrices[type->columns - 2][type->rows - 2](v->location, v->count, GL_FALSE, numbers);
    else if (type->scalar == GL_FLOAT)
        floats[type->rows - 1](v->location, v->count, numbers);
    else if (type->scalar == GL_INT)
        ints[type->rows - 1](v->location, v->count, numbers);
    else
        uints[type->rows - 1](v->location, v->count, numbers);
}

static size_t variable_size(const gl_variable *v) {
    return sizeof(GLfloat) * (size_t)(v->type->rows * v->type->columns * v->count);
}

/* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer. */
static const void *as_pointer(size_t offset) { return (const void *)offset; }

static void set_attributes(const gl_draw *draw) {
    const gl_pipeline *p = draw->pipeline;
    for (size_t i = 0; i < p->attribute_count; i++) {
        const gl_variable *v = &p->attributes[i];
        const bool per_vertex = draw->per_vertex >> i & 1;
        for (GLint column = 0; column < v->type->columns * v->count; column++) {
            const GLuint location = (GLuint)(v->location + column);
            const void *at = as_pointer((per_vertex ? draw->vertices : draw->instance_data) + v->offset +
                                        sizeof(GLfloat) * (size_t)(column * v->type->rows));
            glEnableVertexAttribArray(location);
            glVertexAttribDivisor(location, !per_vertex);
            if (v->type->scalar == GL_FLOAT)
                glVertexAttribPointer(location, v->type->rows, GL_FLOAT, GL_FALSE, (GLsizei)p->vertex_size,
                                      at);
            else
                glVertexAttribIPointer(location, v->type->rows, v->type->scalar, (GLsizei)p->vertex_size, at);
        }
    }
}

static void use_pipeline(const gl_pipeline *p) {
    const GLenum *blend = p->blend;
    GLint locations = 0;
    glGetIntegerv(GL_MAX_VERTEX_ATTRIBS, &locations);
    for (GLint i = 0; i < locations; i++)
        glDisableVertexAttribArray((GLuint)i);
    glUseProgram(p->program);
    glBlendFuncSeparate(blend[0], blend[1], blend[3], blend[4]);
    glBlendEquationSeparate(blend[2], blend[5]);
    const bool replaces =
        blend[0] == GL_ONE && blend[1] == GL_ZERO && blend[3] == GL_ONE && blend[4] == GL_ZERO;
    (replaces ? glDisable : glEnable)(GL_BLEND);
}

/* As a renderer would, it sets only what differs from the draw before. */
static void issue(const gl_draw *draw, const gl_draw *before) {
    const gl_pipeline *p = draw->pipeline;
    const bool follows = before && before->pipeline == p;
    if (!follows)
        use_pipeline(p);
    for (const gl_variable *v = p->uniforms; v < p->uniforms + p->uniform_count; v++) {
        const uint8_t *numbers = frame.bytes + draw->buffers[0][0] + v->offset;
        if (!follows ||
            memcmp(numbers, frame.bytes + before->buffers[0][0] + v->offset, variable_size(v)) != 0)
            set_uniform(v, numbers);
    }
    for (size_t i = 0; i < p->block_count; i++)
        glBindBufferRange(p->blocks[i].target, p->blocks[i].binding, frame.buffer,
                          (GLintptr)draw->buffers[i + 1][0], (GLsizeiptr)draw->buffers[i + 1][1]);
    for (GLuint i = 0; i < p->sampler_count; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, draw->textures[i].texture);
        glBindSampler(i, draw->textures[i].sampler);
    }
    if (!follows || draw->vertices != before->vertices || draw->instance_data != before->instance_data ||
        draw->per_vertex != before->per_vertex)
        set_attributes(draw);
    glScissor(draw->scissor[0], draw->scissor[1], draw->scissor[2], draw->scissor[3]);
    glDrawElementsInstanced(GL_TRIANGLES, draw->index_count, GL_UNSIGNED_INT, as_pointer(draw->indices),
                            draw->instances);
}

json_t *gl_draw_frames(int32_t count) {
    glEnable(GL_SCISSOR_TEST);
    glDisable(GL_DITHER);
    glClearColor(frame.clear[0], frame.clear[1], frame.clear[2], frame.clear[3]);
    for (int32_t i = 0; i < count; i++) {
        const int32_t target = i % MOST_TARGETS;
        if (!frame.framebuffers[target] && !gl_target(frame.format, frame.width, frame.height,
                                                      &frame.framebuffers[target], &frame.storage[target])) {
            glGetError();
            return json_pack("{so}", "failed",
                             json_sprintf("%s cannot draw to %dx%d pixels", glGetString(GL_RENDERER),
                                          frame.width, frame.height));
        }
        glBindFramebuffer(GL_FRAMEBUFFER, frame.framebuffers[target]);
        glScissor(frame.window[0], frame.window[1], frame.window[2], frame.window[3]);
        glClear(GL_COLOR_BUFFER_BIT);
        for (size_t k = 0; k < frame.draw_count; k++)
            issue(&frame.draws[k], k ? &frame.draws[k - 1] : NULL);
    }
    glFinish();
    return json_object();
}

void *gl_read_window(size_t *size) {
    const bool floats = frame.format == GL_RGBA32F;
    *size = (size_t)frame.window[2] * (size_t)frame.window[3] * 4 * (floats ? sizeof(GLfloat) : 1);
    void *pixels = malloc(*size);
    if (pixels)
        glReadPixels(frame.window[0], frame.window[1], frame.window[2], frame.window[3], GL_RGBA,
                     floats ? GL_FLOAT : GL_UNSIGNED_BYTE, pixels);
    return pixels;
}
