#include "conform/job.h"

#include "image/image.h"
#include "report/report.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void pipeline_free(pipeline *p) {
    binding_release(&p->defaults);
    binding_release(&p->current);
    binding_release(&p->batched);
    inputs_release(&p->table);
    pipeline_release(&p->plan);
    free(p->last);
    free(p->name);
    free(p);
}

static bool prepare_bindings(job *j, pipeline *p, sdfref_error *error) {
    const uint32_t vertices = p->plan.vertex_count;
    p->last = allocate(p->table.buffer_count + RANGES_BESIDE_BUFFERS, sizeof *p->last, error);
    return p->last && binding_begin(&p->defaults, &p->table, vertices, error) &&
           binding_begin(&p->current, &p->table, vertices, error) &&
           binding_begin(&p->batched, &p->table, vertices, error) &&
           bind_values(&p->defaults, p->plan.values, &(binding_rules){&j->textures}, error);
}

bool job_add_pipeline(job *j, const char *name, json_t *description, sdfref_error *error) {
    pipeline **list =
        reserve(j->pipelines, &j->pipeline_capacity, j->pipeline_count + 1, sizeof(void *), error);
    j->pipelines = list ? list : j->pipelines;
    pipeline *p = list ? allocate(1, sizeof *p, error) : NULL;
    if (!p)
        return false;
    const place *at = KEY(KEY(NULL, "pipelines"), name);
    p->name = format_text(error, "%s", name);
    bool ok = p->name && (pipeline_read(&p->plan, description, at, j->needs ? NULL : j->path, error) ||
                          FAIL_WITHIN(error, "%s", j->path));
    json_t *reply = ok ? compile_pipeline(j, &p->plan, error) : NULL;
    p->id = whole_of(reply, "pipeline");
    ok = reply &&
         ((inputs_read(&p->table, reply, p->plan.instance_array, error) && prepare_bindings(j, p, error)) ||
          FAIL_WITHIN(error, "%s: pipelines.%s", j->path, name));
    json_decref(reply);
    if (ok)
        j->pipelines[j->pipeline_count++] = p;
    else
        pipeline_free(p);
    return ok;
}

void job_release(job *j) {
    for (size_t i = 0; i < j->pipeline_count; i++)
        pipeline_free(j->pipelines[i]);
    free(j->pipelines);
    batches_release(&j->batches);
    texture_store_release(&j->textures);
    runner_stop(&j->runner);
    json_decref(j->warned);
}

bool job_begin_frame(job *j, frame_setup frame, sdfref_error *error) {
    j->frame = frame;
    for (size_t i = 0; i < j->pipeline_count; i++)
        memset(j->pipelines[i]->last, 0,
               (j->pipelines[i]->table.buffer_count + RANGES_BESIDE_BUFFERS) * sizeof(byte_range));
    return batches_begin(&j->batches, error);
}

/* Runners count rows in the order of memory. */
static sdfref_area in_rows(const job *j, sdfref_area area) {
    area.y = j->bottom_up ? j->frame.height - area.y - area.height : area.y;
    return area;
}

static pipeline *pipeline_of(const job *j, const json_t *draw, sdfref_error *error) {
    const char *name = NULL;
    char names[512] = "";
    if (!read_string(FIELD(draw, NULL, "pipeline"), &name, error))
        return NULL;
    for (size_t i = 0; i < j->pipeline_count; i++) {
        if (name ? strcmp(j->pipelines[i]->name, name) == 0 : j->pipeline_count == 1)
            return j->pipelines[i];
        append_text(names, sizeof names, "%s%s", i ? ", " : "", j->pipelines[i]->name);
    }
    (void)(name ? BAD_INPUT(error, "there is no pipeline \"%.200s\"; there are: %s", name, names)
                : BAD_INPUT(error, "a draw must name its pipeline, one of: %s", names));
    return NULL;
}

/* A runner takes a quad's corners as shares of the frame. */
static bool bind_quad(job *j, pipeline *p, const json_t *quad, sdfref_error *error) {
    const double width = j->frame.width, height = j->frame.height;
    double box[4] = {0, 0, width, height};
    if (p->plan.stages[STAGE_VERTEX].pieces)
        return !quad ||
               BAD_INPUT(error,
                         "`quad` is for a pipeline with no vertex stage; this one places its own vertices");
    if (!read_numbers(quad, KEY(NULL, "quad"), COUNT(box), box, error))
        return false;
    const double left = box[0] / width, right = (box[0] + greater(box[2], 0)) / width;
    const double rows[] = {box[1] / height, (box[1] + greater(box[3], 0)) / height};
    const double top = j->bottom_up ? 1 - rows[0] : rows[0], bottom = j->bottom_up ? 1 - rows[1] : rows[1];
    json_t *corners = json_pack("[ffffffff]", left, top, right, top, left, bottom, right, bottom);
    const bool ok = corners ? bind_value(&p->current, "sdfref_corner", corners, &(binding_rules){0}, error)
                            : BAD_INPUT(error, "quad: its numbers are too large");
    json_decref(corners);
    return ok;
}

/* As with a quad, a pixel is inside if its centre is. */
static bool read_scissor(const job *j, const json_t *value, sdfref_area *scissor, sdfref_error *error) {
    double box[4] = {0, 0, j->frame.width, j->frame.height};
    if (!read_numbers(value, KEY(NULL, "scissor"), COUNT(box), box, error))
        return false;
    const double edges[] = {box[0], box[1], box[0] + box[2], box[1] + box[3]};
    int32_t at[4];
    for (size_t i = 0; i < COUNT(at); i++)
        at[i] = (int32_t)clamp(ceil(edges[i] - 0.5), 0, i % 2 ? j->frame.height : j->frame.width);
    *scissor = area_intersect(j->frame.window, (sdfref_area){at[0], at[1], at[2] - at[0], at[3] - at[1]});
    return true;
}

