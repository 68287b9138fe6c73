/* The public API, called carelessly. */
#include "tests/support/helpers.h"

#include <locale.h>

#define REFUSED(call, why)                                                                                   \
    do {                                                                                                     \
        error = (sdfref_error){0};                                                                           \
        cr_expect(!(call) && error.status == SDFREF_ERROR_INPUT, "%s", #call);                               \
        HOLDS(error.message, why);                                                                           \
    } while (0)

static sdfref_scene *small_scene(void) { return lone_shape(16, "linear", "'type':'rect','rect':[3,3,9,9]"); }

Test(api, null_is_an_error_to_scenes_images_and_verdicts) {
    sdfref_scene *scene = small_scene();
    sdfref_image image = blank_image(16, 16, SDFREF_RGBA8);
    const sdfref_shape shape = {0};
    size_t number;
    REFUSED(sdfref_scene_create(NULL, &error), "`params`");
    REFUSED(sdfref_scene_load(NULL, &error), "`path`");
    REFUSED(sdfref_scene_parse(NULL, 9, NULL, &error), "`json`");
    REFUSED(sdfref_scene_parse(NULL, 0, NULL, &error), "");
    REFUSED(sdfref_scene_json(NULL, &error), "`scene`");
    REFUSED(sdfref_scene_save(scene, NULL, &error), "`path`");
    REFUSED(sdfref_scene_add(NULL, &shape, &error), "`scene`");
    REFUSED(sdfref_scene_add(scene, NULL, &error), "`shape`");
    REFUSED(sdfref_scene_remove(NULL, 0, &error), "`scene`");
    REFUSED(sdfref_scene_replace(scene, 0, NULL, NULL, &error), "`replacement`");
    REFUSED(sdfref_scene_add_texture(scene, &image, NULL, &error), "NULL");
    REFUSED(sdfref_scene_add_texture(scene, NULL, &number, &error), "image");
    REFUSED(sdfref_scene_update_texture(NULL, 0, &image, 0, 0, &error), "`scene`");
    REFUSED(sdfref_scene_set_profile(scene, NULL, &error), "`name`");
    REFUSED(sdfref_scene_set_option(scene, "ramp", NULL, &error), "`value`");
    REFUSED(sdfref_scene_set_scale(NULL, 1, &error), "`scene`");
    REFUSED(sdfref_image_allocate(NULL, &error), "`image`");
    REFUSED(sdfref_image_read(&image, NULL, &error), "`path`");
    REFUSED(sdfref_image_write(&image, NULL, &error), "`path`");
    REFUSED(sdfref_render_reference(NULL, &image, NULL, &error), "`scene`");
    REFUSED(sdfref_compare(NULL, &image, NULL, &error), "`expected`");
    REFUSED(sdfref_compare_images(&image, NULL, NULL, &error), "image");
    REFUSED(sdfref_verdict_json(NULL, &error), "`verdict`");
    REFUSED(sdfref_explain_json(NULL, 0, 0, &error), "`scene`");
}

Test(api, null_is_an_error_to_devices) {
    sdfref_device *device = open_device("banded");
    sdfref_image image = blank_image(16, 16, SDFREF_RGBA8);
    REFUSED(sdfref_device_list(NULL, 0, NULL, &error), "`count`");
    REFUSED(sdfref_device_list(NULL, 1, &(size_t){0}, &error), "`list`");
    REFUSED(sdfref_device_prepare(NULL, small_scene(), &error), "`device`");
    REFUSED(sdfref_device_prepare(device, NULL, &error), "`scene`");
    REFUSED(sdfref_render_opencl(NULL, small_scene(), &image, NULL, &error), "`device`");
    REFUSED(sdfref_device_upload(device, NULL, &error), "`scene`");
    REFUSED(sdfref_device_draw(NULL, &image, NULL, &error), "`device`");
    REFUSED(sdfref_device_allocate_image(device, NULL, &error), "`image`");
    REFUSED(sdfref_device_finish(NULL, &error), "`device`");
    REFUSED(sdfref_device_submit(NULL, small_scene(), &error), "`device`");
    REFUSED(sdfref_device_collect(device, NULL, &error), "`frame`");
    REFUSED(sdfref_surface_create(NULL, 1, 1, SDFREF_RGBA8, &error), "`device`");
    REFUSED(sdfref_surface_draw(NULL, NULL, &error), "`surface`");
    REFUSED(sdfref_surface_read(NULL, &image, &error), "`surface`");
    sdfref_device_free_image(NULL, &image);
    cr_expect(!sdfref_device_describe(NULL) && !sdfref_surface_describe(NULL).buffer);
}

Test(api, null_gives_nothing_to_a_call_that_cannot_fail) {
    sdfref_scene_clear(NULL);
    cr_expect(isnan(sdfref_distance(NULL, 0, 0, 0)) && isnan(sdfref_coverage(NULL, 0, 0, 0)) &&
              isnan(sdfref_gradient_position(NULL, 0, 0, 0)) && isnan(sdfref_fill_color(NULL, 0, 0, 0).a) &&
              isnan(sdfref_pixel(NULL, 0, 0).a) && isnan(sdfref_scene_scale(NULL)) &&
              isnan(sdfref_image_pixel(NULL, 0, 0).a));
    cr_expect(!sdfref_hit_test(NULL, 5, 5, &(size_t){0}) && !sdfref_hit_test(small_scene(), 5, 5, NULL) &&
              !sdfref_shape_bounds(NULL, 0).width && !sdfref_shape_opaque_region(small_scene(), 0, NULL) &&
              !sdfref_scene_frame(NULL).width && !sdfref_scene_shape(NULL, 0) &&
              !sdfref_scene_profile(NULL) &&
              !sdfref_transform_area(NULL, SDFREF_TRANSFORM_90, (sdfref_area){0, 0, 1, 1}).width);
}

Test(api, reserved_space_must_be_zero) {
    sdfref_scene *scene = small_scene();
    sdfref_image image = blank_image(16, 16, SDFREF_RGBA8);
    sdfref_gradient gradient = {.stops = &(sdfref_stop){0}, .stop_count = 1};
    sdfref_image_paint picture = {0};
    MUST(sdfref_scene_add_texture(scene, &image, &picture.texture, &error));
    sdfref_border border = {.paint = {SDFREF_PAINT_IMAGE, .image = &picture}};
    sdfref_shadow shadow = {0};
    sdfref_geometry clip = {0};
    sdfref_shape shape = {.fill = {SDFREF_PAINT_LINEAR, .gradient = &gradient},
                          .border = &border,
                          .shadows = &shadow,
                          .shadow_count = 1,
                          .clips = &clip,
                          .clip_count = 1};
    uint64_t *const words[] = {
        &gradient.reserved[3],  picture.reserved, border.reserved,     &shadow.reserved[1],
        clip.still_reserved,    shape.reserved,   shape.fill.reserved, shape.geometry.still_reserved,
        shape.geometry.reserved};
    for (size_t i = 0; i < COUNT(words); i++) {
        *words[i] = 1;
        REFUSED(sdfref_scene_add(scene, &shape, &error), "`reserved`");
        *words[i] = 0;
    }
    MUST(sdfref_scene_add(scene, &shape, &error));
    REFUSED(sdfref_scene_create(&(sdfref_scene_params){1, 1, .reserved = {1}}, &error), "`reserved`");
    REFUSED(sdfref_render_reference(scene, &image, &(sdfref_render_params){.reserved = {1}}, &error),
            "`reserved`");
    REFUSED(sdfref_compare(scene, &image, &(sdfref_compare_params){.reserved = {[5] = 1}}, &error),
            "`reserved`");
    image.reserved[2] = 1;
    REFUSED(sdfref_render_reference(scene, &image, NULL, &error), "`reserved`");
}

Test(api, a_scene_tells_its_scale_and_profile) {
    const sdfref_scene *scene = scene_of("{'size':[4,4],'scale':1.5,'profile':'zed','shapes':[]}");
    NEAR(sdfref_scene_scale(scene), 1.5, 0);
    cr_expect_str_eq(sdfref_scene_profile(scene), "zed");
}

Test(api, a_caller_can_judge_as_check_does) {
    sdfref_scene *scene = lone_shape(16, "linear", "'type':'rect','rect':[3.49999,3,9,9]"),
                 *other = lone_shape(16, "linear", "'type':'rect','rect':[3.50001,3,9,9]");
    MUST(sdfref_scene_set_option(scene, "ramp", "hard", &error) &&
         sdfref_scene_set_option(other, "ramp", "hard", &error));
    const sdfref_image tied = drawn(NULL, other, SDFREF_RGBA8);
    for (int32_t excuses = 0; excuses < 2; excuses++) {
        sdfref_verdict *v = sdfref_compare(
            scene, &tied, &(sdfref_compare_params){.excuse_jumps = excuses, .skip_diagnosis = true}, &error);
        MUST(v);
        cr_expect(v->pass == excuses && v->jump_pixels == (excuses ? 18 : 0));
        sdfref_verdict_destroy(v);
    }
    scene = lone_shape(16, "linear", "'type':'rect','rect':[3.5,3,9,9]");
    const sdfref_image bytes = drawn(NULL, scene, SDFREF_RGBA8);
    sdfref_verdict *v = sdfref_compare(scene, &bytes, &(sdfref_compare_params){.unrounded = true}, &error);
    MUST(v);
    NEAR(v->total.max_error, 0.5, 1e-4);
    sdfref_verdict_destroy(v);
}

/* localedef complains of all that the locale leaves out, but writes it. */
Test(api, numbers_have_a_point_in_a_locale_of_commas) {
    file_with("comma.def",
              "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    file_with("signs.map", "<code_set_name> ANSI_X3.4-1968\nCHARMAP\n<U002C> \\x2c\nEND CHARMAP\n");
    shell("localedef -c -i $T/comma.def -f $T/signs.map $T/comma");
    const sdfref_image moved =
        drawn(NULL, lone_shape(16, "linear", "'type':'circle','center':[7.7,8],'radius':5"), SDFREF_RGBA8);
    sdfref_scene *scene = lone_shape(16, "linear", "'type':'circle','center':[8,8],'radius':5");
    cr_assert(setenv("LOCPATH", scratch(""), 1) == 0 && setlocale(LC_NUMERIC, "comma"));
    sdfref_verdict *v = sdfref_compare(scene, &moved, NULL, &error);
    MUST(v && v->cause_count);
    HOLDS(v->causes->detail, "(-0.");
    sdfref_verdict_destroy(v);
    REFUSED(sdfref_compare(scene, &moved, &(sdfref_compare_params){.edge_shift = -0.5}, &error), "is -0.5");
    cr_expect_str_eq(localeconv()->decimal_point, ",");
}
