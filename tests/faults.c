/* Fails each allocation, and each OpenCL call, in turn. The linker sends the library's calls here (--wrap).
 */
#include "opencl/device.h"
#include "tests/support/helpers.h"

#include <limits.h>
#include <stdarg.h>
#include <stdatomic.h>

// NOLINTBEGIN(clang-diagnostic-reserved-identifier,bugprone-macro-parentheses): names for the linker.
typedef enum { NOTHING, ALLOCATIONS, OPENCL_CALLS } victim;

static victim failing;
static atomic_long countdown, live_blocks, live_objects;

static bool fails_now(victim kind) { return failing == kind && --countdown == 0; }

static void *counted(void *block, atomic_long *count) {
    *count += block != NULL;
    return block;
}

#define WRAP(type, name, parameters)                                                                         \
    type __real_##name parameters;                                                                           \
    type __wrap_##name parameters;                                                                           \
    type __wrap_##name parameters

WRAP(void *, malloc, (size_t size)) {
    return fails_now(ALLOCATIONS) ? NULL : counted(__real_malloc(size), &live_blocks);
}
WRAP(void *, calloc, (size_t n, size_t size)) {
    return fails_now(ALLOCATIONS) ? NULL : counted(__real_calloc(n, size), &live_blocks);
}
WRAP(char *, strdup, (const char *s)) {
    return fails_now(ALLOCATIONS) ? NULL : counted(__real_strdup(s), &live_blocks);
}

WRAP(void *, aligned_alloc, (size_t alignment, size_t size)) {
    return fails_now(ALLOCATIONS) ? NULL : counted(__real_aligned_alloc(alignment, size), &live_blocks);
}

WRAP(void *, reallocarray, (void *old, size_t n, size_t size)) {
    void *block = fails_now(ALLOCATIONS) ? NULL : __real_reallocarray(old, n, size);
    return old ? block : counted(block, &live_blocks);
}

WRAP(int, vasprintf, (char **out, const char *format, va_list arguments)) {
    const int length = fails_now(ALLOCATIONS) ? -1 : __real_vasprintf(out, format, arguments);
    live_blocks += length >= 0;
    return length;
}

WRAP(void, free, (void *block)) {
    live_blocks -= block != NULL;
    __real_free(block);
}

#define WRAP_CALL(name, parameters, ...)                                                                     \
    WRAP(cl_int, name, parameters) {                                                                         \
        return fails_now(OPENCL_CALLS) ? CL_OUT_OF_RESOURCES : __real_##name(__VA_ARGS__);                   \
    }

/* These also give an event if they are asked for one. */
#define WRAP_QUEUED(name, parameters, ...)                                                                   \
    WRAP(cl_int, name, parameters) {                                                                         \
        const cl_int status =                                                                                \
            fails_now(OPENCL_CALLS) ? CL_OUT_OF_RESOURCES : __real_##name(__VA_ARGS__, n, waits, event);     \
        live_objects += status == CL_SUCCESS && event;                                                       \
        return status;                                                                                       \
    }
#define WAITS cl_uint n, const cl_event *waits, cl_event *event

