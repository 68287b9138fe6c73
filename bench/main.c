/* sdfref-bench: checks each engine's picture of each workload, and then times it. */
#include "bench/engine.h"
#include "bench/shim.h"
#include "bench/workloads.h"
#include "oracle/judge.h"
#include "scene/json.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const engine *const ENGINES[] = {
    &opencl_engine,   &floor_engine,  &binning_engine, &shading_engine, &upload_engine,    &readback_engine,
    &pipeline_engine, &damage_engine, &exact_engine,   &naive_engine,   &reference_engine,
#ifdef WITH_CAIRO
    &cairo_engine,
#endif
#ifdef WITH_GL
    &gl_engine,
#endif
};

/* google-benchmark calls back with one pointer, and the scene and the open engine last between its calls. */
static struct {
    const char *scene_path, *device_name, *profile, *dump, *output, *baseline;
    double margin;
    bool table;
    sdfref_device *device;
    sdfref_error device_error;
    sdfref_scene *scene, varied;
    const char *scene_name;
    sdfref_image truth; /* the reference's picture of `scene`, once it is needed */
    const result *open;
    session session;
    result results[COUNT(ENGINES) * 8];
    size_t result_count;
    int status;
} run = {.margin = 10};

static void print_help(void) {
    puts("Usage: sdfref-bench [--scene FILE] [--device gpu|cpu|N] [--profile NAME] [--table]\n"
         "                    [--baseline SAVED.json [--margin PERCENT]] [google-benchmark's flags]\n"
         "       sdfref-bench --dump-scene WORKLOAD -o FILE\n\n"
         "Benchmarks are named ENGINE/WORKLOAD; --benchmark_list_tests lists them. The workload of --scene "
         "is `scene`.\n"
         "--table prints ratios. --baseline fails if a frame is slower than in that run by over the margin "
         "(default 10).\n\n"
         "Examples:\n"
         "  sdfref-bench --table --benchmark_filter='^(opencl|floor|cairo)/cards/'\n"
         "  sdfref-bench --scene window.json --benchmark_filter=opencl --benchmark_out=before.json\n"
         "  sdfref-bench --scene window.json --benchmark_filter=opencl --baseline before.json --margin 5");
}

static void close_session(void) {
    if (run.open && run.open->engine->close)
        run.open->engine->close(&run.session);
    sdfref_image_free(&run.session.frame);
    run.open = NULL;
}

static bool load_workload(const char *name, sdfref_error *error) {
    if (run.scene && strcmp(run.scene_name, name) == 0)
        return true;
    sdfref_scene_destroy(run.scene);
    sdfref_image_free(&run.truth);
    run.scene_name = name;
    run.scene = run.scene_path ? sdfref_scene_load(run.scene_path, error) : workload_create(name, error);
    return run.scene && (!run.profile || sdfref_scene_set_profile(run.scene, run.profile, error));
}

/* Pixels on a jump of the formula need the scene, and a second rendering, to be told apart. */
static bool check_picture(result *r, sdfref_error *error) {
    const session *s = &run.session;
    const judge_params params = {.params = {.skip_diagnosis = true},
                                 .unrounded = true,
                                 .excuse_jumps = r->engine->picture == PICTURE_CHECKED};
    judgement *j = run.truth.pixels && !r->engine->profile
                       ? judge(NULL, &run.truth, &s->frame, &(judge_params){.params = params.params}, error)
                       : NULL;
    if (!j || (params.excuse_jumps && !j->verdict.pass)) {
        sdfref_verdict_destroy((sdfref_verdict *)j);
        j = judge(s->scene, NULL, &s->frame, &params, error);
    }
    if (!j)
        return false;
    if (!run.truth.pixels && !r->engine->profile) {
        run.truth = j->rendered;
        j->rendered.pixels = NULL;
    }
    r->max_error = j->verdict.total.max_error;
    const bool ok = j->verdict.pass || !params.excuse_jumps ||
                    FAIL(error, SDFREF_OK, "%.2f LSB from the reference at (%d, %d)", r->max_error,
                         j->verdict.worst_x, j->verdict.worst_y);
    sdfref_verdict_destroy(&j->verdict);
    return ok;
}

static bool open_session(result *r, sdfref_error *error) {
    const engine *e = r->engine;
    session *s = &run.session;
    close_session();
    if (run.table && isatty(STDERR_FILENO))
        fprintf(stderr, "%s/%s\033[K\r", e->name, r->workload);
    if (e->needs_device && !run.device) {
        *error = run.device_error;
        return false;
    }
    if (!load_workload(r->workload, error))
        return false;
    run.varied = *run.scene;
    *s = (session){.scene = &run.varied,
                   .device = e->needs_device ? run.device : NULL,
                   .batch = 1,
                   .frame = {.width = run.scene->frame.width, .height = run.scene->frame.height}};
    if (e->needs_device)
        append_text(s->label, sizeof s->label, "%s", run.device->info.name);
    run.open = r;
    const bool ok = (!e->profile || sdfref_scene_set_profile(s->scene, e->profile, error)) &&
                    sdfref_image_allocate(&s->frame, error) && (!e->open || e->open(s, error)) &&
                    (e == &reference_engine || e->draw(s, error)) && (!e->fetch || e->fetch(s, error)) &&
                    (e->picture == PICTURE_NONE || check_picture(r, error));
    if (!ok)
        close_session();
    return ok;
}

