#include "conform/effect.h"

#include "conform/nudge.h"
#include "conform/source.h"
#include "conform/wrapper.h"
#include "oracle/judge.h"
#include "runners/shader_text.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { FRAME_RATE = 60, SAMPLE_RATE = 44100, YEAR = 2000, TEXT_SIZE = 2048 };

/* In units of FLT_EPSILON: small ones for a shader that amplifies little, and larger ones for errors that add
 * up. */
static const double NUDGES[NUDGE_COUNT + 1] = {0, 1, -1, 2, -2, 3, -3, 5, -5};

static const char *const SHADERTOY_INPUTS[][2] = {{"iResolution", "vec3"},
                                                  {"iTime", "float"},
                                                  {"iTimeDelta", "float"},
                                                  {"iFrameRate", "float"},
                                                  {"iFrame", "int"},
                                                  {"iMouse", "vec4"},
                                                  {"iDate", "vec4"},
                                                  {"iSampleRate", "float"},
                                                  {"iChannelTime", "float[4]"},
                                                  {"iChannelResolution", "vec3[4]"},
                                                  {"iChannel0", "sampler2D"},
                                                  {"iChannel1", "sampler2D"},
                                                  {"iChannel2", "sampler2D"},
                                                  {"iChannel3", "sampler2D"}};

bool is_effect_file(const char *path) { return language_of_file(path, &(language){0}, NULL); }

static bool is_shadertoy(const effect *e) { return e->language == LANGUAGE_GLSL; }

static bool defines_macro(const char *text, const char *name) {
    for (const char *at = text; (at = find_word(at, "define")); at += strlen("define"))
        if (find_word(at, name) == at + strlen("define") + strspn(at + strlen("define"), " \t"))
            return true;
    return false;
}

/* A shader may declare an input itself, or use its name for something else. */
static void declare_inputs(char *text, const source *users) {
    json_t *declared = glsl_declarations(users->text);
    append_text(text, TEXT_SIZE, GLSL_PRECISION "%s",
                defines_macro(users->text, "HW_PERFORMANCE") ? "" : "#define HW_PERFORMANCE 1\n");
    for (size_t i = 0; i < COUNT(SHADERTOY_INPUTS); i++)
        if (!json_object_get(declared, SHADERTOY_INPUTS[i][0]))
            append_text(text, TEXT_SIZE, "uniform %s %s;\n", SHADERTOY_INPUTS[i][1], SHADERTOY_INPUTS[i][0]);
    json_decref(declared);
}

static void add_main(char *text, const effect *e, bool is_nudged) {
    char position[128] = "";
    append_text(position, sizeof position, is_shadertoy(e) ? "gl_FragCoord.xy" : "p");
    if (is_nudged)
        append_text(position, sizeof position, " + vec2(%d.0, %d.0) * " NUDGE_UNIFORM, e->inputs->width,
                    e->inputs->height);
    if (is_shadertoy(e))
        append_text(text, TEXT_SIZE,
                    GLSL_PRECISION
                    "out vec4 sdfref_color;\nvoid main() {\n    vec4 color = vec4(0, 0, 0, 1);\n"
                    "    mainImage(color, %s);\n    sdfref_color = color;\n}\n",
                    position);
    else if (is_nudged)
        append_text(text, TEXT_SIZE, "vec4 main(vec2 p) { return sdfref_main(%s); }\n", position);
}

static bool add_pipeline(effect *e, bool is_nudged, sdfref_error *error) {
    char before[TEXT_SIZE] = "", after[TEXT_SIZE] = "";
    json_t *file = json_string_nocheck(e->job.path), *pieces = json_pack("[O]", file);
    source users;
    /* The nudged text is edited whole, so it takes the answers that the compiler gave for the first. */
    const source_recipe recipe = {.pieces = pieces,
                                  .language = e->language,
                                  .default_version = "300 es",
                                  .live = is_nudged ? e->job.pipelines[0]->plan.live[STAGE_FRAGMENT] : NULL};
    bool ok = source_join(&users, &recipe, error);
    char *edited = ok && is_nudged ? nudged_text(users.text, !is_shadertoy(e), error) : NULL;
    ok = ok && (edited || !is_nudged);
    if (ok && is_shadertoy(e))
        declare_inputs(before, &users);
    add_main(after, e, is_nudged);
    json_t *description =
        json_pack("{s[{ss} o {ss}] ss ss}", "fragment", "text", before,
                  edited ? json_pack("{so}", "text", text_json(edited)) : json_incref(file), "text", after,
                  "blend", "none", "language", language_table[e->language].name);
    ok = ok && job_add_pipeline(&e->job, is_nudged ? "nudged" : "written", description, error);
    json_decref(description);
    json_decref(pieces);
    json_decref(file);
    source_release(&users);
    free(edited);
    return ok;
}

