/* The articles' design: one instanced quad for each shape, blended by the graphics hardware. */
#include "base/embed.h"
#include "bench/engine.h"
#include "reference/figure.h"
#include "runners/headless_gl.h"
#include "scene/features.h"

#include <stdlib.h>
#include <string.h>

EMBED(quads_vertex, "bench/quads.vert");
EMBED(quads_fragment, "bench/quads.frag");

enum { TARGETS = 8, ATTRIBUTES = 6 };

typedef struct {
    float4 box, form, ramp, first, second, border;
} instance;

typedef struct {
    GLuint program, buffer, framebuffers[TARGETS], storage[TARGETS];
    GLsizei instances;
    size_t target_count, drawn;
} gl_state;

static float4 color_floats(sdfref_color straight) {
    const rgba c = premultiplied(straight);
    return four_floats(c.r, c.g, c.b, c.a);
}

static instance *add_instances(instance *next, const figure *fig) {
    const sdfref_shape *shape = fig->shape;
    const outline *outer = &fig->outer;
    const double scale = fig->scene->scale;
    for (size_t i = shape->shadow_count; i-- > 0;) {
        const outline *cast = &fig->shadows[i];
        const double sigma = greater(shape->shadows[i].sigma * scale, fig->formulas.outer.sharp_sigma);
        *next++ = (instance){
            .box = four_floats(cast->origin.x, cast->origin.y, cast->high.x, cast->high.y),
            .form = four_floats(cast->radii[0].x, 0, sigma, 3 * sigma),
            .ramp = four_floats(cast->origin.x - outer->origin.x, cast->origin.y - outer->origin.y, 0, 0),
            .first = color_floats(shape->shadows[i].color)};
    }
    *next = (instance){
        .box = four_floats(outer->origin.x, outer->origin.y, outer->high.x, outer->high.y),
        .form = four_floats(outer->radii[0].x, shape->border ? shape->border->widths[0] * scale : 0, 0, 0.5),
        .first = color_floats(shape->fill.color),
        .border = color_floats(shape->border ? shape->border->paint.color : (rgba){0})};
    if (paint_is_gradient(&shape->fill)) {
        const paint_context context = figure_paint_context(fig);
        const double middle = gradient_position(&context, &shape->fill, outer->origin);
        next->ramp = four_floats(
            middle, gradient_position(&context, &shape->fill, add(outer->origin, (vec){1, 0})) - middle,
            gradient_position(&context, &shape->fill, add(outer->origin, (vec){0, 1})) - middle, 0);
        next->first = color_floats(shape->fill.gradient->stops[0].color);
        next->second = color_floats(shape->fill.gradient->stops[1].color);
    }
    return next + 1;
}

static bool send_instances(const sdfref_scene *scene, gl_state *gl, sdfref_error *error) {
    size_t count = 0, room = 0;
    for (size_t i = 0; i < scene->shape_count; i++)
        room += 1 + scene->shapes[i].shadow_count;
    uint32_t *order = scene_order(scene, &count, error);
    instance *instances = order ? allocate(room, sizeof *instances, error) : NULL, *next = instances;
    for (size_t i = 0; next && i < count; i++) {
        figure fig;
        next = figure_begin(&fig, scene, &scene->shapes[order[i]], scene->options) || OUT_OF_MEMORY(error)
                   ? add_instances(next, &fig)
                   : NULL;
        figure_release(&fig);
    }
    const bool ok = next != NULL;
    gl->instances = ok ? (GLsizei)(next - instances) : 0;
    glGenBuffers(1, &gl->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, gl->buffer);
    glBufferData(GL_ARRAY_BUFFER, gl->instances * (GLsizeiptr)sizeof(instance), instances, GL_STATIC_DRAW);
    for (GLuint i = 0; i < ATTRIBUTES; i++) {
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer.
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(instance), (const void *)(i * sizeof(float4)));
        glVertexAttribDivisor(i, 1);
    }
    free(instances);
    free(order);
    return ok;
}

static bool open_gl(session *s, sdfref_error *error) {
    const uint32_t lacking =
        scene_features(s->scene) &
        ~(uint32_t)(FEATURE_RADIUS | FEATURE_BORDER | FEATURE_GRADIENT | FEATURE_SHADOW | FEATURE_CIRCLE);
    if (lacking)
        return SKIP(error, "it does not draw the feature \"%s\"", feature_names[__builtin_ctz(lacking)]);
    if (!glGetString(GL_RENDERER) && !gl_open(false))
        return SKIP(error, "no EGL device gives an OpenGL ES 3 context");
    gl_state *gl = s->state = allocate(1, sizeof *gl, error);
    if (!gl)
        return false;
    append_text(s->label, sizeof s->label, "%s", (const char *)glGetString(GL_RENDERER));
    const bool software = strstr(s->label, "llvmpipe");
    char log[1024] = "";
    gl->program = gl_program(quads_vertex, quads_fragment, log, sizeof log);
    gl->target_count = software ? 1 : TARGETS;
    s->batch = (int32_t)gl->target_count;
    bool ok = gl->program || FAIL(error, SDFREF_ERROR_DEVICE, "the GL shaders do not compile: %s", log);
    for (size_t i = 0; ok && i < gl->target_count; i++)
        ok = gl_target(GL_RGBA8, s->frame.width, s->frame.height, &gl->framebuffers[i], &gl->storage[i]) ||
             SKIP(error, "the frame is too large for GL");
    if (!ok || !send_instances(s->scene, gl, error))
        return false;
    const float4 background = color_floats(s->scene->background);
    glUseProgram(gl->program);
    glUniform2f(glGetUniformLocation(gl->program, "frame"), (GLfloat)s->frame.width,
                (GLfloat)s->frame.height);
    glClearColor(background.x, background.y, background.z, background.w);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return !software || is_quick_enough(covered_pixels(s->scene) / 3e7, error);
}

static bool draw_gl(session *s, sdfref_error *error) {
    gl_state *gl = s->state;
    for (int32_t i = 0; i < s->batch; i++) {
        glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffers[++gl->drawn % gl->target_count]);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, gl->instances);
    }
    glFinish();
    return glGetError() == GL_NO_ERROR || FAIL(error, SDFREF_ERROR_DEVICE, "GL reports an error");
}

static bool fetch_gl(session *s, sdfref_error *error) {
    glReadPixels(0, 0, s->frame.width, s->frame.height, GL_RGBA, GL_UNSIGNED_BYTE, s->frame.pixels);
    return glGetError() == GL_NO_ERROR || FAIL(error, SDFREF_ERROR_DEVICE, "GL cannot read the frame");
}

static void close_gl(session *s) {
    gl_state *gl = s->state;
    if (!gl)
        return;
    glDeleteFramebuffers(TARGETS, gl->framebuffers);
    glDeleteRenderbuffers(TARGETS, gl->storage);
    glDeleteBuffers(1, &gl->buffer);
    glDeleteProgram(gl->program);
    free(gl);
}

const engine gl_engine = {"gl", NULL, PICTURE_PEER, false, NULL, open_gl, draw_gl, fetch_gl, close_gl};