static int exit_code(const sdfref_error *error) {
    return error->status == SDFREF_OK ? 1 : error->status == SDFREF_ERROR_DEVICE ? 3 : 2;
}

static void measure(timer *clock, void *context) {
    result *r = context;
    session *s = &run.session;
    sdfref_error error = {0};
    bool ok = run.open == r || open_session(r, &error);
    int64_t frames = 0;
    const double start = seconds_now();
    for (; ok && timer_wants(clock, s->batch); frames += s->batch)
        ok = r->engine->draw(s, &error);
    if (!ok) {
        const bool skipped = error.status == SDFREF_ERROR_UNSUPPORTED;
        *r = (result){.engine = r->engine, .workload = r->workload};
        append_text(r->note, sizeof r->note, "%s: %s", skipped ? "skipped" : "failed", error.message);
        timer_skip(clock, r->note);
        run.status = skipped ? run.status : exit_code(&error);
        return;
    }
    /* Short runs only find the count; of repeated full ones, the fastest stands. */
    const double seconds = (seconds_now() - start) / (double)frames;
    r->seconds = frames == r->frames ? lesser(r->seconds, seconds) : seconds;
    r->frames = frames;
    r->pixels = (double)area_size(s->scene->frame);
    r->bytes = s->bytes;
    snprintf(r->note, sizeof r->note, "%s", s->label);
    timer_label(clock, s->label);
    if (r->engine->picture != PICTURE_NONE)
        timer_counter(clock, "max_error", r->max_error);
    if (r->bytes > 0)
        timer_counter(clock, "bytes", r->bytes);
}

static void add_benchmarks(const char *workload) {
    char spaced[64], name[128];
    snprintf(spaced, sizeof spaced, " %s ", workload);
    for (size_t i = 0; i < COUNT(ENGINES); i++) {
        if (!run.scene_path &&
            (ENGINES[i]->workloads ? !strstr(ENGINES[i]->workloads, spaced) : strchr(workload, '-') != NULL))
            continue;
        result *r = &run.results[run.result_count++];
        *r = (result){.engine = ENGINES[i], .workload = workload};
        snprintf(name, sizeof name, "%s/%s", ENGINES[i]->name, workload);
        shim_add(name, measure, r);
    }
}

static bool read_flags(int argc, char **argv, sdfref_error *error) {
    static const struct option flags[] = {
        {"scene", 1, NULL, 0},      {"device", 1, NULL, 0},   {"profile", 1, NULL, 0},
        {"dump-scene", 1, NULL, 0}, {"output", 1, NULL, 'o'}, {"baseline", 1, NULL, 0},
        {"margin", 1, NULL, 'm'},   {"table", 0, NULL, 't'},  {0}};
    const char **texts[] = {&run.scene_path, &run.device_name, &run.profile,
                            &run.dump,       &run.output,      &run.baseline};
    for (int letter, index = 0; (letter = getopt_long(argc, argv, "o:", flags, &index)) != -1;) {
        char *end = NULL;
        if (letter == '?')
            return BAD_INPUT(error, "see --help");
        if (letter == 'm')
            run.margin = strtod(optarg, &end);
        else if (letter == 't')
            run.table = true;
        else
            *(letter == 'o' ? &run.output : texts[index]) = optarg;
        if (end && (end == optarg || *end || !(run.margin >= 0)))
            return BAD_INPUT(error, "--margin: \"%s\" is not a percentage from 0 up", optarg);
    }
    if (optind < argc)
        return BAD_INPUT(error, "\"%s\" is no flag; see --help", argv[optind]);
    return !run.dump == !run.output || BAD_INPUT(error, "--dump-scene WORKLOAD and -o FILE go together");
}

static bool run_benchmarks(sdfref_error *error) {
    if ((run.profile && !profile_find(run.profile, error)) ||
        (run.scene_path && !load_workload("scene", error)))
        return false;
    run.device = sdfref_device_open(run.device_name, &run.device_error);
    if (!run.device && run.device_name) {
        *error = run.device_error;
        return false;
    }
    shim_note("opencl_device", run.device ? run.device->info.name : "none");
    for (size_t i = 0; run.scene_path ? i < 1 : workload_names[i] != NULL; i++)
        add_benchmarks(run.scene_path ? "scene" : workload_names[i]);
    if (shim_run(run.table) == 0)
        return BAD_INPUT(error, "no benchmark matches the filter");
    if (run.table)
        print_table(run.results, run.result_count);
    bool slower = false;
    const bool ok = !run.baseline || compare_with_saved(run.results, run.result_count, run.baseline,
                                                        run.margin, &slower, error);
    run.status = run.status ? run.status : slower;
    return ok;
}

int main(int argc, char **argv) {
    sdfref_error error = {0};
    shim_begin(&argc, argv, print_help);
    const bool ok = read_flags(argc, argv, &error) &&
                    (run.dump ? load_workload(run.dump, &error) && scene_write(run.scene, run.output, &error)
                              : run_benchmarks(&error));
    if (!ok)
        fprintf(stderr, "sdfref-bench: %s\n", error.message);
    close_session();
    sdfref_image_free(&run.truth);
    sdfref_scene_destroy(run.scene);
    sdfref_device_close(run.device);
    return ok ? run.status : exit_code(&error);
}
