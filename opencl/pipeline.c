/* Frames in flight: one is drawn while the one before is copied to pinned memory. */
#include "image/image.h"
#include "opencl/device.h"

static void forget_copy(frame_slot *slot) {
    if (slot->copied)
        clReleaseEvent(slot->copied);
    slot->copied = NULL;
}

void slot_release(const sdfref_device *device, frame_slot *slot) {
    forget_copy(slot);
    if (slot->image.pixels) {
        clEnqueueUnmapMemObject(device->copy_queue, slot->pinned, slot->image.pixels, 0, NULL, NULL);
        clFinish(device->copy_queue);
    }
    if (slot->pinned)
        clReleaseMemObject(slot->pinned);
    buffer_release(&slot->drawn);
    *slot = (frame_slot){0};
}

static bool slot_fit(const sdfref_device *device, frame_slot *slot, const launch_data *launch,
                     sdfref_error *error) {
    const sdfref_image wanted = {
        .width = launch->window.z, .height = launch->window.w, .stride = (size_t)launch->stride * 4};
    if (slot->image.pixels && slot->image.width == wanted.width && slot->image.height == wanted.height)
        return true;
    slot_release(device, slot);
    const size_t size = wanted.stride * (size_t)wanted.height;
    if (!buffer_reserve(device, &slot->drawn, size, "pixels", error))
        return false;
    cl_int status;
    slot->pinned =
        clCreateBuffer(device->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size, NULL, &status);
    if (!cl_succeeded(status, "clCreateBuffer", error))
        return false;
    slot->image = wanted;
    slot->image.pixels = clEnqueueMapBuffer(device->copy_queue, slot->pinned, CL_TRUE,
                                            CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL, NULL, &status);
    return cl_succeeded(status, "clEnqueueMapBuffer", error);
}

bool sdfref_device_submit(sdfref_device *device, const sdfref_scene *scene, sdfref_error *error) {
    if (device->submitted - device->collected == COUNT(device->slots))
        return BAD_INPUT(error, "two frames are waiting; collect one first");
    if (!sdfref_device_upload(device, scene, error))
        return false;
    frame_slot *slot = &device->slots[device->submitted % COUNT(device->slots)];
    const launch_data launch = launch_for(device, scene->frame);
    cl_event drawn = NULL;
    forget_copy(slot);
    const bool ok = slot_fit(device, slot, &launch, error) && launch_binning(device, &launch, error) &&
                    launch_shading(device, &launch, slot->drawn.memory, error) &&
                    CL_CALL(error, clEnqueueMarkerWithWaitList, device->queue, 0, NULL, &drawn) &&
                    CL_CALL(error, clFlush, device->queue) &&
                    CL_CALL(error, clEnqueueReadBuffer, device->copy_queue, slot->drawn.memory, CL_FALSE, 0,
                            slot->image.stride * (size_t)slot->image.height, slot->image.pixels, 1, &drawn,
                            &slot->copied) &&
                    CL_CALL(error, clFlush, device->copy_queue);
    if (drawn)
        clReleaseEvent(drawn);
    device->submitted += ok;
    return ok;
}

bool sdfref_device_collect(sdfref_device *device, sdfref_image *frame, sdfref_error *error) {
    if (device->submitted == device->collected)
        return BAD_INPUT(error, "no frame is waiting; submit one first");
    const frame_slot *slot = &device->slots[device->collected++ % COUNT(device->slots)];
    *frame = slot->image;
    return CL_CALL(error, clWaitForEvents, 1, &slot->copied);
}
