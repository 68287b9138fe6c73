#include "tests/support/schedules.h"

#include "bench/random.h"

void expect_match(sdfref_device *device, const sdfref_scene *scene) {
    const sdfref_image image = drawn(device, scene, SDFREF_RGBA8),
                       truth = drawn(NULL, scene, SDFREF_RGBA_F64);
    NEAR(worst_error(&image, &truth), 0, 1);
}

double float_error(sdfref_device *device, const sdfref_scene *scene) {
    const sdfref_image image = drawn(device, scene, SDFREF_RGBA_F32),
                       truth = drawn(NULL, scene, SDFREF_RGBA_F64);
    return worst_error(&image, &truth);
}

const draw_data *packed_draws(const sdfref_device *device) {
    return (const draw_data *)device->scene.draws.host.bytes;
}

sdfref_scene *layered_scene(void) {
    sdfref_scene *scene = scene_of("{'size':[231,170],'background':'#2468','shapes':[]}");
    generator g = {5};
    for (int32_t i = 0; i < 90; i++) {
        const double x = random_between(&g, -150, 60), y = random_between(&g, -150, 60);
        const sdfref_color first = random_color(&g, 0.15), second = random_color(&g, i % 7 ? 0.15 : 0.4);
        const sdfref_gradient ramp = {.from = {x, y},
                                      .to = {x + 220, y + 170},
                                      .stops = (const sdfref_stop[]){{0, first}, {1, second}},
                                      .stop_count = 2};
        const sdfref_paint fill = {i % 3 ? SDFREF_PAINT_LINEAR : SDFREF_PAINT_COLOR, first, &ramp};
        MUST(sdfref_scene_add(
            scene, &(sdfref_shape){.geometry = {.rect = {x, y, 300, 260, SDFREF_RADII(14)}}, .fill = fill},
            &error));
    }
    return scene;
}

sdfref_scene *scene_of_every_tier(void) {
    return scene_of(
        "{'size':[640,480],'shapes':[{'type':'rect','rect':[2,2,600,400],'radius':9,'fill':'#345'},"
        "{'type':'rect','rect':[20,20,30,20],'rotate':20,'fill':'#f00'},"
        "{'type':'rect','rect':[90,20,30,20],'radius':5,'fill':'#0f0','shadows':[{'sigma':2}]},"
        "{'type':'rect','rect':[20,90,30,20],'shadows':[{'sigma':2,'inset':true}],'fill':'#00f'},"
        "{'type':'rect','rect':[100,100,9,9],'fill':{'type':'image','path':'atlas.png'}},"
        "{'type':'rect','rect':[400,300,30,20],'radius':[[9,5],2,2,2],'fill':'#0ff'},"
        "{'type':'rect','rect':[200,20,50,20],'radius':[[20,1],2,2,2],'grow':1,'fill':'#f0f'},"
        "{'type':'knob','center':[70,60],'radius':12,'fill':'#ff08'}]}");
}
