/* sdfref-bench: checks each engine's picture of each workload, and then times it. */
#include "bench/baseline.h"
#include "bench/shim.h"
#include "bench/sweep.h"
#include "bench/workloads.h"
#include "oracle/judge.h"
#include "scene/profile_json.h"

#include <getopt.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const engine *const ENGINES[] = {
    &frame_engine,  &pinned_engine,  &edit_engine,    &build_engine,     &refill_engine,   &opencl_engine,
    &floor_engine,  &binning_engine, &shading_engine, &upload_engine,    &readback_engine, &pipeline_engine,
    &damage_engine, &exact_engine,   &naive_engine,   &reference_engine,
#ifdef WITH_CAIRO
    &cairo_engine,
#endif
#ifdef WITH_GL
    &gl_engine,
#endif
};

enum { MOST_RESULTS = 256 };

/* The reference takes minutes for the whole sweep, so there it checks only the middle of each frame. */
static const sdfref_area SWEEP_CHECKED = {FRAME_WIDTH / 2 - 256, FRAME_HEIGHT / 2 - 128, 512, 256};

/* google-benchmark calls back with one pointer, and the scene and the open engine last between its calls. */
static struct {
    const char *scene_path, *device_name, *profile, *dump, *output, *baseline, *port;
    double margin;
    bool table, sweep;
    sdfref_device *device;
    sdfref_error device_error;
    sdfref_scene *scene, varied;
    const char *scene_name;
    sdfref_image truth; /* the reference's picture of `scene`, once it is needed */
    const result *open;
    session session;
    result results[MOST_RESULTS];
    char workloads[MOST_RESULTS][64];
    size_t result_count;
    int status;
} run = {.margin = 10};

