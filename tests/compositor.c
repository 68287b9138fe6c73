/* The C API as a compositor uses it. */
#include "tests/support/helpers.h"
#include "tests/support/random_scene.h"

Test(compositor, the_api_builds_the_scene_of_the_file) {
    sdfref_scene *scene = sdfref_scene_create(
        &(sdfref_scene_params){320, 120, 2, {16 / 255.0, 16 / 255.0, 24 / 255.0, 1}}, &error);
    const sdfref_stop stops[] = {{0, {0x3B / 255.0, 0x82 / 255.0, 0xF6 / 255.0, 1}},
                                 {1, {0xA8 / 255.0, 0x55 / 255.0, 0xF7 / 255.0, 1}}};
    MUST(sdfref_scene_add(
        scene,
        &(sdfref_shape){
            .geometry = {.rect = {20, 20, 280, 80, SDFREF_RADII(12)}},
            .fill = {SDFREF_PAINT_LINEAR,
                     .gradient = &(sdfref_gradient){{20, 0}, {300, 0}, .stops = stops, .stop_count = 2}},
            .border = &(sdfref_border){SDFREF_WIDTHS(1.5), {.color = {1, 1, 1, 128 / 255.0}}},
            .shadows = &(sdfref_shadow){{0, 4}, 6, 0, {0, 0, 0, 136 / 255.0}},
            .shadow_count = 1},
        &error));
    const sdfref_image built = drawn(NULL, scene, SDFREF_RGBA_F64),
                       read = drawn(NULL, scene_of(contents_of("fixtures/card.json")), SDFREF_RGBA_F64);
    cr_expect(same_bytes(&built, &read));
    cr_expect_not(sdfref_scene_add(scene, &(sdfref_shape){.geometry = {.rect = {0, 0, NAN, 1}}}, &error));
    HOLDS(error.message, "shapes[1].rect[2]");
    cr_expect_eq(sdfref_scene_shape_count(scene), 1);
    sdfref_scene_destroy(scene);
}

Test(compositor, textures_come_in_any_layout) {
    uint8_t straight[] = {255, 0, 0, 255, 0, 255, 0, 51},
            bottom_up_bgra[] = {0, 51, 0, 51, 9, 9, 9, 0, 0, 255, 255}, rgbx[] = {255, 0, 0, 7, 0, 255, 0, 7};
    const sdfref_image layouts[] = {{.pixels = straight, .width = 1, .height = 2, .straight = true},
                                    {.pixels = bottom_up_bgra,
                                     .width = 1,
                                     .height = 2,
                                     .stride = 7,
                                     .format = SDFREF_BGRA8,
                                     .bottom_up = true},
                                    {.pixels = rgbx, .width = 1, .height = 2, .format = SDFREF_RGBX8}};
    for (size_t i = 0; i < COUNT(layouts); i++) {
        sdfref_scene *scene = scene_of("{'size':[1,2],'shapes':[]}");
        sdfref_image_paint paint = {0};
        MUST(sdfref_scene_add_texture(scene, &layouts[i], &paint.texture, &error));
        MUST(sdfref_scene_add(scene,
                              &(sdfref_shape){.geometry = {.rect = {0, 0, 1, 2}},
                                              .fill = {.type = SDFREF_PAINT_IMAGE, .image = &paint}},
                              &error));
        NEAR(color_error(sdfref_pixel(scene, 0, 0), (rgba){1, 0, 0, 1}), 0, 1e-9);
        NEAR(color_error(sdfref_pixel(scene, 0, 1), i < 2 ? (rgba){0, 0.2, 0, 0.2} : (rgba){0, 1, 0, 1}), 0,
             1e-9);
    }
}

Test(compositor, hit_tests_respect_corners_rotation_and_clips) {
    const sdfref_scene *scene = scene_of(
        "{'size':[99,99],'shapes':[{'type':'rect','rect':[0,0,40,40],'radius':20,'z':1},"
        "{'type':'rect','rect':[0,45,99,10],'rotate':45,'clip':[{'type':'rect','rect':[0,0,70,99]}]},"
        "{'type':'rect','rect':[0,0,99,99],'visible':false}]}");
    size_t shape = 9;
    cr_expect(sdfref_hit_test(scene, 22, 22, &shape) && shape == 0);
    cr_expect(sdfref_hit_test(scene, 60, 60, &shape) && shape == 1);
    cr_expect_not(sdfref_hit_test(scene, 37, 2, &shape));
    cr_expect_not(sdfref_hit_test(scene, 5, 50, &shape));
    cr_expect_not(sdfref_hit_test(scene, 75, 75, &shape));
}

