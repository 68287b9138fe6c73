/* Draws the uploaded scene into host memory, in parts that fit the device. */
#include "opencl/device.h"
#include "scene/target.h"

#include <stdlib.h>

enum { LARGEST_PART = 4096 };

/* The format that the kernels store for a target; it is converted on the host if it is not the target's own.
 */
static sdfref_image drawn_like(const sdfref_device *device, const sdfref_image *target) {
    const bool alpha_agrees =
        device->scene.background.w == 1 || (!target->straight && target->format <= SDFREF_BGRA8);
    if (format_is_8_bit(target->format) && alpha_agrees)
        return (sdfref_image){.format = target->format, .straight = target->straight};
    return (sdfref_image){.format = SDFREF_RGBA_F32};
}

static uint32_t target_flags(sdfref_format format) {
    return format == SDFREF_RGBA_F32                          ? TARGET_FLOATS
           : format == SDFREF_BGRA8 || format == SDFREF_BGRX8 ? TARGET_BGRA
                                                              : 0;
}

/* A CPU device draws straight into the caller's rows. */
static bool shade_in_place(const sdfref_device *device, launch_data launch, const sdfref_image *part,
                           size_t span, sdfref_error *error) {
    launch.start = 0;
    launch.stride = (int32_t)(image_stride(part) / format_bytes(part->format));
    cl_int status;
    cl_mem rows =
        clCreateBuffer(device->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, span, part->pixels, &status);
    if (!cl_succeeded(status, "clCreateBuffer", error))
        return false;
    bool ok = launch_shading(device, &launch, rows, error);
    void *mapped =
        ok ? clEnqueueMapBuffer(device->queue, rows, CL_FALSE, CL_MAP_READ, 0, span, 0, NULL, NULL, &status)
           : NULL;
    ok = ok && cl_succeeded(status, "clEnqueueMapBuffer", error) &&
         CL_CALL(error, clEnqueueUnmapMemObject, device->queue, rows, mapped, 0, NULL, NULL) &&
         CL_CALL(error, clFinish, device->queue);
    /* Nothing may still be writing to the caller's memory after a failure. */
    if (!ok)
        clFinish(device->queue);
    clReleaseMemObject(rows);
    return ok;
}

static bool shade_into(sdfref_device *device, launch_data launch, const sdfref_image *part,
                       sdfref_error *error) {
    const size_t pixel = format_bytes(part->format), stride = image_stride(part);
    const size_t span = stride * (size_t)(part->height - 1) + pixel * (size_t)part->width;
    if (device->banded && device->info.cpu && span <= device->part_limit && stride <= device->part_limit &&
        stride % pixel == 0 && (uintptr_t)part->pixels % sizeof(uint32_t) == 0)
        return shade_in_place(device, launch, part, span, error);
    const size_t pitch = (size_t)launch.stride * pixel;
    const size_t from[] = {(size_t)launch.start * pixel, 0, 0}, to[] = {0, 0, 0};
    const size_t region[] = {(size_t)part->width * pixel, (size_t)part->height, 1};
    return buffer_reserve(device, &device->staging, pitch * (size_t)part->height, "pixels", error) &&
           launch_shading(device, &launch, device->staging.memory, error) &&
           CL_CALL(error, clEnqueueReadBufferRect, device->queue, device->staging.memory, CL_TRUE, from, to,
                   region, pitch, 0, stride, 0, part->pixels, 0, NULL, NULL);
}

static bool draw_window(sdfref_device *device, const render_target *target, int4 binned, sdfref_area window,
                        sdfref_error *error) {
    const sdfref_image *image = target->image;
    sdfref_image drawn = drawn_like(device, image);
    launch_data launch = launch_for(device, window);
    launch.binned = binned;
    launch.flags |= target_flags(drawn.format);
    if (target->params.transform == SDFREF_TRANSFORM_NONE && !image->bottom_up &&
        drawn.format == image->format && drawn.straight == image->straight) {
        const sdfref_image part = image_view(image, window);
        return shade_into(device, launch, &part, error);
    }
    drawn.width = window.width;
    drawn.height = window.height;
    const bool ok = sdfref_image_allocate(&drawn, error) && shade_into(device, launch, &drawn, error);
    if (ok)
        target_store(target, window.x, window.y, &drawn);
    sdfref_image_free(&drawn);
    return ok;
}

/* Bins once for all the damage in the part. */
static bool draw_part(sdfref_device *device, const render_target *target, sdfref_area part,
                      sdfref_error *error) {
    int4 hull = {INT32_MAX, INT32_MAX, 0, 0};
    for (size_t i = 0; i < target_window_count(target); i++) {
        const sdfref_area w = area_intersect(part, target_window(target, i));
        if (!area_is_empty(w))
            hull = (int4){lesser_int(hull.x, w.x), lesser_int(hull.y, w.y),
                          greater_int(hull.z, w.x + w.width), greater_int(hull.w, w.y + w.height)};
    }
    if (hull.z == 0)
        return true;
    const launch_data all =
        launch_for(device, (sdfref_area){hull.x, hull.y, hull.z - hull.x, hull.w - hull.y});
    bool ok = launch_binning(device, &all, error);
    for (size_t i = 0; ok && i < target_window_count(target); i++) {
        const sdfref_area window = area_intersect(part, target_window(target, i));
        ok = area_is_empty(window) || draw_window(device, target, all.binned, window, error);
    }
    return ok;
}

static int32_t part_side(const sdfref_device *device, const sdfref_image *image) {
    const size_t pixel = format_bytes(drawn_like(device, image).format);
    int32_t side = LARGEST_PART;
    for (; side > TILE; side /= 2) {
        const sdfref_area part = area_intersect(device->scene.frame, (sdfref_area){0, 0, side, side});
        const launch_data launch = launch_for(device, part);
        if ((size_t)launch.stride * (size_t)part.height * pixel <= device->part_limit &&
            launch_bin_bytes(&launch) <= device->part_limit)
            break;
    }
    return side;
}

bool sdfref_device_draw(sdfref_device *device, const sdfref_image *image, const sdfref_render_params *params,
                        sdfref_error *error) {
    if (!device->program)
        return BAD_INPUT(error, "no scene has been uploaded to the device");
    const sdfref_area frame = device->scene.frame;
    render_target target;
    if (!target_begin(&target, frame, image, params, error))
        return false;
    const int32_t side = part_side(device, image);
    for (int32_t y = 0; y < frame.height; y += side)
        for (int32_t x = 0; x < frame.width; x += side)
            if (!draw_part(device, &target, (sdfref_area){x, y, side, side}, error))
                return false;
    return true;
}

bool sdfref_render_opencl(sdfref_device *device, const sdfref_scene *scene, const sdfref_image *target,
                          const sdfref_render_params *params, sdfref_error *error) {
    return sdfref_device_upload(device, scene, error) && sdfref_device_draw(device, target, params, error);
}
