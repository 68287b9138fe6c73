/* Putting a scene on the device, and compiling the kernels that it needs. */
#include "opencl/launch.h"

bool sdfref_device_prepare(sdfref_device *device, sdfref_error *error) {
    bool ok = programs_build(&device->link, device->programs, TIER_CARDS, false, error);
    for (int32_t tier = TIER_COUNT - 1; ok && tier >= TIER_CARDS; tier--)
        ok = programs_build(&device->link, device->programs, tier, true, error);
    return ok;
}

bool sdfref_device_upload(sdfref_device *device, const sdfref_scene *scene, sdfref_error *error) {
    const connection *link = &device->link;
    device->has_scene = kernels_support(scene->options, error) &&
                        textures_send(link, &device->textures, scene, error) &&
                        packed_update(link, &device->scene, scene, device->textures.offsets, error) &&
                        programs_build(link, device->programs, highest_tier(&device->scene),
                                       device->scene.load.dressed, error);
    return device->has_scene;
}
