/* Where both schedules draw: damage, kinds of target, parts, streams and threads. */
#include "opencl/launch.h"
#include "tests/support/schedules.h"

#include <pthread.h>

static sdfref_scene *gallery_scene(void) {
    sdfref_scene *scene = scene_of(contents_of("fixtures/moog-panel.json"));
    MUST(sdfref_scene_set_scale(scene, 0.45, &error));
    return scene;
}

static void damage_on(sdfref_device *device, const sdfref_scene *scene, sdfref_format format,
                      sdfref_transform transform) {
    const sdfref_area frame = sdfref_transform_area(scene, transform, scene->frame);
    const sdfref_area damage[] = {
        {5, 7, 61, 45}, {50, 30, 3, 70}, {97, 99, 9999, 9999}, {-4, 120, 9, 2}, {9, 9, 0, 0}};
    const sdfref_image full = blank_image(frame.width, frame.height, format),
                       part = blank_image(frame.width, frame.height, format);
    memset(part.pixels, 0x3C, image_stride(&part) * (size_t)part.height);
    for (size_t i = 0; i < 2; i++) {
        const sdfref_render_params params = {i ? damage : NULL, i ? COUNT(damage) : 0, transform};
        MUST(device ? sdfref_render_opencl(device, scene, i ? &part : &full, &params, &error)
                    : sdfref_render_reference(scene, i ? &part : &full, &params, &error));
    }
    uint8_t untouched[16];
    memset(untouched, 0x3C, sizeof untouched);
    size_t wrong = 0;
    for (int32_t y = 0; y < frame.height; y++)
        for (int32_t x = 0; x < frame.width; x++) {
            bool damaged = false;
            for (size_t i = 0; i < COUNT(damage); i++)
                damaged = damaged || area_holds(damage[i], x, y);
            wrong += memcmp(image_address(&part, x, y), damaged ? image_address(&full, x, y) : untouched,
                            format_bytes(format)) != 0;
        }
    cr_expect_eq(wrong, 0, "%zu pixels, in format %d and transform %d", wrong, format, transform);
}

static void damage_equals_a_full_frame(sdfref_device *device) {
    damage_on(device, layered_scene(), SDFREF_RGBA_F32, SDFREF_TRANSFORM_NONE);
    damage_on(device, scene_of_every_tier(), SDFREF_RGBA_F32, SDFREF_TRANSFORM_NONE);
    damage_on(device, gallery_scene(), SDFREF_RGBA8, SDFREF_TRANSFORM_NONE);
    damage_on(device, gallery_scene(), SDFREF_RGBA_F32, SDFREF_TRANSFORM_FLIP_90);
}

Test(reference, damage) { damage_equals_a_full_frame(NULL); }
ON_BOTH(damage) { damage_equals_a_full_frame(device); }

ON_BOTH(every_kind_of_target) {
    const sdfref_scene *scene = layered_scene();
    for (uint32_t i = 0; i < 4 * (SDFREF_RGBA_F64 + 1); i++) {
        sdfref_image images[2];
        for (size_t k = 0; k < 2; k++) {
            images[k] = blank_image(scene->frame.width + 3, scene->frame.height, (sdfref_format)(i / 4));
            images[k] = image_view(&images[k], (sdfref_area){1, 0, scene->frame.width, scene->frame.height});
            images[k].straight = i & 1;
            images[k].bottom_up = i & 2;
        }
        MUST(sdfref_render_opencl(device, scene, &images[0], NULL, &error) &&
             sdfref_render_reference(scene, &images[1], NULL, &error));
        /* Both are rounded here, and a straight pixel rounds its colour and its alpha. */
        cr_expect(worst_error(&images[0], &images[1]) <= (i & 1 ? 2 : 1) + 1e-9, "target %u", i);
    }
}

