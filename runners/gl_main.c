/* Takes sdfref's requests until the channel closes. */
#include "base/process.h"
#include "runners/gl.h"

#include <stdlib.h>
#include <string.h>

static gl_pipeline **pipelines;
static size_t pipeline_count, pipeline_capacity;

static json_t *open_device(const json_t *request) {
    const bool desktop = truth_of(request, "desktop");
    if (!gl_open(desktop))
        return json_pack("{ss}", "missing",
                         desktop ? "no EGL device gives an OpenGL 4.3 context"
                                 : "no EGL device gives an OpenGL ES 3.1 context");
    return json_pack("{si ss}", "version", DRAW_LIST_VERSION, "device", glGetString(GL_RENDERER));
}

static json_t *add_pipeline(const json_t *request) {
    gl_pipeline **grown = reserve(pipelines, &pipeline_capacity, pipeline_count + 1, sizeof(void *), NULL);
    gl_pipeline *pipeline = grown ? calloc(1, sizeof *pipeline) : NULL;
    if (!pipeline)
        return NULL;
    pipelines = grown;
    pipelines[pipeline_count] = pipeline;
    json_t *reply = gl_compile(request, pipeline);
    json_object_set_new(reply, "pipeline", json_integer((json_int_t)pipeline_count++));
    return reply;
}

static bool answer(const message *request, FILE *in, FILE *out) {
    const char *kind = text_of(request->fields, "request");
    json_t *reply = NULL;
    void *pixels = NULL;
    size_t size = 0;
    if (strcmp(kind, "open") == 0)
        reply = open_device(request->fields);
    else if (strcmp(kind, "compile") == 0)
        reply = add_pipeline(request->fields);
    else if (strcmp(kind, "texture") == 0)
        reply = gl_load_texture(request);
    else if (strcmp(kind, "frame") == 0)
        reply = gl_load_frame(request, pipelines, in);
    else if (strcmp(kind, "draw") == 0)
        reply = gl_draw_frames(whole_of(request->fields, "frames"));
    else if (strcmp(kind, "read") == 0 && (pixels = gl_read_window(&size)))
        reply = json_object();
    const GLenum fault = glGetError();
    if (fault != GL_NO_ERROR)
        json_object_set_new(reply, "failed",
                            json_sprintf("GL error 0x%X in the request \"%s\"", fault, kind));
    const bool ok = message_write(out, reply, pixels, size) && fflush(out) == 0;
    if (!ok)
        printf("cannot answer the request \"%s\": %m\n", kind);
    free(pixels);
    return ok;
}

int main(void) {
    FILE *in = fdopen(PEER_CHANNEL, "r"), *out = in ? fdopen(PEER_CHANNEL, "w") : NULL;
    bool ok = out != NULL;
    if (!ok)
        puts("sdfref starts this runner itself");
    for (message request; ok && message_read(in, &request); message_release(&request))
        ok = answer(&request, in, out);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
