#include "conform/spirv.h"

#include "base/limits.h"
#include "conform/dialect.h"
#include "oracle/judge.h"
#include "runners/shader_text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool is_for_vulkan(const source *text) {
    static const char *const words[] = {"push_constant", "constant_id", "gl_VertexIndex", "gl_InstanceIndex"};
    for (size_t i = 0; i < COUNT(words); i++)
        if (find_word(text->text, words[i]))
            return true;
    for (const char *layout = text->text; (layout = find_word(layout, "layout"));
         layout += strlen("layout")) {
        const char *set = find_word(layout, "set");
        if (set && set < strchrnul(layout, ')'))
            return true;
    }
    return false;
}

typedef struct {
    char shader[PATH_MAX], binary[PATH_MAX], output[PATH_MAX];
    double seconds;
    bool is_vertex;
    json_t *locations;
    process_result result;
} translation;

static bool run_tool(translation *t, const char *const *words, sdfref_error *error) {
    sdfref_error cause;
    if (!process_run(words, t->seconds, &t->result, &cause))
        return FAIL(error, SDFREF_ERROR_DEVICE,
                    "%s\nInstall it with `sudo apt-get install glslang-tools spirv-cross`.", cause.message);
    return t->result.code >= 0 || FAIL(error, SDFREF_ERROR_DEVICE, "%s %s", words[0], t->result.ending);
}

/* glslang writes "ERROR: FILE:12: text", and then a count of the errors. */
static json_t *refusal(translation *t, const char *stage) {
    json_t *messages = json_array();
    char *log = t->result.output;
    for (char *line; (line = strsep(&log, "\n"));) {
        char *at = strstr(line, t->shader), *text = at ? at + strlen(t->shader) : line;
        const json_int_t number = at && *text ? strtol(text + 1, &text, 10) : 0;
        text += strspn(text, ":) ");
        if (*text && !strstr(text, "compilation terminated") && !strstr(text, "compilation errors") &&
            !strstr(text, "SPIR-V is not generated") && strncmp(line, "WARNING", strlen("WARNING")) != 0)
            messages = json_appended(messages, json_pack("{ss sI so}", "stage", stage, "line", number, "text",
                                                         json_sprintf("error: %s", text)));
    }
    return json_pack("{so}", "refused", messages);
}

/* A sampler has no place of its own in GLSL: SPIRV-Cross makes one uniform of it and its texture. */
static json_t *names_of(const json_t *reflection) {
    json_t *names = json_object();
    static const char *const lists[][2] = {
        {"inputs", ""}, {"separate_images", "SPIRV_Cross_Combined"}, {"separate_samplers", "-"}};
    for (size_t i = 0; i < COUNT(lists); i++)
        for (size_t k = 0; k < json_array_size(json_object_get(reflection, lists[i][0])); k++) {
            const char *written =
                text_of(json_array_get(json_object_get(reflection, lists[i][0]), k), "name");
            char name[512] = "";
            append_text(name, sizeof name, "%s%s", lists[i][1], written);
            for (char *dot; (dot = strchr(name, '.'));)
                *dot = '_';
            json_object_set_new(names, name, json_string(written));
        }
    return names;
}

static bool is_direct3d_9(const char *hlsl) {
    return !strcasestr(hlsl, "SV_Position") && !strcasestr(hlsl, "SV_Target");
}

/* These leave the tool's exit code and words in `t->result`. `entry` is NULL for GLSL. */
static bool to_spirv(translation *t, const char *text, const char *entry, sdfref_error *error) {
    const char *const words[] = {"glslangValidator",
                                 "-V",
                                 "--auto-map-locations",
                                 "--auto-map-bindings",
                                 "-S",
                                 t->is_vertex ? "vert" : "frag",
                                 "-o",
                                 t->binary,
                                 t->shader,
                                 entry ? "-D" : NULL,
                                 "-e",
                                 entry,
                                 "-fhlsl_functionality1",
                                 is_direct3d_9(text) || strstr(text, "tex2D") ? "--hlsl-dx9-compatible"
                                                                              : NULL,
                                 NULL};
    return file_write_text(t->shader, text, error) && run_tool(t, words, error);
}

static bool from_spirv(translation *t, const char *first_option, const char *second_option, file_bytes *text,
                       sdfref_error *error) {
    const char *const words[] = {
        "spirv-cross", t->binary,     "--output", t->output,
        "--no-es",     "--version",   "450",      "--no-support-nonzero-baseinstance",
        first_option,  second_option, NULL};
    free(text->data);
    *text = (file_bytes){0};
    return run_tool(t, words, error) &&
           (t->result.code != 0 || file_read(t->output, LIMIT_SHADER_MIB, text, error));
}

static bool write_bytes(FILE *stream, const void *subject, sdfref_error *error) {
    const file_bytes *bytes = subject;
    return fwrite(bytes->data, bytes->size, 1, stream) == 1 ||
           FAIL(error, SDFREF_ERROR_IO, "cannot write: %m");
}