static void print_help(void) {
    puts("Usage: sdfref-bench [--scene FILE] [--device gpu|cpu|N] [--profile NAME] [--table] [--sweep]\n"
         "                    [--port PORT] [--baseline SAVED.json [--margin PERCENT]] [google-benchmark's "
         "flags]\n"
         "       sdfref-bench --dump-scene WORKLOAD -o FILE\n\n"
         "Benchmarks are named ENGINE/WORKLOAD; --benchmark_list_tests lists them. The workload of --scene "
         "is `scene`.\n"
         "--port adds the engine `port`, which draws with your shader: an adapter or a function port.\n"
         "--table prints ratios. --sweep adds workloads with one change to every shape, such as "
         "cards+rotated.\n"
         "--baseline fails if a frame is slower than in that run by over the margin (default 10), beyond the "
         "spread\n"
         "of both runs' repetitions. It and --benchmark_out repeat five times, unless told otherwise.\n\n"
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

static bool take_judgement(result *r, judgement *j, sdfref_error *error) {
    r->max_error = j->verdict.total.max_error;
    r->checked = j->verdict.pass || r->engine->picture != PICTURE_CHECKED ||
                 FAIL(error, SDFREF_OK, "%.2f LSB from the reference at (%d, %d)", r->max_error,
                      j->verdict.worst_x, j->verdict.worst_y);
    sdfref_verdict_destroy(&j->verdict);
    return r->checked;
}

static bool check_middle(result *r, sdfref_error *error) {
    const sdfref_image middle = image_view(&run.session.frame, SWEEP_CHECKED);
    const judge_params params = {
        .params = {.skip_diagnosis = true}, .unrounded = true, .excuse_jumps = true, .window = SWEEP_CHECKED};
    judgement *j = judge(run.session.scene, NULL, &middle, &params, error);
    return j && take_judgement(r, j, error);
}

/* Pixels on a jump of the formula need the scene, and a second rendering, to be told apart. */
static bool check_picture(result *r, sdfref_error *error) {
    const session *s = &run.session;
    const judge_params params = {.params = {.skip_diagnosis = true},
                                 .unrounded = true,
                                 .excuse_jumps = r->engine->picture == PICTURE_CHECKED};
    judgement *j = run.truth.pixels && !s->has_own_profile
                       ? judge(NULL, &run.truth, &s->frame, &(judge_params){.params = params.params}, error)
                       : NULL;
    if (!j || (params.excuse_jumps && !j->verdict.pass)) {
        sdfref_verdict_destroy((sdfref_verdict *)j);
        j = judge(s->scene, NULL, &s->frame, &params, error);
    }
    if (!j)
        return false;
    if (!run.truth.pixels && !s->has_own_profile) {
        run.truth = j->rendered;
        j->rendered.pixels = NULL;
    }
    return take_judgement(r, j, error);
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
                   .has_own_profile = e->profile != NULL,
                   .frame = {.width = run.scene->frame.width, .height = run.scene->frame.height}};
    if (e->needs_device)
        append_text(s->label, sizeof s->label, "%s", run.device->link.info.name);
    run.open = r;
    const bool ok = (!e->profile || sdfref_scene_set_profile(s->scene, e->profile, error)) &&
                    sdfref_image_allocate(&s->frame, error) && (!e->open || e->open(s, error)) &&
                    (e == &reference_engine || e->draw(s, error)) && (!e->fetch || e->fetch(s, error)) &&
                    (e->picture == PICTURE_NONE || r->checked ||
                     (run.sweep ? check_middle(r, error) : check_picture(r, error)));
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
    if (frames != r->frames)
        r->times.count = 0;
    timings_add(&r->times, (seconds_now() - start) / (double)frames);
    r->seconds = r->times.seconds[0];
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

static void add_benchmark(const engine *e, const char *workload, const char *change) {
    if (run.result_count == MOST_RESULTS)
        abort();
    char *own = run.workloads[run.result_count], name[128];
    append_text(own, sizeof run.workloads[0], "%s%s%s", workload, change ? "+" : "", change ? change : "");
    result *r = &run.results[run.result_count++];
    *r = (result){.engine = e, .workload = own};
    snprintf(name, sizeof name, "%s/%s", e->name, own);
    shim_add(name, measure, r);
}

static void add_benchmarks(const char *workload) {
    char spaced[64];
    snprintf(spaced, sizeof spaced, " %s ", workload);
    for (size_t i = 0; i < COUNT(ENGINES); i++)
        if (run.scene_path ||
            (ENGINES[i]->workloads ? strstr(ENGINES[i]->workloads, spaced) != NULL : !strchr(workload, '-')))
            add_benchmark(ENGINES[i], workload, NULL);
    if (run.port && !strchr(workload, '-'))
        add_benchmark(&port_engine, workload, NULL);
    for (const sweep_row *v = sweep_rows; run.sweep && v->name; v++)
        if (strstr(v->workloads, spaced))
            add_benchmark(&opencl_engine, workload, v->name);
}

static bool read_flags(int argc, char **argv, sdfref_error *error) {
    static const struct option flags[] = {{"scene", 1, NULL, 0},
                                          {"device", 1, NULL, 0},
                                          {"profile", 1, NULL, 0},
                                          {"dump-scene", 1, NULL, 0},
                                          {"output", 1, NULL, 'o'},
                                          {"baseline", 1, NULL, 0},
                                          {"port", 1, NULL, 0},
                                          {"margin", 1, NULL, 'm'},
                                          {"table", 0, NULL, 't'},
                                          {"sweep", 0, NULL, 's'},
                                          {0}};
    const char **texts[] = {&run.scene_path, &run.device_name, &run.profile, &run.dump,
                            &run.output,     &run.baseline,    &run.port};
    for (int letter, index = 0; (letter = getopt_long(argc, argv, "o:", flags, &index)) != -1;) {
        char *end = NULL;
        if (letter == '?')
            return BAD_INPUT(error, "see --help");
        if (letter == 'm')
            run.margin = strtod(optarg, &end);
        else if (letter == 't')
            run.table = true;
        else if (letter == 's')
            run.sweep = true;
        else
            *(letter == 'o' ? &run.output : texts[index]) = optarg;
        if (end && (end == optarg || *end || !(run.margin >= 0)))
            return BAD_INPUT(error, "--margin: \"%s\" is not a percentage from 0 up", optarg);
    }
    if (optind < argc)
        return BAD_INPUT(error, "\"%s\" is no flag; see --help", argv[optind]);
    if (run.sweep && run.scene_path)
        return BAD_INPUT(error, "--sweep varies the built-in workloads, so it cannot go with --scene");
    return !run.dump == !run.output || BAD_INPUT(error, "--dump-scene WORKLOAD and -o FILE go together");
}

/* FNV-1a, which tells two texts apart well enough. */
static uint64_t digest_of(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    return digest;
}

/* Textures go by their texels, and not by where their files are. */
static bool describe_scene(const sdfref_scene *scene, run_fact *fact, sdfref_error *error) {
    sdfref_scene nameless = *scene;
    nameless.textures = allocate(scene->texture_count, sizeof *nameless.textures, error);
    uint64_t digest = 0xCBF29CE484222325U;
    for (size_t i = 0; nameless.textures && i < scene->texture_count; i++) {
        const texture *t = &scene->textures[i];
        nameless.textures[i] = (texture){.image = t->image, .path = ""};
        digest = digest_of(digest, t->row_digests, (size_t)t->image.height * sizeof *t->row_digests);
    }
    char *text = nameless.textures ? sdfref_scene_json(&nameless, error) : NULL;
    const bool ok = text != NULL;
    if (ok)
        append_text(fact->value, sizeof fact->value, "%zu shapes, %s, digest %016llx", scene->shape_count,
                    profile_label(scene), (unsigned long long)digest_of(digest, text, strlen(text)));
    free(text);
    free(nameless.textures);
    return ok;
}

enum { FACT_DEVICE, FACT_CORES, FACT_SCENE, FACT_PORT, FACT_COUNT };

static size_t fact_count(void) { return run.port ? FACT_COUNT : FACT_PORT; }

static bool note_facts(run_fact facts[FACT_COUNT], sdfref_error *error) {
    const connection *link = run.device ? &run.device->link : NULL;
    facts[FACT_DEVICE] = (run_fact){"opencl_device", "device"};
    facts[FACT_CORES] = (run_fact){"cores", "count of cores or schedule"};
    facts[FACT_SCENE] = (run_fact){"scene", "scene or profile"};
    append_text(facts[FACT_DEVICE].value, sizeof facts->value, "%s", link ? link->info.name : "none");
    append_text(facts[FACT_CORES].value, sizeof facts->value, "%d threads, %u compute units, %s",
                omp_get_max_threads(), link ? link->info.compute_units : 0,
                link && link->banded ? "banded" : "tiled");
    if (!run.scene_path)
        append_text(facts[FACT_SCENE].value, sizeof facts->value, "the workloads, %s",
                    run.profile ? run.profile : "linear");
    else if (!describe_scene(run.scene, &facts[FACT_SCENE], error))
        return false;
    const char *port_device = run.port ? port_engine_begin(run.port, run.profile != NULL, error) : "";
    if (!port_device)
        return false;
    facts[FACT_PORT] = (run_fact){"port_device", "device for the port"};
    append_text(facts[FACT_PORT].value, sizeof facts->value, "%s", port_device);
    for (size_t i = 0; i < fact_count(); i++)
        shim_note(facts[i].key, facts[i].value);
    return true;
}

static bool check_profile(sdfref_error *error) {
    sdfref_scene *trial =
        sdfref_scene_create(&(sdfref_scene_params){.width = 1, .height = 1, .profile = run.profile}, error);
    sdfref_scene_destroy(trial);
    return trial != NULL;
}

static bool run_benchmarks(sdfref_error *error) {
    if (!check_profile(error) || (run.scene_path && !load_workload("scene", error)))
        return false;
    run.device = sdfref_device_open(run.device_name, &run.device_error);
    if (!run.device && run.device_name) {
        *error = run.device_error;
        return false;
    }
    run_fact facts[FACT_COUNT];
    if (!note_facts(facts, error))
        return false;
    json_t *saved = run.baseline ? baseline_load(run.baseline, facts, fact_count(), error) : NULL;
    if (run.baseline && !saved)
        return false;
    for (size_t i = 0; run.scene_path ? i < 1 : workload_names[i] != NULL; i++)
        add_benchmarks(run.scene_path ? "scene" : workload_names[i]);
    bool ok = shim_run(run.table) > 0 || BAD_INPUT(error, "no benchmark matches the filter"), slower = false;
    if (ok && run.table)
        print_table(run.results, run.result_count);
    ok =
        ok && (!saved || baseline_compare(saved, run.results, run.result_count, run.margin, &slower, error) ||
               FAIL_WITHIN(error, "%s", run.baseline));
    json_decref(saved);
    run.status = run.status ? run.status : slower;
    return ok;
}

int main(int argc, char **argv) {
    sdfref_error error = {0};
    shim_begin(&argc, &argv, print_help);
    const bool ok =
        read_flags(argc, argv, &error) &&
        (run.dump ? load_workload(run.dump, &error) && sdfref_scene_save(run.scene, run.output, &error)
                  : run_benchmarks(&error));
    if (!ok)
        fprintf(stderr, "sdfref-bench: %s\n", error.message);
    close_session();
    port_engine_end();
    sdfref_image_free(&run.truth);
    sdfref_scene_destroy(run.scene);
    sdfref_device_close(run.device);
    return ok ? run.status : exit_code(&error);
}
