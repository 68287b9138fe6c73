/* Which programs draw a scene, and how a tile is handed from one tier to the next. */
#include "opencl/launch.h"
#include "tests/support/random_scene.h"
#include "tests/support/schedules.h"

Test(tiled, tiles_are_handed_to_the_tier_that_they_need) {
    sdfref_device *device = open_device("tiled");
    /* Far apart, the tiles of a tier are found from its list. */
    expect_match(
        device,
        scene_of("{'size':[640,480],'shapes':[{'type':'knob','center':[30,30],'radius':9,'fill':'#ff0'},"
                 "{'type':'knob','center':[600,440],'radius':20,'fill':'#0ff'}]}"));
    expect_match(device, scene_of_every_tier());
    for (size_t tier = 0; tier < TIER_COUNT; tier++)
        cr_expect_gt(device->scene.load.of_tier[tier].visits, 0, "tier %zu", tier);
    cr_expect(device->scene.load.dressed.visits > 0 && device->plan.variant.dress == DRESS_NONE);
    cr_expect(launch_for(device, (sdfref_area){0, 0, 640, 480}).flags & LAUNCH_HANDS_ON);
}

static sdfref_image window_drawn(sdfref_device *device, const sdfref_scene *scene, sdfref_area window) {
    const sdfref_image image = blank_image(scene->frame.width, scene->frame.height, SDFREF_RGBA_F32);
    MUST(sdfref_device_draw(device, &image, &(sdfref_render_params){&window, 1}, &error));
    return image;
}

/* A small scene mostly starts in its highest tier, which leaves the handing on untried. */
Test(tiled, any_scene_may_start_in_the_lowest_tier) {
    sdfref_device *device = open_device("tiled");
    for (uint64_t seed = 0; seed < 400; seed++) {
        sdfref_area window;
        sdfref_scene *scene = random_scene(seed, &window);
        if (!window.x && !window.y) {
            MUST(sdfref_device_upload(device, scene, &error));
            const sdfref_image planned = window_drawn(device, scene, window);
            device->plan.tiers |= 1U << TIER_CARDS;
            MUST(programs_build(&device->link, device->programs, device->plan.tiers, device->plan.variant,
                                &error));
            const sdfref_image handed = window_drawn(device, scene, window);
            cr_expect_leq(worst_difference(&planned, &handed), 0.5, "seed %d", (int32_t)seed);
        }
        sdfref_scene_destroy(scene);
    }
}

ON_BOTH(one_frame_compiles_one_program) {
    device->draws_one_frame = true;
    expect_match(device, scene_of_every_tier());
    size_t built = 0;
    for (size_t i = 0; i < PROGRAM_COUNT; i++)
        built += device->programs[i].program != NULL;
    cr_expect_eq(built, 1);
    for (uint64_t seed = 0; seed < 40; seed++)
        cr_expect(cross_check(device, seed, false, &(cross_figures){0}, &error), "%s", error.message);
}

/* The lowest tier knows no turns, and must still hand on each tile that such a draw touches. */
Test(tiled, turned_cards_in_clips_are_handed_on) {
    static const char *const fills[] = {"#0000", "#fff"};
    sdfref_device *device = open_device("tiled");
    for (size_t i = 0; i < COUNT(fills); i++) {
        expect_match(device, lone_shape(640, "linear",
                                        text("'type':'rect','rect':[20,60,160,80],'rotate':30,'fill':'%s','"
                                             "border':{'width':2,'paint':'#f00'},"
                                             "'clip':[{'type':'rect','rect':[0,0,150,200]}]",
                                             fills[i])));
        cr_expect_eq(first_tier(device->plan), TIER_CARDS);
    }
}
