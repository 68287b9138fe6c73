RANDOM_SCENES := $(call objects,tests/support/random_scene.c tests/support/cross_check.c)

$(B)/cross-check: $(call objects,tests/programs/cross_check.c) $(RANDOM_SCENES) $(LIBRARY)
	$(LINK) $(LIBS)
