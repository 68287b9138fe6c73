/* Cuts a frame into parts that fit the device, and bins each once for all the damage in it. */
#ifndef OPENCL_PARTS_H
#define OPENCL_PARTS_H

#include "opencl/launch.h"
#include "scene/target.h"

/* Shades `launch`, whose window is one area of the damage, into whatever `destination` stands for. */
typedef bool window_drawer(sdfref_device *device, launch_data launch, const void *destination,
                           sdfref_error *error);

/* `stored` is what the kernels are to write: one of the formats of 8 bits, or SDFREF_RGBA_F32. */
bool draw_in_parts(sdfref_device *device, const render_target *target, sdfref_format stored,
                   window_drawer *draw, const void *destination, sdfref_error *error);

static inline bool check_has_scene(const sdfref_device *device, sdfref_error *error) {
    return device->has_scene || BAD_INPUT(error, "no scene has been uploaded to the device");
}

#endif
