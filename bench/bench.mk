# The benchmark, with whichever peers have their libraries.

WORKLOADS := $(call objects,bench/workloads.c bench/desktop.c)
CAIRO_SCENE := $(call objects,bench/cairo_scene.c)
CAIRO_ENGINE := $(call objects,bench/engine_cairo.c)
GL_ENGINE := $(call objects,bench/engine_gl.c)
PEER_OPTIONS := $(if $(HAS_CAIRO),-DWITH_CAIRO $(shell pkg-config --cflags cairo | sed 's/-I/-isystem /g')) \
    $(if $(HAS_GL),-DWITH_GL)

$(B)/obj/bench/%.c.o $(B)/obj/fixtures/%.c.o: C_OPTIONS += $(PEER_OPTIONS)
$(call objects,bench/engine_kernels.c): bench/baselines.cl
$(GL_ENGINE): bench/quads.vert bench/quads.frag

$(B)/sdfref-bench: $(filter-out $(CAIRO_SCENE) $(CAIRO_ENGINE) $(GL_ENGINE),$(call objects,bench/*.c bench/*.cc)) $(TOOL) $(LIBRARY) \
        $(if $(HAS_CAIRO),$(CAIRO_ENGINE) $(CAIRO_SCENE)) $(if $(HAS_GL),$(GL_ENGINE) $(HEADLESS_GL))
	$(LINK) $(TOOL_LIBS) -lbenchmark -lstdc++ $(if $(HAS_CAIRO),-lcairo) $(if $(HAS_GL),-lEGL -lGLESv2)

$(B)/cairo-draw: $(call objects,fixtures/renderers/cairo.c) $(CAIRO_SCENE) $(LIBRARY)
	$(LINK) $(LIBS) -lcairo

bench: $(B)/sdfref-bench
	$< --table --benchmark_out=$(B)/bench.json --benchmark_repetitions=1 $(BENCH_FLAGS)
