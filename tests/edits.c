/* Edits of a scene, and what a device makes of them. */
#include "opencl/device.h"
#include "tests/support/random_scene.h"
#include "tests/support/schedules.h"

enum { WIDTH = 90, HEIGHT = 70, TEXTURE_SIDE = 16 };

static sdfref_image noise(generator *g, int32_t width, int32_t height) {
    const sdfref_image image = blank_image(width, height, SDFREF_RGBA8);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            image_store(&image, x, y, random_color(g, 1));
    return image;
}

/* Of every tier, and with none, one or two draws more than itself. */
static void put_random_shape(generator *g, sdfref_scene *scene, size_t index, bool replaces) {
    const double x = random_between(g, -10, WIDTH), y = random_between(g, -10, HEIGHT),
                 side = random_between(g, 2, 30);
    const sdfref_color color = random_color(g, 0.6);
    const sdfref_stop stops[] = {{0, color}, {0.5, {1, 0, 0, 1}}, {1, {0, 0, 1, 0.2}}};
    const sdfref_gradient gradient = {.to = {1, 1},
                                      .stops = stops,
                                      .stop_count = 2 + (size_t)random_below(g, 2),
                                      .units = SDFREF_UNITS_BOX};
    const sdfref_shadow shadows[] = {{{1, 2}, 2, 0, {0, 0, 0, 0.5}},
                                     {{0, 0}, 1, 1, color, random_chance(g, 0.5)}};
    sdfref_shape shape = {
        .geometry = {.rect = {x, y, side, side + 3, SDFREF_RADII(3)}},
        .fill = {(sdfref_paint_type)random_below(g, 4), color, &gradient, &(sdfref_image_paint){0}},
        .shadows = shadows};
    shape.shadow_count = random_chance(g, 0.2) ? 1 + (size_t)random_below(g, 2) : 0;
    shape.geometry.rotate = random_chance(g, 0.1) ? 30 : 0;
    const double k = 2 * random_below(g, 3), corner_shape[] = {k, k, k, k};
    shape.geometry.corner_shape = random_chance(g, 0.05) ? corner_shape : NULL;
    shape.z = random_chance(g, 0.004) ? random_between(g, -1, 1) : 0;
    shape.hidden = random_chance(g, 0.05);
    if (!shape.shadow_count && random_chance(g, 0.02))
        shape.geometry = (sdfref_geometry){.type = SDFREF_KNOB, .knob = {{x, y}, side}};
    MUST(replaces ? sdfref_scene_replace(scene, index, &shape, NULL, &error)
                  : sdfref_scene_insert(scene, index, &shape, &error));
}

static void add_shapes(generator *g, sdfref_scene *scene, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        put_random_shape(g, scene, scene->shape_count, false);
}

static sdfref_scene *first_scene(generator *g, int32_t shapes) {
    sdfref_scene *scene = scene_of(text("{'size':[%d,%d],'shapes':[]}", WIDTH, HEIGHT));
    const sdfref_image texels = noise(g, TEXTURE_SIDE, TEXTURE_SIDE);
    size_t number;
    MUST(sdfref_scene_add_texture(scene, &texels, &number, &error));
    add_shapes(g, scene, shapes);
    return scene;
}

static void edit(generator *g, sdfref_scene *scene) {
    const size_t count = scene->shape_count, index = (size_t)random_below(g, (int32_t)count);
    const int32_t pick = random_below(g, 40);
    if (count == 0 || pick < 2) {
        add_shapes(g, scene, random_below(g, 300));
    } else if (pick < 24) {
        put_random_shape(g, scene, index, pick < 16);
    } else if (pick < 33) {
        MUST(sdfref_scene_remove(scene, pick < 30 ? index : count - 1, &error));
    } else if (pick < 37) {
        const sdfref_image patch = noise(g, 5, 3);
        MUST(sdfref_scene_update_texture(scene, 0, &patch, pick - 30, random_below(g, TEXTURE_SIDE - 2),
                                         &error));
    } else if (pick == 37) {
        MUST(sdfref_scene_set_scale(scene, scene->scale == 1 ? 0.75 : 1, &error));
    } else if (pick == 38) {
        MUST(sdfref_scene_set_profile(scene, random_chance(g, 0.5) ? "css" : "linear", &error));
    } else {
        sdfref_scene_clear(scene);
    }
}

