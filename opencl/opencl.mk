# The kernels' source, which the library embeds.

KERNELS := $(addprefix kernels/,layout.h lanes.cl wide.cl fan.cl squircle.cl chords.cl notch.cl distance.cl knob.cl area.cl \
    turned_area.cl shards.cl box.cl coverage.cl blur.cl tables.cl blur_general.cl color.cl conic.cl gradient.cl image.cl paint.cl \
    card.cl visits.cl card_coverage.cl grid.cl turned_shadow.cl draw.cl smooth.cl bins.cl tile.cl tiled.cl \
    canvas.cl banded.cl)

# Some drivers miss edits to included files, so the kernels become one text.
$(B)/kernels.cl: $(KERNELS)
	@mkdir -p $(@D)
	awk 'FNR == 1 { print "#line 1 \"" FILENAME "\"" } { print }' $^ > $@

$(B)/obj/opencl/program.c.o: $(B)/kernels.cl
