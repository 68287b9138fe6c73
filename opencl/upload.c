/* Putting a scene on the device, and compiling the kernels that it needs. */
#include "opencl/launch.h"

bool sdfref_device_prepare(sdfref_device *device, const sdfref_scene *scene, sdfref_error *error) {
    if (!GIVEN(device, error) || !GIVEN(scene, error) || !kernels_support(scene->options, error))
        return false;
    const uint32_t modes = packer_for(scene, NULL, NULL).modes;
    bool ok = true;
    for (int32_t dress = DRESS_NONE; ok && dress <= DRESS_ALL; dress++)
        ok = programs_build(&device->link, device->programs, possible_tiers(&device->link, dress),
                            (program_variant){dress, modes}, error);
    return ok;
}

bool sdfref_device_upload(sdfref_device *device, const sdfref_scene *scene, sdfref_error *error) {
    if (!GIVEN(device, error) || !GIVEN(scene, error))
        return false;
    const connection *link = &device->link;
    device->has_scene = false;
    if (!kernels_support(scene->options, error) || !textures_send(link, &device->textures, scene, error) ||
        !packed_update(link, &device->scene, scene, device->textures.offsets, error))
        return false;
    device->plan = plan_tiers(link, &device->scene);
    if (device->draws_one_frame)
        device->plan = plan_for_one_frame(link, device->plan);
    device->has_scene =
        programs_build(link, device->programs, device->plan.tiers, device->plan.variant, error);
    return device->has_scene;
}