static sdfref_scene *fresh_copy(const sdfref_scene *scene) {
    sdfref_scene *copy = sdfref_scene_create(
        &(sdfref_scene_params){WIDTH, HEIGHT, scene->scale, .profile = scene->profile->name}, &error);
    size_t number;
    MUST(copy && sdfref_scene_add_texture(copy, &scene->textures[0].image, &number, &error));
    for (size_t i = 0; i < scene->shape_count; i++)
        MUST(sdfref_scene_add(copy, &scene->shapes[i], &error));
    return copy;
}

/* The second device forgets everything before each frame. */
ON_BOTH(any_edits_draw_what_a_fresh_scene_does) {
    sdfref_device *fresh = sdfref_device_open(getenv("SDFREF_TEST_DEVICE"), &error);
    MUST(fresh);
    generator g = {11};
    sdfref_scene *scene = first_scene(&g, 200);
    for (int32_t step = 0; step < 150; step++) {
        for (int32_t edits = random_below(&g, 3); edits >= 0; edits--)
            edit(&g, scene);
        sdfref_scene *copy = fresh_copy(scene);
        device_release_memory(fresh);
        const sdfref_image edited = drawn(device, scene, SDFREF_RGBA_F32),
                           expected = drawn(fresh, copy, SDFREF_RGBA_F32);
        cr_assert(same_bytes(&edited, &expected), "step %d", step);
        sdfref_scene_destroy(copy);
    }
    sdfref_device_close(fresh);
}

Test(banded, an_upload_sends_only_what_has_changed) {
    sdfref_device *device = open_device("banded");
    generator g = {12};
    sdfref_scene *scene = first_scene(&g, 5000);
    MUST(sdfref_device_upload(device, scene, &error));
    const uint64_t shapes = device->scene.shapes_packed, bytes = device->textures.bytes_sent;
    const sdfref_image patch = noise(&g, 4, 3);
    MUST(sdfref_device_upload(device, scene, &error));
    cr_expect(device->scene.shapes_packed == shapes && device->textures.bytes_sent == bytes);
    MUST(sdfref_scene_replace(scene, 2500, &scene->shapes[2500], NULL, &error) &&
         sdfref_scene_update_texture(scene, 0, &patch, 2, 5, &error) &&
         sdfref_device_upload(device, scene, &error));
    cr_expect_leq(device->scene.shapes_packed - shapes, 64);
    cr_expect_eq(device->textures.bytes_sent - bytes, 3 * TEXTURE_SIDE * 4);
    sdfref_scene *copy = fresh_copy(scene);
    MUST(sdfref_device_upload(device, copy, &error));
    cr_expect_eq(device->textures.bytes_sent - bytes, 3 * TEXTURE_SIDE * 4);
    sdfref_scene_destroy(copy);
}

Test(edits, a_bad_edit_leaves_the_scene_as_it_was) {
    generator g = {13};
    sdfref_scene *scene = first_scene(&g, 9);
    const sdfref_image before = drawn(NULL, scene, SDFREF_RGBA_F32), patch = noise(&g, 4, 4);
    cr_expect_not(sdfref_scene_insert(scene, 10, &scene->shapes[0], &error));
    HOLDS(error.message, "shapes[10]: the scene has only 9 shapes");
    cr_expect_not(sdfref_scene_insert(scene, 3, &(sdfref_shape){.z = NAN}, &error));
    HOLDS(error.message, "shapes[3].z");
    cr_expect_not(sdfref_scene_remove(scene, 9, &error));
    cr_expect_not(sdfref_scene_update_texture(scene, 1, &patch, 0, 0, &error));
    HOLDS(error.message, "only 1 textures");
    cr_expect_not(sdfref_scene_update_texture(scene, 0, &patch, TEXTURE_SIDE - 3, 0, &error));
    cr_expect_not(sdfref_scene_update_texture(scene, 0, &patch, 0, -1, &error));
    HOLDS(error.message, "is not a part");
    const sdfref_image after = drawn(NULL, scene, SDFREF_RGBA_F32);
    cr_expect(scene->shape_count == 9 && same_bytes(&before, &after));
}