/* Each row starts at another place in a line of the cache, and the damage ends within tiles. */
Test(banded, a_streamed_window_has_the_bytes_of_small_ones) {
    sdfref_device *device = open_device("banded");
    sdfref_scene *scene = layered_scene();
    MUST(sdfref_scene_set_scale(scene, 5.5, &error));
    const sdfref_area frame = scene->frame, whole = {5, 3, frame.width - 9, frame.height - 4};
    const sdfref_area halves[] = {{5, 3, whole.width, 400}, {5, 403, whole.width, whole.height - 400}};
    MUST(area_size(whole) >= LEAST_STREAMED_PIXELS && area_size(halves[1]) < LEAST_STREAMED_PIXELS &&
         frame.width % 2);
    const sdfref_image images[] = {blank_image(frame.width, frame.height, SDFREF_BGRA8),
                                   blank_image(frame.width, frame.height, SDFREF_BGRA8)};
    MUST(sdfref_render_opencl(device, scene, &images[0], &(sdfref_render_params){&whole, 1}, &error) &&
         sdfref_render_opencl(device, scene, &images[1], &(sdfref_render_params){halves, 2}, &error));
    cr_expect(same_bytes(&images[0], &images[1]));
}

ON_BOTH(parts_and_short_launches_give_the_same_bytes) {
    const sdfref_scene *scene = layered_scene();
    const sdfref_image whole = drawn(device, scene, SDFREF_RGBA_F32);
    device->link.launch_limit = 150000;
    const sdfref_image strips = drawn(device, scene, SDFREF_RGBA_F32);
    device->link.part_limit = (size_t)64 * 64 * 16;
    device->link.buffer_limit = device->link.part_limit + 4096;
    buffer_release(&device->staging);
    const sdfref_image parts = drawn(device, scene, SDFREF_RGBA_F32);
    cr_expect(same_bytes(&whole, &strips));
    cr_expect(same_bytes(&whole, &parts));
    cr_expect_not(sdfref_device_upload(device, gallery_scene(), &error));
    HOLDS(error.message, "past the limit");
}

ON_BOTH(a_stream_of_frames_keeps_its_order) {
    const sdfref_scene *scenes[] = {layered_scene(),
                                    scene_of("{'size':[9,7],'background':'#123','shapes':[]}")};
    const sdfref_image expected[] = {drawn(device, scenes[0], SDFREF_RGBA8),
                                     drawn(device, scenes[1], SDFREF_RGBA8)};
    sdfref_image frame;
    cr_expect_not(sdfref_device_collect(device, &frame, &error));
    MUST(sdfref_device_submit(device, scenes[0], &error));
    for (size_t i = 1; i < 6; i++) {
        MUST(sdfref_device_submit(device, scenes[i / 2 % 2], &error));
        cr_expect_not(sdfref_device_submit(device, scenes[0], &error));
        MUST(sdfref_device_collect(device, &frame, &error));
        cr_expect(same_bytes(&frame, &expected[(i - 1) / 2 % 2]));
    }
}

Test(tiled, a_work_group_limit_of_one) {
    setenv("POCL_MAX_WORK_GROUP_SIZE", "1", 1);
    unsetenv("SDFREF_TEST_DEVICE");
    setenv("SDFREF_SCHEDULE", "tiled", 1);
    sdfref_device *device = sdfref_device_open("cpu", &error);
    MUST(device);
    expect_match(device, layered_scene());
    cr_expect_eq(device->programs[program_number(first_tier(device->plan), device->plan.variant)].shade_group,
                 1);
    sdfref_device_close(device);
}

typedef struct {
    const sdfref_scene *scene;
    sdfref_image image;
    sdfref_error error;
    bool ok;
} thread_work;

static void *draw_on_own_device(void *argument) {
    thread_work *work = argument;
    sdfref_device *device = sdfref_device_open(NULL, &work->error);
    work->ok = device != NULL;
    for (int32_t i = 0; work->ok && i < 30; i++)
        work->ok = sdfref_render_opencl(device, work->scene, &work->image, NULL, &work->error);
    sdfref_device_close(device);
    return NULL;
}

Test(banded, two_threads_with_their_own_devices) {
    thread_work work[] = {
        {.scene = layered_scene()},
        {.scene = lone_shape(90, "linear", "'type':'circle','center':[40,40],'radius':30")}};
    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++)
        work[i].image = blank_image(work[i].scene->frame.width, work[i].scene->frame.height, SDFREF_RGBA8);
    for (size_t i = 0; i < 2; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, draw_on_own_device, &work[i]), 0);
    for (size_t i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        cr_expect(work[i].ok, "%s", work[i].error.message);
        const sdfref_image truth = drawn(NULL, work[i].scene, SDFREF_RGBA_F64);
        NEAR(worst_error(&work[i].image, &truth), 0, 1);
    }
}