Test(compositor, bounds_and_opaque_regions_are_tight) {
    const sdfref_scene *scene = lone_shape(64, "linear", "'type':'rect','rect':[10.25,10,40,30],'radius':6");
    const sdfref_area bounds = sdfref_shape_bounds(scene, 0);
    cr_expect(area_contains(bounds, (sdfref_area){10, 10, 41, 30}) &&
              area_contains((sdfref_area){9, 9, 43, 32}, bounds));
    sdfref_area areas[3];
    size_t pixels = 0;
    for (size_t i = sdfref_shape_opaque_region(scene, 0, areas); i-- > 0;)
        pixels += area_size(areas[i]);
    cr_expect(pixels >= 39 * 30 - 4 * 36 && pixels < (size_t)39 * 30, "%zu", pixels);
    cr_expect_eq(sdfref_shape_opaque_region(
                     lone_shape(64, "linear", "'type':'rect','rect':[0,0,40,30],'fill':'#fffe'"), 0, areas),
                 0);
}

Test(compositor, redrawing_the_damage_of_a_replaced_shape_gives_the_new_frame) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        sdfref_area window, damage[2];
        sdfref_scene *scene = random_scene(seed, &window);
        if (window.x + window.y == 0) {
            const sdfref_image frame = drawn(NULL, scene, SDFREF_RGBA_F32);
            sdfref_shape moved = *sdfref_scene_shape(scene, 0);
            moved.geometry.grow += 3;
            moved.z = 5;
            MUST(sdfref_scene_replace(scene, 0, &moved, damage, &error));
            MUST(sdfref_render_reference(scene, &frame, &(sdfref_render_params){damage, 2}, &error));
            const sdfref_image fresh = drawn(NULL, scene, SDFREF_RGBA_F32);
            cr_expect(worst_error(&frame, &fresh) < 1e-4, "seed %d", (int32_t)seed);
        }
        sdfref_scene_destroy(scene);
    }
}

Test(compositor, transforms) {
    /* Where the pixel (1, 0) of a frame of 4 x 3 lands. */
    static const int32_t lands[][2] = {{1, 0}, {2, 1}, {2, 2}, {0, 2}, {2, 0}, {1, 2}, {2, 2}, {0, 1}};
    const sdfref_scene *scene =
        scene_of("{'size':[4,3],'shapes':[{'type':'rect','rect':[1,0,1,1],'fill':'white'}]}");
    for (uint32_t i = 0; i < COUNT(lands); i++) {
        const sdfref_area frame = sdfref_transform_area(scene, i, scene->frame),
                          lit = sdfref_transform_area(scene, i, (sdfref_area){1, 0, 1, 1});
        const sdfref_image image = blank_image(frame.width, frame.height, SDFREF_RGBA8);
        MUST(sdfref_render_reference(scene, &image, &(sdfref_render_params){.transform = i}, &error));
        cr_expect(lit.x == lands[i][0] && lit.y == lands[i][1] &&
                      sdfref_image_pixel(&image, lit.x, lit.y).a == 1,
                  "transform %u", i);
    }
}

/* Callers allocate these, so a release may only give meaning to their reserved space. */
Test(compositor, public_structs_keep_their_sizes) {
    const size_t sizes[] = {
        sizeof(sdfref_error),          sizeof(sdfref_image),         sizeof(sdfref_geometry),
        sizeof(sdfref_gradient),       sizeof(sdfref_image_paint),   sizeof(sdfref_paint),
        sizeof(sdfref_border),         sizeof(sdfref_shadow),        sizeof(sdfref_shape),
        sizeof(sdfref_scene_params),   sizeof(sdfref_render_params), sizeof(sdfref_device_info),
        sizeof(sdfref_compare_params), sizeof(sdfref_statistics),    sizeof(sdfref_cause)};
    char listed[200] = "";
    for (size_t i = 0; i < COUNT(sizes); i++)
        append_text(listed, sizeof listed, " %zu", sizes[i]);
    cr_expect_str_eq(listed, " 2048 56 160 120 96 64 272 88 320 96 56 368 136 56 224", "%s", listed);
}
