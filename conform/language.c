#include "conform/language.h"

#include "base/file.h"

const language_info language_table[LANGUAGE_COUNT] = {
    [LANGUAGE_GLSL] = {"glsl",
                       {".frag", ".vert", ".glsl", ".fs", ".vs", ".fsh", ".vsh", ".fp", ".vp"},
                       RUNNER_GLES,
                       .has_preprocessor = true,
                       .clip_y_up = true,
                       .bottom_up = true},
    [LANGUAGE_VULKAN_GLSL] =
        {"vulkan-glsl", {NULL}, RUNNER_GL, .has_preprocessor = true, .through_spirv = true},
    [LANGUAGE_HLSL] = {"hlsl",
                       {".hlsl", ".hlsli", ".fx", ".fxh"},
                       RUNNER_GL,
                       .has_preprocessor = true,
                       .through_spirv = true,
                       .clip_y_up = true},
    [LANGUAGE_WGSL] = {"wgsl", {".wgsl"}, RUNNER_WEBGPU, .clip_y_up = true},
    [LANGUAGE_WESL] = {"wesl", {".wesl"}, RUNNER_WEBGPU, .clip_y_up = true},
    [LANGUAGE_AGSL] = {"agsl", {".agsl"}, RUNNER_SKIA},
    [LANGUAGE_SKSL] = {"sksl", {".sksl"}, RUNNER_SKIA}};

bool language_of_file(const char *path, language *found, sdfref_error *error) {
    char known[256] = "";
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        for (const char *const *extension = language_table[i].extensions; *extension; extension++) {
            *found = (language)i;
            if (has_extension(path, *extension))
                return true;
            append_text(known, sizeof known, " %s", *extension);
        }
    return BAD_INPUT(error, "%s: a shader's name must end in one of%s", path, known);
}

bool language_named(const char *name, language *found, sdfref_error *error) {
    const char *names[LANGUAGE_COUNT + 1] = {0};
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        names[i] = language_table[i].name;
    int32_t index = 0;
    const bool ok = choose_name(names, name, &index, error);
    *found = (language)index;
    return ok;
}