bool effect_open(effect *e, const char *path, shader_options settings, const effect_inputs *inputs,
                 sdfref_error *error) {
    *e = (effect){.job = {.path = path, .options = settings, .is_precise = true}, .inputs = inputs};
    if (!language_of_file(path, &e->language, error))
        return false;
    if (!is_shadertoy(e) && language_table[e->language].runner != RUNNER_SKIA)
        return BAD_INPUT(error,
                         "%s: a whole-frame shader is GLSL with mainImage, or AGSL or SkSL with main; its "
                         "language has no such convention",
                         path);
    e->job.needs = is_shadertoy(e) ? "void mainImage(out vec4 color, in vec2 position), and no main."
                                   : "half4 main(float2 position).";
    return add_pipeline(e, false, error) &&
           texture_store_use(&e->job.textures, inputs->images, CHANNEL_COUNT, sizeof *inputs->images, error);
}

void effect_close(effect *e) {
    if (e->has_nudged)
        e->job.pipelines[1]->was_drawn = false;
    job_warn_of_unset(&e->job);
    job_release(&e->job);
}

/* AGSL's iImage1 is Shadertoy's iChannel0. A child with another name takes the first channel. */
static size_t channel_named(const char *name) {
    const char *number = name + strcspn(name, "0123456789");
    const size_t index = strncmp(name, "iChannel", strlen("iChannel")) == 0 ? (size_t)(*number - '0')
                         : strncmp(name, "iImage", strlen("iImage")) == 0   ? (size_t)(*number - '1')
                                                                            : 0;
    return index < CHANNEL_COUNT ? index : 0;
}

/* Shadertoy holds a picture straight, with its bottom row at v = 0. */
static bool add_channels(const effect *e, json_t *values) {
    const input_table *table = &e->job.pipelines[0]->table;
    bool ok = true;
    for (const input *in = table->inputs; ok && in < table->inputs + table->count; in++) {
        const size_t i = channel_named(in->name);
        if (in->kind == INPUT_TEXTURE && e->inputs->images[i].pixels)
            ok = json_object_set_new(values, in->name,
                                     json_pack("{sI ss ss ss sb}", "image", (json_int_t)i, "filter",
                                               texture_filter_names[e->inputs->samplers[i].filter], "wrap",
                                               texture_wrap_names[e->inputs->samplers[i].wrap], "alpha",
                                               "straight", "flip",
                                               is_shadertoy(e) != e->inputs->upside_down[i])) == 0;
    }
    for (size_t i = 0; ok && i < CHANNEL_COUNT; i++) {
        char name[32];
        snprintf(name, sizeof name, "iChannelResolution[%zu]", i);
        ok = json_object_set_new(
                 values, name,
                 json_pack("[iii]", e->inputs->images[i].width, e->inputs->images[i].height, 1)) == 0;
    }
    return ok;
}

/* Nothing here reads a clock, so a frame is the same on every run. */
static json_t *standard_values(const effect *e, double time, size_t nudge) {
    const effect_inputs *in = e->inputs;
    json_t *values =
        json_pack("{s[iii] sf sf si sf s[] s[iiif] si s[ffff] s[iii] sf}", "iResolution", in->width,
                  in->height, 1, "iTime", time, "iTimeDelta", 1.0 / FRAME_RATE, "iFrameRate", FRAME_RATE,
                  "iFrame", round(time * FRAME_RATE), "iMouse", "iDate", YEAR, 0, 1, time, "iSampleRate",
                  SAMPLE_RATE, "iChannelTime", time, time, time, time, "iImageResolution",
                  in->images[0].width, in->images[0].height, 1, NUDGE_UNIFORM, NUDGES[nudge] * FLT_EPSILON);
    if (values && add_channels(e, values))
        return values;
    json_decref(values);
    return NULL;
}

/* Shadertoy's colours are straight, and Skia's premultiplied. */
static void finish(const effect *e, const sdfref_image *drawn, const sdfref_image *image) {
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++) {
            rgba c = image_load_stored(drawn, x, y);
            c.a = e->inputs->keeps_alpha ? c.a : 1;
            const bool is_number = !isnan(c.r) && !isnan(c.g) && !isnan(c.b) && !isnan(c.a);
            c = is_shadertoy(e) ? premultiplied(clamped(c)) : clamped(c);
            image_store(image, x, y, is_number ? c : (rgba){NAN, NAN, NAN, NAN});
        }
}

bool effect_draw(effect *e, double time, size_t nudge, sdfref_image *image, sdfref_error *error) {
    job *j = &e->job;
    *image =
        (sdfref_image){.width = e->inputs->width, .height = e->inputs->height, .format = SDFREF_RGBA_F32};
    if (nudge && !e->has_nudged) {
        j->is_quiet = true;
        e->has_nudged = add_pipeline(e, true, error);
        j->is_quiet = false;
        if (!e->has_nudged)
            return false;
    }
    json_t *values = standard_values(e, time, nudge),
           *draw = json_pack("{ss}", "pipeline", nudge ? "nudged" : "written");
    sdfref_image drawn = {0};
    const bool ok =
        ((values && draw) || OUT_OF_MEMORY(error)) && sdfref_image_allocate(image, error) &&
        job_begin_frame(j, (frame_setup){image->width, image->height, image_area(image)}, error) &&
        job_add_draw(j, draw, values, error) && job_send_frame(j, error) && job_draw(j, 1, error) &&
        job_read(j, &drawn, error);
    if (ok)
        finish(e, &drawn, image);
    sdfref_image_free(&drawn);
    json_decref(values);
    json_decref(draw);
    return ok;
}
