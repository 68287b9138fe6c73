/* The benchmark beside a saved run. The saved runs are written here, so no real time decides an outcome. */
#include "tests/support/helpers.h"

#define BENCH "$B/sdfref-bench --benchmark_min_time=0.001 --benchmark_filter=^refill/ --scene fixtures/"

Test(bench, a_wide_spread_is_too_noisy_to_tell) {
    file_with("saved.json", json("{'benchmarks':[{'name':'refill/scene/real_time','real_time':1e-9},"
                                 "{'name':'refill/scene/real_time','real_time':8.64e7}]}"));
    const run_result r = shell(BENCH "card.json --baseline $T/saved.json");
    EXITS(r, 0);
    HOLDS(r.err, "too noisy to tell");
    HOLDS(r.err, "over 5 and 2 repetitions");
}

Test(bench, a_baseline_of_something_else_is_refused) {
    EXITS(shell(BENCH "card.json --benchmark_out=$T/saved.json"), 0);
    EXITS(shell(BENCH "card.json --baseline $T/saved.json --margin 1e9"), 0);
    static const char *const others[][2] = {
        {BENCH "moog-panel.json", "another scene"},
        {BENCH "card.json --profile exact", "another scene or profile"},
        {"SDFREF_SCHEDULE=tiled OMP_NUM_THREADS=99 " BENCH "card.json", "count of cores"},
        {"OCL_ICD_VENDORS=/nonexistent " BENCH "card.json", "another device"}};
    for (size_t i = 0; i < COUNT(others); i++) {
        const run_result r = shell("%s --baseline $T/saved.json", others[i][0]);
        EXITS(r, 2);
        HOLDS(r.err, others[i][1]);
    }
}

Test(bench, every_row_of_the_sweep_is_a_scene) {
    const run_result r =
        shell("$B/sdfref-bench --sweep --benchmark_list_tests | sed -n 's,^opencl/\\(cards+.*\\)/.*,\\1,p' | "
              "while read -r w; do $B/sdfref-bench --dump-scene $w -o $T/w.json && cat $T/w.json* | cksum; "
              "rm $T/w.json*; done | "
              "sort -u | wc -l");
    EXITS(r, 0);
    cr_expect_str_eq(r.out, "57\n");
}

Test(files, auto_gives_a_small_scene_to_the_reference) {
    HOLDS(shell("$sdfref render fixtures/card.json -o $T/a.png").err,
          "with the reference (the scene is small)");
    HOLDS(shell("OMP_NUM_THREADS=1 $sdfref render fixtures/card.json --scale 9 -o $T/a.rgba").err,
          "with OpenCL");
}
