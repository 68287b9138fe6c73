/* Drawing a scene, with the reference or with OpenCL. */
#ifndef SDFREF_RENDER_H
#define SDFREF_RENDER_H

#include <sdfref/scene.h>

/* Turns are clockwise. FLIP_90 and FLIP_270 mirror left to right first, then turn. */
typedef enum {
    SDFREF_TRANSFORM_NONE,
    SDFREF_TRANSFORM_90,
    SDFREF_TRANSFORM_180,
    SDFREF_TRANSFORM_270,
    SDFREF_TRANSFORM_FLIP_X,
    SDFREF_TRANSFORM_FLIP_Y,
    SDFREF_TRANSFORM_FLIP_90,
    SDFREF_TRANSFORM_FLIP_270
} sdfref_transform;

/* NULL draws the whole frame, untransformed. */
typedef struct {
    const sdfref_area *damage; /* if not NULL, only these areas of the target are written */
    size_t damage_count;
    sdfref_transform transform;
    uint64_t reserved[4];
} sdfref_render_params;

/* Where an area of the scene's frame lands in the transformed output. */
SDFREF_API sdfref_area sdfref_transform_area(const sdfref_scene *scene, sdfref_transform transform,
                                             sdfref_area area);

/* Draws in double precision and rounds once, to the target's format. The target must have the size of the
 * transformed frame. */
SDFREF_API bool sdfref_render_reference(const sdfref_scene *scene, const sdfref_image *target,
                                        const sdfref_render_params *params, sdfref_error *error);

typedef struct sdfref_device sdfref_device;

typedef struct {
    char name[128];
    char platform[128];
    char driver[64];
    bool gpu;
    bool cpu;
    uint32_t compute_units;
    uint64_t memory; /* bytes */
    uint64_t reserved[4];
} sdfref_device_info;

/* Describes up to `capacity` devices of all platforms. `count` is how many exist: 0 with no driver. */
SDFREF_API bool sdfref_device_list(sdfref_device_info *list, size_t capacity, size_t *count,
                                   sdfref_error *error);

/* `which` is "gpu", "cpu", a position in the list, or NULL for the best GPU and failing that a CPU.
 * SDFREF_SCHEDULE=tiled or banded in the environment overrides the schedule for the device's type. */
SDFREF_API sdfref_device *sdfref_device_open(const char *which, sdfref_error *error);
SDFREF_API const sdfref_device_info *sdfref_device_describe(const sdfref_device *device);

/* Accepts NULL. */
SDFREF_API void sdfref_device_close(sdfref_device *device);

/* Compiles now every kernel that any scene with this one's profile and options can need, so that no later
 * frame waits for the compiler. Its shapes do not matter. */
SDFREF_API bool sdfref_device_prepare(sdfref_device *device, const sdfref_scene *scene, sdfref_error *error);

/* Puts the scene on the device, in place of the one before. If that was the same scene, only the shapes near
 * an edit are packed and sent again; an insertion or removal counts as an edit of all in front of it. Rows of
 * textures that the device already holds are not sent, whichever scene they came from. */
SDFREF_API bool sdfref_device_upload(sdfref_device *device, const sdfref_scene *scene, sdfref_error *error);

/* Draws the scene that was uploaded last, and returns when the pixels are in `target`. */
SDFREF_API bool sdfref_device_draw(sdfref_device *device, const sdfref_image *target,
                                   const sdfref_render_params *params, sdfref_error *error);

/* sdfref_device_upload, then sdfref_device_draw. */
SDFREF_API bool sdfref_render_opencl(sdfref_device *device, const sdfref_scene *scene,
                                     const sdfref_image *target, const sdfref_render_params *params,
                                     sdfref_error *error);

/* As sdfref_image_allocate, but in pinned memory, which a GPU writes without a copy in between. The pixels
 * last until sdfref_device_free_image, or until the device is closed. */
SDFREF_API bool sdfref_device_allocate_image(sdfref_device *device, sdfref_image *image, sdfref_error *error);
SDFREF_API void sdfref_device_free_image(sdfref_device *device, sdfref_image *image);

/* A target that stays on its device. Destroy it before the device is closed. */
typedef struct sdfref_surface sdfref_surface;

/* For your own OpenCL code, which can get the context from either. They last as long as the surface. */
typedef struct {
    void *buffer;  /* a cl_mem of premultiplied pixels, top row first */
    void *queue;   /* the in-order cl_command_queue that draws them */
    size_t stride; /* bytes from one row to the next */
    uint64_t reserved[4];
} sdfref_surface_handles;

/* `format` is SDFREF_RGBA8, SDFREF_BGRA8 or SDFREF_RGBA_F32. The pixels start transparent. */
SDFREF_API sdfref_surface *sdfref_surface_create(sdfref_device *device, int32_t width, int32_t height,
                                                 sdfref_format format, sdfref_error *error);
SDFREF_API sdfref_surface_handles sdfref_surface_describe(const sdfref_surface *surface);

/* Queues the drawing of the scene that was uploaded last, and does not wait. It takes damage, but no
 * transform. */
SDFREF_API bool sdfref_surface_draw(sdfref_surface *surface, const sdfref_render_params *params,
                                    sdfref_error *error);

/* Waits for what is queued, and copies the pixels into an image of the same size, in any format. */
SDFREF_API bool sdfref_surface_read(const sdfref_surface *surface, const sdfref_image *image,
                                    sdfref_error *error);

/* Accepts NULL. */
SDFREF_API void sdfref_surface_destroy(sdfref_surface *surface);

/* Waits until all that is queued on the device's surfaces is drawn. */
SDFREF_API bool sdfref_device_finish(sdfref_device *device, sdfref_error *error);

/* For a stream of frames: while one is copied to pinned host memory, the next is drawn. Submit queues a
 * scene, and up to two may wait. Collect waits for the oldest, and describes its premultiplied SDFREF_RGBA8
 * pixels, which belong to the device and last until the next submit. Each frame must fit in one of its
 * buffers. */
SDFREF_API bool sdfref_device_submit(sdfref_device *device, const sdfref_scene *scene, sdfref_error *error);
SDFREF_API bool sdfref_device_collect(sdfref_device *device, sdfref_image *frame, sdfref_error *error);

#endif