Test(edits, shapes_and_texels_go_where_they_are_put) {
    sdfref_scene *scene = scene_of("{'size':[2,1],'shapes':[{'name':'a','type':'rect','rect':[0,0,2,1]},{'"
                                   "name':'c','type':'rect','rect':[0,0,2,1]}]}");
    uint8_t texels[] = {255, 0, 0, 255, 255, 0, 0, 255}, blue[] = {255, 0, 0, 255};
    sdfref_image_paint paint = {0};
    MUST(sdfref_scene_add_texture(scene, &(sdfref_image){texels, 2, 1}, &paint.texture, &error) &&
         sdfref_scene_insert(
             scene, 1, &(sdfref_shape){"b", {.rect = {0, 0, 2, 1}}, {SDFREF_PAINT_IMAGE, .image = &paint}},
             &error) &&
         sdfref_scene_remove(scene, 0, &error) &&
         sdfref_scene_update_texture(scene, 0, &(sdfref_image){blue, 1, 1, .format = SDFREF_BGRA8}, 1, 0,
                                     &error));
    cr_expect_str_eq(sdfref_scene_shape(scene, 0)->name, "b");
    cr_expect_str_eq(sdfref_scene_shape(scene, 1)->name, "c");
    cr_expect(sdfref_pixel(scene, 0, 0).r == 1 && sdfref_pixel(scene, 1, 0).b == 1);
    cr_expect_null(sdfref_scene_json(scene, &error));
    HOLDS(error.message, "sdfref_scene_save");
    sdfref_scene_clear(scene);
    cr_expect(scene->shape_count == 0 && scene->texture_count == 1);
}

Test(edits, z_sorts_by_value_and_then_by_place) {
    static const double zs[] = {2, -0.0, -1e300, 0, 1e-300, -3, 2, -2.5};
    static const uint32_t expected[] = {2, 5, 7, 1, 3, 4, 0, 6};
    sdfref_scene *scene = scene_of("{'size':[1,1],'shapes':[]}");
    for (size_t i = 0; i < COUNT(zs); i++)
        MUST(sdfref_scene_add(scene, &(sdfref_shape){.z = zs[i]}, &error));
    size_t count;
    uint32_t *order = scene_order(scene, &count, &error);
    cr_expect_arr_eq(order, expected, sizeof expected);
    free(order);
}

Test(edits, a_scene_as_json_reads_back_the_same) {
    sdfref_scene *scene = sdfref_scene_load("fixtures/textured-window.json", &error);
    MUST(scene && sdfref_scene_set_scale(scene, 0.25, &error) &&
         sdfref_scene_set_option(scene, "ramp", "linear:-1:2", &error));
    char *source = sdfref_scene_json(scene, &error);
    sdfref_scene *again = source ? sdfref_scene_parse(source, strlen(source), NULL, &error) : NULL;
    MUST(again);
    const sdfref_image a = drawn(NULL, scene, SDFREF_RGBA_F64), b = drawn(NULL, again, SDFREF_RGBA_F64);
    cr_expect(same_bytes(&a, &b));
    free(source);
    sdfref_scene_destroy(scene);
    sdfref_scene_destroy(again);
}

ON_BOTH(pinned_images_and_surfaces_get_the_same_bytes) {
    generator g = {14};
    sdfref_scene *scene = first_scene(&g, 80);
    const sdfref_format formats[] = {SDFREF_RGBA8, SDFREF_BGRA8, SDFREF_RGBA_F32};
    MUST(sdfref_device_prepare(device, scene, &error));
    for (size_t i = 0; i < COUNT(formats); i++) {
        sdfref_image pinned = {.width = WIDTH, .height = HEIGHT, .format = formats[i]};
        const sdfref_image read = blank_image(WIDTH, HEIGHT, formats[i]),
                           plain = drawn(device, scene, formats[i]);
        sdfref_surface *surface = sdfref_surface_create(device, WIDTH, HEIGHT, formats[i], &error);
        MUST(surface && sdfref_device_allocate_image(device, &pinned, &error));
        /* Outside the damage, both stay transparent. */
        const sdfref_render_params params = {&(sdfref_area){33, 5, 41, 50}, 1};
        for (int32_t whole = 0; whole < 2; whole++) {
            MUST(sdfref_device_draw(device, &pinned, whole ? NULL : &params, &error) &&
                 sdfref_surface_draw(surface, whole ? NULL : &params, &error) &&
                 sdfref_surface_read(surface, &read, &error));
            cr_expect(same_bytes(&pinned, &read));
            cr_expect_eq(same_bytes(&pinned, &plain), whole);
        }
        cr_expect_not(
            sdfref_surface_draw(surface, &(sdfref_render_params){.transform = SDFREF_TRANSFORM_180}, &error));
        sdfref_surface_destroy(surface);
        sdfref_device_free_image(device, &pinned);
        cr_expect_null(pinned.pixels);
    }
    cr_expect_null(sdfref_surface_create(device, WIDTH, HEIGHT, SDFREF_RGBA16, &error));
}
