/* The shortcuts for shadows on both schedules, against the reference. */
#include "tests/support/schedules.h"

/* The widest corners that are blurred as blobs, and then some with nodes. A tail of 3.5 sigmas costs 0.06
 * LSB. */
ON_BOTH(notches_of_turned_shadows) {
    static const char *const radii[] = {"9", "[[9,3],0,[5,9],2]", "9.1", "20", "0"};
    for (size_t i = 0; i < COUNT(radii); i++) {
        const sdfref_scene *scene = lone_shape(90, "linear",
                                               text("'type':'rect','rect':[4,9,44,40],'radius':%s,'rotate':"
                                                    "25,'shadows':[{'sigma':9,'offset':[30,20]}]",
                                                    radii[i]));
        NEAR(float_error(device, scene), 0, 0.06 + 0.03);
        cr_expect_eq(packed_draws(device)->flags & DRAW_BODY, i == 1 ? DRAW_BODY : 0);
    }
}

/* From the narrowest corner that has no nodes; the last has both kinds. */
ON_BOTH(wide_notches_of_tight_shadows) {
    static const char *const radii[] = {"24.1", "32", "[30,3,0,0]"};
    for (size_t i = 0; i < COUNT(radii); i++) {
        const sdfref_scene *scene = lone_shape(
            80, "linear",
            text("'type':'rect','rect':[-93,8.3,64,64],'radius':%s,'shadows':[{'sigma':1,'offset':[100,0]}]",
                 radii[i]));
        NEAR(float_error(device, scene), 0, 0.06 + 0.04);
        cr_expect_eq(highest_tier(&device->scene), TIER_BODIES);
    }
}

/* A tile takes them in several batches. With no room for their tables, each pixel works out its own terms. */
ON_BOTH(many_shadows_in_one_tile) {
    sdfref_scene *scene = scene_of("{'size':[70,50],'shapes':[]}");
    for (int32_t i = 0; i < 90; i++) {
        const sdfref_shadow shadow = {{3, 2}, 1 + i % 5, 0, {i % 2, 0, 1, 0.05}};
        const sdfref_rect rect = {i * 7 % 40, i * 5 % 25, 24, 20, {{9, 9}, {4, 4}, {0, 0}, {i % 7, i % 7}}};
        MUST(sdfref_scene_add(
            scene, &(sdfref_shape){.geometry = {.rect = rect}, .shadows = &shadow, .shadow_count = 1},
            &error));
    }
    const size_t limits[] = {device->link.part_limit, 1 << 16, device->link.part_limit};
    for (size_t i = 0; i < COUNT(limits); i++) {
        device->link.part_limit = limits[i];
        expect_match(device, scene);
        cr_expect_eq(device->scene.table_count, i == 1 ? 0 : scene->shape_count);
    }
}