#define WRAP_MAKER(type, name, parameters, ...)                                                              \
    WRAP(type, name, parameters) {                                                                           \
        *status = CL_OUT_OF_HOST_MEMORY;                                                                     \
        return fails_now(OPENCL_CALLS) ? NULL : counted(__real_##name(__VA_ARGS__, status), &live_objects);  \
    }

#define WRAP_RELEASE(name, type)                                                                             \
    WRAP(cl_int, name, (type object)) {                                                                      \
        live_objects--;                                                                                      \
        return __real_##name(object);                                                                        \
    }

typedef void (*context_notice)(const char *, const void *, size_t, void *);
typedef void (*build_notice)(cl_program, void *);
#define INFO cl_uint name, size_t size, void *value, size_t *written

WRAP_CALL(clGetPlatformIDs, (cl_uint a, cl_platform_id *b, cl_uint *c), a, b, c)
WRAP_CALL(clGetDeviceIDs, (cl_platform_id a, cl_device_type b, cl_uint c, cl_device_id *d, cl_uint *e), a, b,
          c, d, e)
WRAP_CALL(clGetPlatformInfo, (cl_platform_id a, INFO), a, name, size, value, written)
WRAP_CALL(clGetKernelWorkGroupInfo, (cl_kernel a, cl_device_id b, INFO), a, b, name, size, value, written)
WRAP_CALL(clBuildProgram,
          (cl_program a, cl_uint b, const cl_device_id *c, const char *d, build_notice e, void *f), a, b, c,
          d, e, f)
WRAP_CALL(clSetKernelArg, (cl_kernel a, cl_uint b, size_t c, const void *d), a, b, c, d)
WRAP_CALL(clFlush, (cl_command_queue a), a)
WRAP_CALL(clFinish, (cl_command_queue a), a)
WRAP_CALL(clWaitForEvents, (cl_uint a, const cl_event *b), a, b)
WRAP_QUEUED(clEnqueueMarkerWithWaitList, (cl_command_queue q, WAITS), q)
WRAP_QUEUED(clEnqueueUnmapMemObject, (cl_command_queue q, cl_mem a, void *b, WAITS), q, a, b)
WRAP_QUEUED(clEnqueueWriteBuffer,
            (cl_command_queue q, cl_mem a, cl_bool b, size_t c, size_t d, const void *e, WAITS), q, a, b, c,
            d, e)
WRAP_QUEUED(clEnqueueReadBuffer,
            (cl_command_queue q, cl_mem a, cl_bool b, size_t c, size_t d, void *e, WAITS), q, a, b, c, d, e)
WRAP_QUEUED(clEnqueueFillBuffer,
            (cl_command_queue q, cl_mem a, const void *b, size_t c, size_t d, size_t e, WAITS), q, a, b, c, d,
            e)
WRAP_QUEUED(clEnqueueNDRangeKernel,
            (cl_command_queue q, cl_kernel a, cl_uint b, const size_t *c, const size_t *d, const size_t *e,
             WAITS),
            q, a, b, c, d, e)
WRAP_QUEUED(clEnqueueReadBufferRect,
            (cl_command_queue q, cl_mem a, cl_bool b, const size_t *c, const size_t *d, const size_t *e,
             size_t f, size_t g, size_t h, size_t i, void *j, WAITS),
            q, a, b, c, d, e, f, g, h, i, j)
WRAP_MAKER(cl_context, clCreateContext,
           (const cl_context_properties *a, cl_uint b, const cl_device_id *c, context_notice d, void *e,
            cl_int *status),
           a, b, c, d, e)
WRAP_MAKER(cl_command_queue, clCreateCommandQueue,
           (cl_context a, cl_device_id b, cl_command_queue_properties c, cl_int *status), a, b, c)
WRAP_MAKER(cl_mem, clCreateBuffer, (cl_context a, cl_mem_flags b, size_t c, void *d, cl_int *status), a, b, c,
           d)
WRAP_MAKER(cl_program, clCreateProgramWithSource,
           (cl_context a, cl_uint b, const char **c, const size_t *d, cl_int *status), a, b, c, d)
WRAP_MAKER(cl_kernel, clCreateKernel, (cl_program a, const char *b, cl_int *status), a, b)
WRAP_RELEASE(clReleaseContext, cl_context)
WRAP_RELEASE(clReleaseCommandQueue, cl_command_queue)
WRAP_RELEASE(clReleaseMemObject, cl_mem)
WRAP_RELEASE(clReleaseProgram, cl_program)
WRAP_RELEASE(clReleaseKernel, cl_kernel)
WRAP_RELEASE(clReleaseEvent, cl_event)

WRAP(void *, clEnqueueMapBuffer,
     (cl_command_queue q, cl_mem a, cl_bool b, cl_map_flags c, size_t d, size_t e, WAITS, cl_int *status)) {
    *status = CL_MAP_FAILURE;
    return fails_now(OPENCL_CALLS) ? NULL
                                   : __real_clEnqueueMapBuffer(q, a, b, c, d, e, n, waits, event, status);
}

/* One device gives this answer to one question. */
static struct {
    cl_device_id device;
    cl_uint question;
    const void *answer;
    size_t size;
} disguise;

WRAP(cl_int, clGetDeviceInfo, (cl_device_id device, INFO)) {
    if (device != disguise.device || name != disguise.question)
        return fails_now(OPENCL_CALLS) ? CL_OUT_OF_RESOURCES
                                       : __real_clGetDeviceInfo(device, name, size, value, written);
    memcpy(value, disguise.answer, disguise.size);
    return CL_SUCCESS;
}
// NOLINTEND(clang-diagnostic-reserved-identifier,bugprone-macro-parentheses)

/* A step may pass in spite of a failure, if it needed no result from it; each checks its own picture. */
/* A search makes the same few calls thousands of times, so past this turn only a sample of them fails. */
static long last_of_each = LONG_MAX;

static void fail_each_in_turn(victim kind, bool (*step)(void), long least) {
    long turn = 0;
    for (countdown = 0; countdown <= 0; turn += turn < last_of_each ? 1 : 11) {
        const long blocks = live_blocks, objects = live_objects;
        error = (sdfref_error){0};
        countdown = turn + 1;
        failing = kind;
        const bool ok = step();
        failing = NOTHING;
        cr_assert(ok || (countdown <= 0 &&
                         error.status == (kind == ALLOCATIONS ? SDFREF_ERROR_MEMORY : SDFREF_ERROR_DEVICE) &&
                         *error.message),
                  "failure %ld: status %d, %s", turn, error.status, error.message);
        cr_assert(live_blocks == blocks && live_objects == objects, "failure %ld leaks: %s", turn,
                  error.message);
    }
    cr_expect(turn > least, "only %ld calls", turn);
}

static const char *source, *output_path;
static sdfref_scene *ready;
static sdfref_device *shared_device;
static sdfref_image truth;

static void prepare_scene(void) {
    source =
        json("{'size':[24,20],'profile':'exact','shapes':[{'name':'card','type':'rect','rect':[4,4,14,10],'"
             "radius':[[5,3],2,2,2],'grow':1,"
             "'fill':{'type':'linear','from':[0,0],'to':[9,9],'stops':[[0,'#f00'],[1,'#00f']]},'border':{'"
             "width':1,'paint':'white'},"
             "'shadows':[{'sigma':9,'color':'black'}],'clip':[{'type':'circle','center':[9,9],'radius':3}]},"
             "{'type':'rect','rect':[0,0,4,4],'z':-1,'fill':{'type':'image','path':'atlas.png'}}]}");
    output_path = scratch("out.png");
    ready = scene_of(source);
    truth = drawn(NULL, ready, SDFREF_RGBA_F32);
}

static bool read_draw_and_write(void) {
    sdfref_scene *scene = sdfref_scene_parse(source, strlen(source), "fixtures", &error);
    sdfref_image image = {.width = 24, .height = 20, .format = SDFREF_RGBA_F32}, again = {0};
    const bool ok = scene && sdfref_scene_replace(scene, 0, sdfref_scene_shape(scene, 0), NULL, &error) &&
                    sdfref_image_allocate(&image, &error) &&
                    sdfref_render_reference(scene, &image, NULL, &error) &&
                    sdfref_image_write(&image, output_path, &error) &&
                    sdfref_image_read(&again, output_path, &error) && worst_error(&again, &truth) <= 1;
    sdfref_image_free(&image);
    sdfref_image_free(&again);
    sdfref_scene_destroy(scene);
    return ok;
}

Test(faults, allocations_while_reading_and_drawing) {
    prepare_scene();
    fail_each_in_turn(ALLOCATIONS, read_draw_and_write, 30);
}

/* Seventeen shapes fill the lists, so the next must grow them. */
static bool insert_or_leave_alone(void) {
    const victim kind = failing;
    failing = NOTHING;
    sdfref_scene *scene = sdfref_scene_create(&(sdfref_scene_params){.width = 9, .height = 9}, &error);
    for (size_t i = 0; i < 17; i++)
        MUST(sdfref_scene_add(scene, &(sdfref_shape){.z = (double)i}, &error));
    const shape_totals totals = scene->totals;
    failing = kind;
    const bool ok = sdfref_scene_insert(scene, 5, &ready->shapes[0], &error);
    cr_assert(scene->shape_count == (ok ? 18 : 17) && scene->shapes[ok ? 6 : 5].z == 5);
    cr_assert(ok || memcmp(&totals, &scene->totals, sizeof totals) == 0);
    sdfref_scene_destroy(scene);
    return ok;
}

Test(faults, allocations_while_inserting) {
    prepare_scene();
    fail_each_in_turn(ALLOCATIONS, insert_or_leave_alone, 8);
}

static bool judge_and_explain(void) {
    sdfref_verdict *v = sdfref_compare(ready, &truth, NULL, &error);
    char *verdict = v ? sdfref_verdict_json(v, &error) : NULL,
         *steps = verdict ? sdfref_explain_json(ready, 5, 5, &error) : NULL;
    const bool ok = steps && strstr(verdict, "swap-rb") && strstr(verdict, "card") && strstr(steps, "after");
    free(verdict);
    free(steps);
    sdfref_verdict_destroy(v);
    return ok;
}

Test(faults, allocations_while_judging) {
#define SHAPE(fill)                                                                                          \
    "'name':'card','type':'rect','rect':[2.5,2,7,6],'fill':'" fill                                           \
    "','shadows':[{'sigma':0.5,'color':'black'}]"
    ready = lone_shape(12, "linear", SHAPE("#f80"));
    truth = drawn(NULL, lone_shape(12, "linear", SHAPE("#08f")), SDFREF_RGBA8);
    json_set_alloc_funcs(malloc, free);
    last_of_each = 100;
    fail_each_in_turn(ALLOCATIONS, judge_and_explain, 300);
}

static bool draw_on_a_surface(sdfref_device *device) {
    sdfref_image pinned = {.width = 24, .height = 20};
    sdfref_surface *surface = sdfref_surface_create(device, 24, 20, SDFREF_BGRA8, &error);
    const bool ok = surface && sdfref_device_allocate_image(device, &pinned, &error) &&
                    sdfref_surface_draw(surface, NULL, &error) &&
                    sdfref_surface_read(surface, &pinned, &error) && worst_error(&pinned, &truth) <= 1 &&
                    sdfref_device_draw(device, &pinned, NULL, &error) && worst_error(&pinned, &truth) <= 1;
    sdfref_device_free_image(device, &pinned);
    sdfref_surface_destroy(surface);
    return ok;
}

static bool draw_every_way(sdfref_device *device) {
    uint16_t pixels[24 * 20 * 4];
    const sdfref_image bytes = {.pixels = pixels, .width = 24, .height = 20},
                       deep = {.pixels = pixels, .width = 24, .height = 20, .format = SDFREF_RGBA16};
    sdfref_image frame;
    device->collected = device->submitted;
    return sdfref_render_opencl(device, ready, &bytes, NULL, &error) && worst_error(&bytes, &truth) <= 1 &&
           sdfref_device_draw(device, &deep, NULL, &error) && worst_error(&deep, &truth) <= 1 &&
           sdfref_device_submit(device, ready, &error) && sdfref_device_collect(device, &frame, &error) &&
           worst_error(&frame, &truth) <= 1 && draw_on_a_surface(device);
}

/* Loading a program is slow, so after the first the device borrows that one. */
static bool open_and_draw(void) {
    sdfref_device *device = sdfref_device_open(NULL, &error);
    if (!device)
        return false;
    const connection own = device->link;
    device->link = shared_device->link;
    memcpy(device->programs, shared_device->programs, sizeof device->programs);
    const bool ok = draw_every_way(device);
    const victim kind = failing;
    failing = NOTHING;
    cr_assert(ok || draw_every_way(device), "the device did not recover");
    device_release_memory(device);
    failing = kind;
    device->link = own;
    memset(device->programs, 0, sizeof device->programs);
    sdfref_device_close(device);
    return ok;
}

static bool build_a_program(void) {
    device_program programs[PROGRAM_COUNT] = {0};
    const program_variant variant = {DRESS_USUAL};
    const bool ok = programs_build(&shared_device->link, programs, 1U << TIER_LAYERS, variant, &error);
    program_release(&programs[program_number(TIER_LAYERS, variant)]);
    return ok;
}

static void fail_on_device(const char *schedule) {
    prepare_scene();
    shared_device = open_device(schedule);
    MUST(draw_every_way(shared_device));
    fail_each_in_turn(OPENCL_CALLS, open_and_draw, 60);
    fail_each_in_turn(ALLOCATIONS, open_and_draw, 10);
}

Test(faults, on_the_banded_schedule) {
    fail_on_device("banded");
    fail_each_in_turn(OPENCL_CALLS, build_a_program, 7);
}

Test(faults, on_the_tiled_schedule) { fail_on_device("tiled"); }

static cl_device_id chosen_device(const char *which) {
    sdfref_device *device = sdfref_device_open(which, &error);
    MUST(device);
    cl_device_id id = device->link.id;
    sdfref_device_close(device);
    return id;
}

Test(faults, a_device_that_cannot_build_the_kernels_comes_last) {
    static const struct {
        cl_uint question;
        char answer[16];
        uint32_t size;
        bool is_fit;
    } cases[] = {{CL_DEVICE_COMPILER_AVAILABLE, "", sizeof(cl_bool), false},
                 {CL_DEVICE_VERSION, "OpenCL 1.1 Mesa", 16, false},
                 {CL_DEVICE_VERSION, "OpenCL 1.2", 16, true},
                 {CL_DEVICE_VERSION, "OpenCL 3.0 CUDA", 16, true}};
    setenv("OCL_ICD_VENDORS", "pocl.icd", 1);
    unsetenv("OCL_ICD_FILENAMES");
    setenv("POCL_DEVICES", "basic basic", 1);
    disguise.device = chosen_device(NULL);
    for (size_t i = 0; i < COUNT(cases); i++) {
        disguise.question = cases[i].question;
        disguise.answer = cases[i].answer;
        disguise.size = cases[i].size;
        cr_expect_eq(chosen_device(NULL) == disguise.device, cases[i].is_fit, "case %zu", i);
        cr_expect_eq(chosen_device("cpu") == disguise.device, cases[i].is_fit, "case %zu", i);
        cr_expect_eq(chosen_device("0"), disguise.device, "a number is never swapped");
    }
}