static bool hlsl_to_spirv(translation *t, const char *written, const char *entry, sdfref_error *error) {
    char *text = fit_for_glslang(written, error);
    file_bytes binary = {0};
    bool ok = text && to_spirv(t, text, entry, error) &&
              (t->result.code != 0 || file_read(t->binary, LIMIT_SHADER_MIB, &binary, error));
    if (binary.data) {
        link_by_semantics(&binary, t->is_vertex, is_direct3d_9(text), t->locations);
        ok = file_write(t->binary, write_bytes, &binary, error);
    }
    free(binary.data);
    free(text);
    return ok;
}

static bool glsl_to_spirv(translation *t, const char *written, sdfref_error *error) {
    char *text = fit_for_opengl(written, error);
    const bool ok = text && to_spirv(t, text, NULL, error);
    free(text);
    return ok;
}

/* HLSL goes round twice, the second time as Vulkan's GLSL, so that it too is fitted for OpenGL. */
static json_t *translate(translation *t, const source *written, const char *stage, const char *entry,
                         sdfref_error *error) {
    file_bytes text = {0};
    bool ok =
        (entry ? hlsl_to_spirv(t, written->text, entry, error) : glsl_to_spirv(t, written->text, error)) &&
        (t->result.code != 0 || from_spirv(t, "--reflect", NULL, &text, error));
    json_t *reflection = text.data ? json_loads(text.data, 0, NULL) : NULL, *result = NULL;
    /* With y flipped, rows run from the top, and so do SV_Position, ddy() and the rule for ties. */
    const char *flip = entry && t->is_vertex ? "--flip-vert-y" : NULL;
    ok = ok && (t->result.code != 0 || !entry || from_spirv(t, "--vulkan-semantics", NULL, &text, error)) &&
         (t->result.code != 0 || !entry || glsl_to_spirv(t, text.data, error)) &&
         (t->result.code != 0 || from_spirv(t, "--glsl-emit-push-constant-as-ubo", flip, &text, error));
    if (ok)
        result = t->result.code != 0
                     ? refusal(t, stage)
                     : json_pack("{so so}", "text", text_json(text.data), "names", names_of(reflection));
    if (ok && !result)
        (void)OUT_OF_MEMORY(error);
    json_decref(reflection);
    free(text.data);
    return result;
}

json_t *translate_stage(const source *text, language from, const char *stage, const char *entry,
                        json_t *locations, double seconds, sdfref_error *error) {
    /* glslang makes an empty shader of an entry point that is not there. */
    if (!find_word(text->text, entry))
        return json_pack("{s[{ss si so}]}", "refused", "stage", stage, "line", -1, "text",
                         json_sprintf("error: there is no %s entry point called %s", stage, entry));
    char *folder = workspace_create(error);
    if (!folder)
        return NULL;
    translation t = {.seconds = seconds, .locations = locations, .is_vertex = strcmp(stage, "vertex") == 0};
    append_text(t.shader, sizeof t.shader, "%s/shader", folder);
    append_text(t.binary, sizeof t.binary, "%s/shader.spv", folder);
    append_text(t.output, sizeof t.output, "%s/output", folder);
    json_t *result = translate(&t, text, stage, from == LANGUAGE_HLSL ? entry : NULL, error);
    workspace_remove(folder);
    return result;
}

/* The block in which glslang gathers HLSL's loose uniforms. */
static const char GLOBALS[] = "_Global.";

/* A texture's uniform has the sampler's name after its own, so the longest start that is known stands. */
static const char *name_as_written(const json_t *input, const json_t *names) {
    const char *name = text_of(input, "name"), *key, *best = NULL;
    const bool is_texture = strcmp(text_of(input, "kind"), "texture") == 0;
    json_t *written;
    json_object_foreach((json_t *)names, key,
                        written) if (strncmp(name, key, strlen(key) + !is_texture) == 0 &&
                                     (!best || strlen(key) > strlen(best))) best = key;
    if (strncmp(name, GLOBALS, strlen(GLOBALS)) == 0)
        return name + strlen(GLOBALS);
    return best ? text_of(names, best) : name;
}

bool restore_names(json_t *reply, const json_t *names, sdfref_error *error) {
    static const char WRAPPER[] = "._data"; /* around a StructuredBuffer's elements */
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(json_object_get(reply, "inputs")); i++) {
        json_t *input = json_array_get(json_object_get(reply, "inputs"), i);
        const char *name = name_as_written(input, names), *wrapper = strstr(name, WRAPPER);
        const char *index = strchr(name, '[') ? "" : strchrnul(text_of(input, "name"), '[');
        ok = json_object_set_new(
                 input, "name",
                 wrapper ? json_sprintf("%.*s%s", (int32_t)(wrapper - name), name, wrapper + strlen(WRAPPER))
                         : json_sprintf("%s%s", name, index)) == 0;
    }
    const char *key;
    json_t *written;
    json_object_foreach((json_t *)names, key, written) {
        const char *name = json_string_value(written), *dot = strrchr(name, '.');
        ok = ok && json_array_append_new(json_object_get(reply, "declared"),
                                         json_string(dot ? dot + 1 : name)) == 0;
    }
    return ok || OUT_OF_MEMORY(error);
}
