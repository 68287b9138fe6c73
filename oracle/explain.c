/* One pixel, step by step. */
#include "oracle/judge.h"

#include <stdlib.h>

static json_t *position_json(const figure *fig, const sdfref_paint *paint, vec p) {
    const paint_context context = figure_paint_context(fig);
    return paint && paint_is_gradient(paint)
               ? number_or_null(gradient_position(&context, paint, figure_paint_point(fig, p)))
               : json_null();
}

static json_t *draws_json(const figure *fig, vec p, const sample *at, rgba *pixel) {
    const size_t shadows = fig->shape->shadow_count;
    json_t *draws = json_array();
    for (size_t draw = 0; draw <= shadows; draw++) {
        const size_t shadow = shadows - 1 - draw;
        const bool is_body = draw == shadows;
        if (!is_body && fig->shape->shadows[shadow].inset)
            continue;
        const rgba color = figure_draw(fig, draw, p, at);
        *pixel = pixel_blend(color, *pixel, &fig->outer_options);
        draws = json_appended(draws, json_pack("{ss so so so}", "part", is_body ? "body" : "shadow", "shadow",
                                               is_body ? json_null() : json_integer((json_int_t)shadow),
                                               "color", color_json(color), "after", color_json(*pixel)));
    }
    return draws;
}

static json_t *shape_json(const figure *fig, uint32_t index, vec p, rgba *pixel) {
    const sdfref_shape *shape = fig->shape;
    const sample at = figure_sample(fig, p);
    json_t *blurs = json_array();
    for (size_t i = 0; i < shape->shadow_count; i++)
        blurs = json_appended(blurs, json_real(shadow_coverage(fig, i, p)));
    return json_pack("{sI so so sf so sf sf sf so so so so}", "index", (json_int_t)index, "name",
                     shape->name ? text_json(shape->name) : json_null(), "distance",
                     number_or_null(at.outer_distance), "coverage", at.outer, "inner_distance",
                     number_or_null(at.inner_distance), "inner_coverage", lesser(at.inner, at.outer),
                     "clip_coverage", figure_clip(fig, p), "opacity", shape_opacity(shape),
                     "gradient_position", position_json(fig, &shape->fill, p), "border_gradient_position",
                     position_json(fig, shape->border ? &shape->border->paint : NULL, p), "shadow_coverages",
                     blurs, "draws", draws_json(fig, p, &at, pixel));
}

json_t *explanation_json(const sdfref_scene *scene, int32_t x, int32_t y, sdfref_error *error) {
    if (!area_holds(scene->frame, x, y)) {
        (void)BAD_INPUT(error, "pixel (%d, %d) is outside the image, which is %dx%d", x, y,
                        scene->frame.width, scene->frame.height);
        return NULL;
    }
    size_t count = 0;
    placed_shape *placed = place_shapes(scene, (sdfref_area){x, y, 1, 1}, &count, error);
    json_t *shapes = placed ? json_array() : NULL;
    const rgba background = pixel_begin(scene->background, &scene->options);
    rgba pixel = background;
    for (size_t i = 0; shapes && i < count; i++) {
        figure fig;
        const bool ready =
            figure_begin(&fig, scene, &scene->shapes[placed[i].shape], scene->options) && figure_trace(&fig);
        shapes = json_appended(
            shapes, ready ? shape_json(&fig, placed[i].shape, (vec){x + 0.5, y + 0.5}, &pixel) : NULL);
        figure_release(&fig);
    }
    free(placed);
    json_t *steps = json_pack(
        "{si si ss ss so so so}", "x", x, "y", y, "profile", scene->profile->name, "blend_space",
        option_table[OPTION_BLEND_SPACE].values[scene->options.blend_space], "background",
        color_json(background), "shapes", shapes, "color", color_json(pixel_end(pixel, &scene->options)));
    if (!steps)
        (void)OUT_OF_MEMORY(error);
    return steps;
}

char *sdfref_explain_json(const sdfref_scene *scene, int32_t x, int32_t y, sdfref_error *error) {
    json_t *steps = explanation_json(scene, x, y, error);
    return steps ? json_to_text(steps, error) : NULL;
}