/* Names that the shader lacks are passed over. */
static bool bind_loosely(job *j, pipeline *p, const json_t *values, bool are_users, sdfref_error *error) {
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)values, name, value) {
        sdfref_error misfit = {0};
        if (!inputs_find(&p->table, name, &(input_group){0}, &misfit))
            continue;
        if (!bind_value(&p->current, name, value, &(binding_rules){&j->textures, true, &misfit}, error))
            return are_users ? FAIL_WITHIN(error, "--uniform") : false;
        if (are_users && misfit.status)
            job_warn(j, "--uniform %s: %s", name, misfit.message);
    }
    return true;
}

bool job_add_draw(job *j, const json_t *draw, const json_t *optional, sdfref_error *error) {
    const json_t *values = json_object_get(draw, "values");
    if (!json_is_object(draw) || (values && !json_is_object(values)))
        return BAD_INPUT(error, "a draw is an object, such as {pipeline: 'quad', values: {name: value}}");
    pipeline *p = check_keys(draw, NULL, NAMES("pipeline", "values", "quad", "scissor"), 0, NULL, error)
                      ? pipeline_of(j, draw, error)
                      : NULL;
    if (!p)
        return false;
    p->was_drawn = true;
    sdfref_area scissor;
    const bool ok = binding_copy(&p->current, &p->defaults, error) &&
                    bind_loosely(j, p, optional, false, error) &&
                    bind_values(&p->current, values, &(binding_rules){&j->textures}, error) &&
                    bind_loosely(j, p, j->options.uniforms, true, error) &&
                    bind_quad(j, p, json_object_get(draw, "quad"), error) &&
                    read_scissor(j, json_object_get(draw, "scissor"), &scissor, error) &&
                    (area_is_empty(scissor) || batches_add(&j->batches, p, in_rows(j, scissor), error));
    return ok || (j->needs ? false : FAIL_WITHIN(error, "pipeline %s", p->name));
}

bool job_send_frame(job *j, sdfref_error *error) {
    batch_list *list = &j->batches;
    if (!batches_end(list, error))
        return false;
    const sdfref_area w = in_rows(j, j->frame.window);
    const sdfref_color c = j->frame.clear;
    json_t *fields =
        json_pack("{ss si si ss s[iiii] s[ffff] sI}", "request", "frame", "width", j->frame.width, "height",
                  j->frame.height, "format", j->options.is_timed ? "u8" : "f32", "window", w.x, w.y, w.width,
                  w.height, "clear", c.r, c.g, c.b, c.a, "draws", (json_int_t)list->count);
    return runner_ask(&j->runner, (request){fields, list->bytes.data, list->bytes.size, list->text}, NULL,
                      error);
}

bool job_draw(job *j, int32_t frames, sdfref_error *error) {
    return runner_ask(&j->runner, (request){json_pack("{ss si}", "request", "draw", "frames", frames)}, NULL,
                      error);
}

bool job_read(job *j, sdfref_image *image, sdfref_error *error) {
    message reply;
    *image = (sdfref_image){.width = j->frame.window.width,
                            .height = j->frame.window.height,
                            .format = j->options.is_timed ? SDFREF_RGBA8 : SDFREF_RGBA_F32,
                            .bottom_up = j->bottom_up};
    const bool ok = runner_ask(&j->runner, (request){json_pack("{ss}", "request", "read")}, &reply, error) &&
                    (reply.size == image_stride(image) * (size_t)image->height ||
                     FAIL(error, SDFREF_ERROR_DEVICE, "the runner drew only part of the frame")) &&
                    sdfref_image_allocate(image, error);
    if (ok)
        memcpy(image->pixels, reply.bytes, reply.size);
    message_release(&reply);
    return ok;
}

void job_warn(job *j, const char *format, ...) {
    char text[sizeof(sdfref_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    j->warned = j->warned ? j->warned : json_object();
    if (j->is_quiet || json_object_get(j->warned, text))
        return;
    json_object_set_new_nocheck(j->warned, text, json_true());
    fflush(stdout);
    fputs("sdfref: warning: ", stderr);
    print_text(stderr, text);
    fputc('\n', stderr);
}

void job_warn_of_unset(job *j) {
    static const char *const flags[] = {"--uniform", "--image or --channel"};
    for (size_t i = 0; i < j->pipeline_count; i++)
        for (size_t kind = 0; j->pipelines[i]->was_drawn && kind < COUNT(flags); kind++) {
            char names[1024] = "";
            const size_t count = list_unset(&j->pipelines[i]->table, kind == 1, names, sizeof names);
            const char *state = count == 1 ? "is not set, so it is zero" : "are not set, so they are zero";
            if (count && j->needs)
                job_warn(j, "%s: %s %s; %s sets that", j->path, names, state, flags[kind]);
            else if (count)
                job_warn(j, "%s: pipeline %s: %s %s", j->path, j->pipelines[i]->name, names, state);
        }
}

void warn_of_unknown_uniforms(job *const *jobs, size_t count) {
    const char *name;
    json_t *value;
    json_object_foreach(jobs[0]->options.uniforms, name, value) {
        sdfref_error why = {0};
        bool known = false;
        for (size_t k = 0; k < count; k++)
            for (size_t i = 0; i < jobs[k]->pipeline_count; i++)
                known = known || inputs_find(&jobs[k]->pipelines[i]->table, name, &(input_group){0}, &why);
        if (!known)
            job_warn(jobs[0], "--uniform: %s", why.message);
    }
}
