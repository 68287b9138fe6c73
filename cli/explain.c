#include "cli/command.h"

static const char *field_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}
static double field_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static void print_numbers(const char *label, const json_t *value) {
    if (json_is_null(value) || (json_is_array(value) && json_array_size(value) == 0))
        return;
    printf("%-28s", label);
    if (!json_is_array(value))
        printf(" %.17g", json_number_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        printf(" %.17g", json_number_value(json_array_get(value, i)));
    putchar('\n');
}

static void print_shape(const json_t *shape) {
    static const char *const rows[][2] = {{"  distance", "distance"},
                                          {"  coverage", "coverage"},
                                          {"  inner distance", "inner_distance"},
                                          {"  inner coverage", "inner_coverage"},
                                          {"  clip coverage", "clip_coverage"},
                                          {"  opacity", "opacity"},
                                          {"  gradient position", "gradient_position"},
                                          {"  border gradient position", "border_gradient_position"},
                                          {"  shadow coverages", "shadow_coverages"}};
    printf("shapes[%.0f] ", field_number(shape, "index"));
    print_text(stdout, field_text(shape, "name") ? field_text(shape, "name") : "");
    putchar('\n');
    for (size_t i = 0; i < COUNT(rows); i++)
        print_numbers(rows[i][0], json_object_get(shape, rows[i][1]));
    const json_t *draws = json_object_get(shape, "draws");
    for (size_t i = 0; i < json_array_size(draws); i++) {
        const json_t *draw = json_array_get(draws, i);
        char label[32] = "  body";
        if (json_is_integer(json_object_get(draw, "shadow")))
            snprintf(label, sizeof label, "  shadows[%.0f]", field_number(draw, "shadow"));
        print_numbers(label, json_object_get(draw, "color"));
        print_numbers("    after blending", json_object_get(draw, "after"));
    }
}

static void print_steps(const json_t *steps) {
    printf("pixel (%.0f, %.0f) in profile %s; colours are premultiplied RGBA, blended in %s\n",
           field_number(steps, "x"), field_number(steps, "y"), field_text(steps, "profile"),
           field_text(steps, "blend_space"));
    print_numbers("background", json_object_get(steps, "background"));
    const json_t *shapes = json_object_get(steps, "shapes"), *color = json_object_get(steps, "color");
    for (size_t i = 0; i < json_array_size(shapes); i++)
        print_shape(json_array_get(shapes, i));
    print_numbers("result", color);
    printf("%-28s", "result in 8 bits");
    for (size_t i = 0; i < 4; i++)
        printf(" %.0f", floor(255 * json_number_value(json_array_get(color, i)) + 0.5));
    putchar('\n');
}

static outcome run(const arguments *args, sdfref_error *error) {
    double at[2];
    for (size_t i = 0; i < 2; i++)
        if (!parse_numbers(args->operands[i + 1], "", 1, &at[i]) || at[i] != round(at[i]) ||
            fabs(at[i]) > 1e9) {
            (void)BAD_INPUT(error, "\"%.200s\" is not a pixel's %c, a whole number", args->operands[i + 1],
                            "XY"[i]);
            return FAILED;
        }
    sdfref_scene *scene = load_scene(args, args->operands[0], error);
    json_t *steps = scene ? explanation_json(scene, (int32_t)at[0], (int32_t)at[1], error) : NULL;
    sdfref_scene_destroy(scene);
    if (!steps)
        return FAILED;
    if (flag_text(args, FLAG_JSON))
        return print_json(steps, error) ? DONE : FAILED;
    print_steps(steps);
    json_decref(steps);
    return DONE;
}

const command explain_command = {.name = "explain",
                                 .operands = "SCENE X Y",
                                 .summary = "Show how one pixel is made, step by step",
                                 .examples = "  sdfref explain card.json 43 41\n"
                                             "  sdfref explain card.json 43 41 --profile zed --json\n",
                                 .flags = SCENE_FLAGS | WITH(JSON),
                                 .least_operands = 3,
                                 .most_operands = 3,
                                 .run = run};
