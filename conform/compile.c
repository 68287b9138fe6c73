/* From a pipeline's files to a program on the runner, and from a compiler's messages to the user's lines. */
#include "conform/job.h"
#include "conform/source.h"
#include "conform/spirv.h"
#include "oracle/judge.h"
#include "runners/shader_text.h"

#include <stdlib.h>
#include <string.h>

/* What sdfref's own code around a function is written in, and the oldest desktop GLSL that takes it. */
static const char WRAPPER_VERSION[] = "300 es";
enum { OLDEST_WRAPPED_VERSION = 140 };

typedef struct {
    job *job;
    pipeline_plan *plan;
    const char *version; /* in place of the files' own, or NULL */
    source texts[STAGE_COUNT];
} compilation;

/* A vertex stage that states no version takes the fragment stage's. */
static bool join_stages(compilation *c, sdfref_error *error) {
    const pipeline_plan *plan = c->plan;
    const char *fallback = c->job->needs                            ? WRAPPER_VERSION
                           : plan->language == LANGUAGE_VULKAN_GLSL ? "450"
                                                                    : "100";
    for (size_t i = STAGE_COUNT; i-- > 0; fallback = c->texts[STAGE_FRAGMENT].version) {
        const source_recipe recipe = {plan->stages[i].pieces,
                                      plan->folders,
                                      plan->stages[i].defines,
                                      plan->live[i],
                                      plan->language,
                                      c->version,
                                      fallback,
                                      c->job->needs != NULL};
        source_release(&c->texts[i]);
        if (recipe.pieces && !source_join(&c->texts[i], &recipe, error))
            return false;
    }
    return true;
}

static bool open_runner(compilation *c, sdfref_error *error) {
    job *j = c->job;
    const language_info *info = &language_table[c->plan->language];
    const bool is_glsl = c->plan->language == LANGUAGE_GLSL, turned = is_glsl && j->top_down;
    const runner_kind kind =
        is_glsl && version_is_desktop(c->texts[STAGE_FRAGMENT].version) ? RUNNER_GL : info->runner;
    const bool clip_y_up = info->clip_y_up && !turned, bottom_up = info->bottom_up && !turned;
    if (j->runner.program) {
        /* Desktop OpenGL takes ES shaders too. */
        const bool fits = kind == j->runner.kind || (kind == RUNNER_GLES && j->runner.kind == RUNNER_GL);
        return (fits && clip_y_up == j->clip_y_up && bottom_up == j->bottom_up) ||
               BAD_INPUT(
                   error,
                   "%s: its pipelines draw to one target, so they must be for one API, and %s is for another",
                   j->path, c->plan->path);
    }
    j->clip_y_up = clip_y_up;
    j->bottom_up = bottom_up;
    j->textures = (texture_store){.runner = &j->runner, .as_bytes = j->options.is_timed, .beside = j->path};
    message reply = {0};
    const bool ok =
        runner_start(&j->runner, kind, j->options.seconds, error) &&
        runner_ask(&j->runner,
                   (request){json_pack("{ss sb sb}", "request", "open", "desktop", kind == RUNNER_GL, "core",
                                       !j->needs)},
                   &reply, error) &&
        (whole_of(reply.fields, "version") == DRAW_LIST_VERSION ||
         FAIL(error, SDFREF_ERROR_DEVICE, "%s is of another release of sdfref", j->runner.program));
    append_text(j->device, sizeof j->device, "%s", text_of(reply.fields, "device"));
    message_release(&reply);
    return ok && texture_store_begin(&j->textures, error);
}

static json_t *stage_json(const compilation *c, size_t which, json_t *locations, sdfref_error *error) {
    const pipeline_plan *plan = c->plan;
    const stage_plan *stage = &plan->stages[which];
    if (language_table[plan->language].through_spirv)
        return translate_stage(&c->texts[which], plan->language, stage_names[which],
                               stage->entry ? stage->entry : "main", locations, c->job->options.seconds,
                               error);
    json_t *wesl = plan->language != LANGUAGE_WESL
                       ? NULL
                       : json_pack("{so sO sO sO*}", "path", text_json(plan->path), "packages",
                                   plan->packages, "defines", stage->defines, "constants", plan->constants);
    json_t *json = json_pack("{so ss* so*}", "text", text_json(c->texts[which].text), "entry", stage->entry,
                             "wesl", wesl);
    if (!json)
        (void)OUT_OF_MEMORY(error);
    return json;
}

