# What conform/ embeds, and the runners that it starts.

$(B)/obj/conform/suite.c.o: $(wildcard conform/suite-*.json)

$(B)/runners/%: runners/%
	@mkdir -p $(@D)
	cp $< $@

$(B)/runners/glsl: $(call objects,runners/*.c base/file.c base/support.c)
	@mkdir -p $(@D)
	$(LINK) -ljansson -lEGL -lGLESv2 -lm
