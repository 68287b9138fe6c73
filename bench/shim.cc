#include "bench/shim.h"

#include <benchmark/benchmark.h>

struct timer {
    benchmark::State &state;
};

namespace {

class SilentReporter : public benchmark::BenchmarkReporter {
    bool ReportContext(const Context & /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run> & /*runs*/) override {}
};

} // namespace

void shim_begin(int *argc, char **argv, void (*help)()) { benchmark::Initialize(argc, argv, help); }

void shim_add(const char *name, void (*run)(timer *clock, void *context), void *context) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what is registered.
    benchmark::RegisterBenchmark(name,
                                 [run, context](benchmark::State &state) {
                                     timer clock{state};
                                     run(&clock, context);
                                 })
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

void shim_note(const char *key, const char *value) { benchmark::AddCustomContext(key, value); }

size_t shim_run(bool quiet) {
    SilentReporter silent;
    const size_t count = benchmark::RunSpecifiedBenchmarks(quiet ? &silent : nullptr);
    benchmark::Shutdown();
    return count;
}

bool timer_wants(timer *clock, int64_t frames) { return clock->state.KeepRunningBatch(frames); }
void timer_skip(timer *clock, const char *reason) { clock->state.SkipWithError(reason); }
void timer_label(timer *clock, const char *label) { clock->state.SetLabel(label); }
void timer_counter(timer *clock, const char *name, double value) { clock->state.counters[name] = value; }