/* The reply may be a refusal. */
static json_t *ask_compiler(const compilation *c, sdfref_error *error) {
    job *j = c->job;
    json_t *fields =
        json_pack("{ss sO so sb ss si sb sb s{}}", "request", "compile", "blend", c->plan->blend, "constants",
                  c->plan->constants ? json_incref((json_t *)c->plan->constants) : json_object(), "clamp",
                  !j->needs && !j->options.is_timed, "format", j->options.is_timed ? "u8" : "f32", "half",
                  j->options.half_bits, "precise", j->is_precise, "android",
                  c->plan->language == LANGUAGE_AGSL && !j->is_quiet, "names");
    json_t *names = json_incref(json_object_get(fields, "names")), *locations = json_object(), *reply = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < STAGE_COUNT; i++) {
        if (!c->plan->stages[i].pieces)
            continue;
        json_t *stage = stage_json(c, i, locations, error);
        reply = json_object_get(stage, "refused") ? json_incref(stage) : NULL;
        ok = stage && !reply;
        json_object_update(names, json_object_get(stage, "names"));
        json_object_set_new(fields, stage_names[i], stage);
    }
    message answer = {0};
    if (ok && runner_ask(&j->runner, (request){json_incref(fields)}, &answer, error) &&
        (!language_table[c->plan->language].through_spirv || json_object_get(answer.fields, "refused") ||
         restore_names(answer.fields, names, error)))
        reply = json_incref(answer.fields);
    /* The runner's lines are those of the translation, which the user has never seen. */
    for (size_t i = 0; ok && language_table[c->plan->language].through_spirv &&
                       i < json_array_size(json_object_get(reply, "refused"));
         i++)
        json_object_del(json_array_get(json_object_get(reply, "refused"), i), "line");
    message_release(&answer);
    json_decref(names);
    json_decref(locations);
    json_decref(fields);
    return reply;
}

static size_t stage_of(const json_t *complaint) {
    return strcmp(text_of(complaint, "stage"), "vertex") == 0 ? STAGE_VERTEX : STAGE_FRAGMENT;
}

/* Only the first question that the compiler reaches is sure: what it includes may decide the later ones. */
static bool takes_answer(compilation *c, const json_t *refused) {
    for (size_t i = 0; i < json_array_size(refused); i++) {
        const size_t stage = stage_of(json_array_get(refused, i));
        const char *question = strstr(text_of(json_array_get(refused, i), "text"), SOURCE_QUESTION);
        const char *key =
            question ? json_string_value(json_array_get(
                           c->texts[stage].questions, strtoul(question + strlen(SOURCE_QUESTION), NULL, 10)))
                     : NULL;
        if (key)
            return json_object_set_new_nocheck(c->plan->live[stage], key, json_true()) == 0;
    }
    return false;
}

static json_t *compile_until_settled(compilation *c, sdfref_error *error) {
    for (;;) {
        json_t *reply = join_stages(c, error) && open_runner(c, error) ? ask_compiler(c, error) : NULL;
        if (!takes_answer(c, json_object_get(reply, "refused")))
            return reply;
        json_decref(reply);
    }
}

/* A linker gives no line, but quotes a name: `v_uv' or "v_uv". */
static source_place place_by_name(const compilation *c, const char *text) {
    source_place found = {0};
    for (; !found.file && (text = strpbrk(text, "`'\"")); text++) {
        char word[128] = "";
        append_text(word, sizeof word, "%.*s", (int32_t)word_length(text + 1), text + 1);
        for (size_t stage = STAGE_COUNT; *word && !found.file && stage-- > 0;)
            found = source_find(&c->texts[stage], word);
    }
    return found.file ? found : source_find(&c->texts[STAGE_FRAGMENT], "main");
}

