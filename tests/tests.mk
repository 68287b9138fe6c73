# Tests and other checks. docs/testing.md says what each covers.

RANDOM_SCENES := $(call objects,tests/support/random_scene.c tests/support/cross_check.c)
WRAPPED := malloc calloc aligned_alloc strdup reallocarray vasprintf free \
    $(sort $(shell grep -oE '\<cl[A-Z][A-Za-z]+' tests/faults.c))
SANITIZE := -O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
TEST_OPTIONS := -DBUILD_FOLDER='"$(abspath $(B))"'
# PoCL takes up to half a minute to compile a program, and two tests that need it at once would both do so.
CPU_KERNEL_TESTS := banded/*|faults/on_*
KERNEL_TESTS := $(CPU_KERNEL_TESTS)|tiled/*
# Debian 13's. It has LLVM 18 verify a fixpoint that need not be reached, and aborts. CI skips nothing.
HAS_POCL_6_0 = $(if $(CI)$(SDFREF_TEST_DEVICE),,$(filter 6.0%,$(shell dpkg-query -W -f '$${Version}' pocl-opencl-icd 2>/dev/null)))
TEST_FLAGS ?= --filter '!($(KERNEL_TESTS))'
# That of the packages which `deps` installs, whatever is first on PATH.
export PYTHON ?= /usr/bin/python3
# Tests run side by side, so idle threads must not spin.
export OMP_WAIT_POLICY ?= passive

.PHONY: test kernel-test tiled-test banded-test unit-test script-test python-test sanitize-test race-test install-test docs-test lint fuzz mutation-score
$(B)/obj/tests/%.c.o: C_OPTIONS += $(TEST_OPTIONS) -U_FORTIFY_SOURCE

$(B)/sdfref-tests: $(call objects,tests/*.c tests/released/*.c tests/support/*.c) $(TOOL) $(LIBRARY)
	$(LINK) $(TOOL_LIBS) -lcriterion -ltinyexr $(WRAPPED:%=-Wl,--wrap=%)

$(B)/cross-check: $(call objects,tests/programs/cross_check.c) $(RANDOM_SCENES) $(LIBRARY)
	$(LINK) $(LIBS)

$(B)/mutant-judge: $(call objects,tools/mutants/judge.c) $(TOOL) $(LIBRARY)
	$(LINK) $(TOOL_LIBS)

MUTANT_FLAGS ?=
mutation-score: $(B)/mutant-judge
	node tools/mutants/score.mjs --judge $< $(MUTANT_FLAGS)

test: kernel-test unit-test script-test python-test

# The tests that run under the sanitizers start none of these.
OTHER_PROGRAMS := all $(B)/cross-check $(B)/cairo-draw
TEST_PROGRAMS := $(B)/sdfref-tests $(B)/sdfref $(RUNNERS) $(OTHER_PROGRAMS)
# The schedules share no program, so they run side by side. The GPU's takes longest, and starts first.
kernel-test: tiled-test banded-test

tiled-test: $(TEST_PROGRAMS)
	$(if $(HAS_POCL_6_0),@echo "PoCL 6.0 cannot compile the GPU's schedule; its tests are skipped",$(B)/sdfref-tests --jobs 1 --filter 'tiled/*')

banded-test: $(TEST_PROGRAMS)
	$(B)/sdfref-tests --jobs 1 --filter '@($(CPU_KERNEL_TESTS))'

unit-test: $(TEST_PROGRAMS)
	$(B)/sdfref-tests $(TEST_FLAGS)

script-test: all
	node --test tests/scripts/*.test.mjs

python-test: all
	SDFREF_LIBRARY=$(B)/libsdfref.so PYTHONPATH=$(CURDIR)/python $(PYTHON) -m pytest -q -p no:cacheprovider python

# Too slow under the sanitizers.
SLOW_FAMILIES := ports|adapters|effects|bench|generated|suite|mutations|diagnosis|pictures|integrals|tiled|released
SLOW_KERNEL_TESTS := banded/every_kind_of_target|banded/shaped_corners_far*|banded/fixtures
SLOW_COMMAND_TESTS := command/auto_*|command/check_reports*

# Drivers keep memory to the end, so only leaks that do not pass through them count. LLVM sets a
# signal stack of its own, which ASan would try to free.
sanitize-test:
	mkdir -p $(B)/sanitize/runners && ln -sfn ../../runners/node_modules $(B)/sanitize/runners/node_modules
	ASAN_OPTIONS=use_sigaltstack=0:quarantine_size_mb=32 \
	LSAN_OPTIONS=suppressions=$(CURDIR)/tests/support/driver.supp:print_suppressions=0 $(MAKE) unit-test B=$(B)/sanitize \
	    OTHER_PROGRAMS= CFLAGS='$(SANITIZE)' \
	    TEST_FLAGS="--filter '!(@($(SLOW_FAMILIES))/*|$(SLOW_KERNEL_TESTS)|$(SLOW_COMMAND_TESTS))'"

race-test: $(B)/cross-check
	tests/scripts/oclgrind $(B)

install-test: all
	tests/scripts/install $(B)

docs-test: all
	tests/scripts/docs $(B)

lint: $(B)/kernels.cl
	tools/lint $(C_OPTIONS) $(TEST_OPTIONS) $(PEER_OPTIONS)

FUZZ_SECONDS ?= 60
FUZZ_TARGETS ?=
FUZZ_WRAPPED := sdfref_image_allocate png_read_quickly runner_start runner_ask
$(B)/fuzzer: $(call objects,tests/fuzz/*.c) $(filter-out %/main.c.o,$(COMMAND)) $(TOOL) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer $(TOOL_LIBS) -ltinyexr $(FUZZ_WRAPPED:%=-Wl,--wrap=%)

fuzz: all
	$(MAKE) B=$(B)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' $(B)/fuzz/fuzzer
	tests/scripts/fuzz $(B) $(FUZZ_SECONDS) $(FUZZ_TARGETS)
