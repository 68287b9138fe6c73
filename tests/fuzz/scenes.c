/* From scene files, profiles and flags, through packing for OpenCL, to pixels. */
#include "base/limits.h"
#include "cli/shaders.h"
#include "opencl/pack.h"
#include "reference/render.h"
#include "scene/profile_json.h"
#include "tests/fuzz/fuzz.h"

static void pack_each_shape(const sdfref_scene *scene) {
    static arc_rules rules;
    static draw_data draws[LIMIT_SHADOWS + 1];
    if (!rules.ready)
        arc_rules_prepare(&rules);
    size_t *texture_offsets = allocate(scene->texture_count + 1, sizeof *texture_offsets, NULL);
    packer pack = packer_for(scene, texture_offsets, &rules);
    for (size_t i = 0; texture_offsets && pack.ok && i < scene->shape_count; i++) {
        packer_begin_batch(&pack, draws);
        pack_shape(&pack, &scene->shapes[i]);
    }
    packer_release(&pack);
    free(texture_offsets);
}

static char *written(const sdfref_scene *scene) { return scene ? sdfref_scene_json(scene, NULL) : NULL; }

/* Takes `second`. */
static bool are_same(const sdfref_scene *first, sdfref_scene *second) {
    char *a = written(first), *b = written(second);
    const bool same = a && b ? strcmp(a, b) == 0 : !first && !second;
    free(a);
    free(b);
    sdfref_scene_destroy(second);
    return same;
}

/* A scene that was accepted can be drawn, searched, packed, and saved without loss. */
static void use_scene(const sdfref_scene *scene) {
    enum { SIDE = 6 };
    double values[4 * SIDE * SIDE];
    const sdfref_image image = {.pixels = values,
                                .width = lesser_int(scene->frame.width, SIDE),
                                .height = lesser_int(scene->frame.height, SIDE),
                                .format = SDFREF_RGBA_F64};
    EXPECT(render_part(scene, (scene->frame.width - image.width) / 4,
                       (scene->frame.height - image.height) / 4, &image, NULL));
    for (int32_t i = 0; i < 4 * image.width * image.height; i++)
        EXPECT(values[i] >= 0 && values[i] <= 1 + 1e-9);
    sdfref_hit_test(scene, 9, 9, &(size_t){0});
    if (kernels_support(scene->options, NULL))
        pack_each_shape(scene);
    /* A texture's path is spelled anew each time that it is read. */
    char *text = written(scene);
    EXPECT(text &&
           (scene->texture_count || are_same(scene, sdfref_scene_parse(text, strlen(text), NULL, NULL))));
    free(text);
}

/* The streaming reader must agree with the one that builds a tree. */
void fuzz_scene(file_bytes input) {
    if (may_name_other_files(input))
        return;
    sdfref_error error;
    sdfref_scene *scene = sdfref_scene_parse(input.data, input.size, NULL, &error);
    json_t *tree = json_parse_text(input.data, input.size, &error);
    EXPECT(are_same(scene, tree ? scene_from_json(tree, "./", &error) : NULL));
    json_decref(tree);
    if (scene)
        use_scene(scene);
    sdfref_scene_destroy(scene);
}

/* Its corner, border, gradient and shadows all touch the pixels that use_scene draws. */
static sdfref_scene *small_scene(void) {
    static const char TEXT[] =
        "{\"size\": [12, 12], \"shapes\": [{\"type\": \"rect\", \"rect\": [2.3, 2.6, 8, 7], \"radius\": 3,"
        " \"fill\": {\"type\": \"linear\", \"from\": [0, 0], \"to\": [9, 9], \"stops\": [[0, \"red\"],"
        " [1, \"#00f8\"]]},"
        " \"border\": {\"width\": 1, \"paint\": \"#0f08\"}, \"shadows\": [{\"sigma\": 1, \"spread\": 1,"
        " \"color\": \"black\"}, {\"sigma\": 1, \"inset\": true, \"color\": \"white\"}]}]}";
    sdfref_scene *scene = sdfref_scene_parse(TEXT, strlen(TEXT), NULL, NULL);
    EXPECT(scene);
    return scene;
}

void fuzz_profile(file_bytes input) {
    sdfref_scene *scene = small_scene();
    if (*input.data == '{' && !may_name_other_files(input) &&
        sdfref_scene_set_profile(scene, input.data, &(sdfref_error){0}))
        use_scene(scene);
    sdfref_scene_destroy(scene);
}

void fuzz_color(file_bytes input) {
    sdfref_color color;
    EXPECT(!parse_css_color(input.data, &color) || validate_color(color, NULL, NULL));
}

/* Spaces part the words. These are the flags whose values have a syntax, and name no file. */
void fuzz_flags(file_bytes input) {
    const uint64_t allowed = WITH(SET) | WITH(SCALE) | TOLERANCE_FLAGS | SHADER_FLAGS | WITH(TIME) |
                             WITH(IGNORE) | WITH(SIZE) | WITH(STRIDE) | WITH(DIAGNOSE);
    char *words[16];
    int32_t count = 0;
    while (input.data && count < (int32_t)COUNT(words))
        words[count++] = strsep(&input.data, " \n");
    sdfref_scene *scene = small_scene();
    sdfref_error error;
    arguments args;
    if (arguments_parse(&args, "fuzz", allowed, count, words, &error)) {
        shader_options settings = {0};
        sdfref_area *areas = NULL;
        if (apply_scene_flags(&args, scene, &error))
            use_scene(scene);
        read_tolerances(&args, &(sdfref_compare_params){0}, &error);
        read_diagnosis_budget(&args, &(double){0}, &error);
        read_raw_size(&args, &(sdfref_image){0}, &error);
        read_shader_options(&args, &settings, &error);
        flag_areas(&args, FLAG_IGNORE, &areas, &(size_t){0}, &error);
        free(read_times(&args, &(size_t){0}, &error));
        free(areas);
        json_decref(settings.uniforms);
    }
    arguments_release(&args);
    sdfref_scene_destroy(scene);
}