/* Appends "file:line: text", and returns whether the fault lies in the user's own text. */
static bool describe(const compilation *c, const json_t *complaint, char *text, size_t size) {
    const int32_t line = whole_of(complaint, "line");
    const char *file = json_string_value(json_object_get(complaint, "file")),
               *words = text_of(complaint, "text");
    const source_place at = file        ? (source_place){file, (uint32_t)line}
                            : line == 0 ? place_by_name(c, words)
                                        : source_place_of(&c->texts[stage_of(complaint)], line);
    if (at.file)
        append_text(text, size, "%s:%u: %s", at.file, at.number, words);
    else
        append_text(text, size, "%s: %s", c->plan->path, words);
    return at.file != NULL;
}

static bool report_refusal(const compilation *c, const json_t *refused, sdfref_error *error) {
    char text[sizeof error->message - 256] = "";
    bool all_inside = true;
    for (size_t i = 0; i < json_array_size(refused); i++) {
        append_text(text, sizeof text, "\n");
        all_inside = describe(c, json_array_get(refused, i), text, sizeof text) && all_inside;
    }
    const source *fragment = &c->texts[STAGE_FRAGMENT];
    if (!all_inside && c->job->needs)
        append_text(text, sizeof text, "\nIt must define %s", c->job->needs);
    else if (!c->job->needs && c->plan->language == LANGUAGE_GLSL && !c->version &&
             !fragment->version_place.file)
        append_text(
            text, sizeof text,
            "\nIt has no #version, so it was read as GLSL ES 1.00; a pipeline's `version` sets another.");
    return BAD_INPUT(error, "%s does not compile:%s", c->plan->path, text);
}

static void pass_on_warnings(const compilation *c, const json_t *warnings) {
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        const json_t *warning = json_array_get(warnings, i);
        char text[1024] = "";
        if (json_is_string(warning))
            append_text(text, sizeof text, "%s: %s", c->plan->path, json_string_value(warning));
        else
            describe(c, warning, text, sizeof text);
        job_warn(c->job, "%s", text);
    }
}

/* The first release compiled every wrapped shader as ES 3.00, whatever its #version, so one that cannot be
 * built as it says still gets that. */
static json_t *compile_wrapped(compilation *c, sdfref_error *error) {
    const source *text = &c->texts[STAGE_FRAGMENT];
    const bool is_too_old = strtol(text->version, NULL, 10) < OLDEST_WRAPPED_VERSION;
    json_t *reply = is_too_old ? NULL : compile_until_settled(c, error);
    if ((!is_too_old && !json_object_get(reply, "refused")) || strcmp(text->version, WRAPPER_VERSION) == 0)
        return reply;
    char warning[512] = "";
    append_text(warning, sizeof warning,
                "%s:%u: compiled as #version %s, since with sdfref's code around it, it does not build as "
                "#version %s",
                text->version_place.file, text->version_place.number, WRAPPER_VERSION, text->version);
    compilation again = {c->job, c->plan, WRAPPER_VERSION};
    json_t *second = compile_until_settled(&again, error);
    const bool stands = is_too_old || (second && !json_object_get(second, "refused"));
    if (stands && second)
        job_warn(c->job, "%s", warning);
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        source_release(stands ? &c->texts[i] : &again.texts[i]);
        c->texts[i] = stands ? again.texts[i] : c->texts[i];
    }
    json_decref(stands ? reply : second);
    return stands ? second : reply;
}

json_t *compile_pipeline(job *j, pipeline_plan *plan, sdfref_error *error) {
    compilation c = {j, plan, plan->version};
    json_t *reply = NULL;
    if (join_stages(&c, error)) {
        for (size_t i = 0;
             plan->language == LANGUAGE_GLSL && !plan->states_language && !j->needs && i < STAGE_COUNT; i++)
            plan->language =
                c.texts[i].text && is_for_vulkan(&c.texts[i]) ? LANGUAGE_VULKAN_GLSL : LANGUAGE_GLSL;
        reply = j->needs && plan->language == LANGUAGE_GLSL ? compile_wrapped(&c, error)
                                                            : compile_until_settled(&c, error);
    }
    const json_t *refused = json_object_get(reply, "refused");
    if (refused && !report_refusal(&c, refused, error)) {
        json_decref(reply);
        reply = NULL;
    }
    pass_on_warnings(&c, json_object_get(reply, "warnings"));
    for (size_t i = 0; i < STAGE_COUNT; i++)
        source_release(&c.texts[i]);
    return reply;
}
