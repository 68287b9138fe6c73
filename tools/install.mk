# The commands find their runners beside themselves, so they live with them and bin/ holds links.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
ROOT = $(DESTDIR)$(PREFIX)
DIST := sdfref-$(VERSION)

.PHONY: install uninstall dist
install: all
	install -D -m 755 -t "$(ROOT)/libexec/sdfref" $(B)/sdfref
	install -D -m 644 -t "$(ROOT)/libexec/sdfref/runners" $(RUNNERS)
	$(if $(HAS_GL),chmod 755 "$(ROOT)/libexec/sdfref/runners/glsl")
	$(if $(wildcard $(B)/runners/node_modules),cp -RH $(B)/runners/node_modules "$(ROOT)/libexec/sdfref/runners")
	install -d "$(ROOT)/bin" "$(DESTDIR)$(LIBDIR)/pkgconfig"
	ln -sf ../libexec/sdfref/sdfref "$(ROOT)/bin/sdfref"
	$(if $(BENCH),install -m 755 $(BENCH) "$(ROOT)/libexec/sdfref" && ln -sf ../libexec/sdfref/sdfref-bench "$(ROOT)/bin")
	install -D -m 644 -t "$(ROOT)/include/sdfref" include/sdfref/*.h
	install -m 644 $(B)/libsdfref.a "$(DESTDIR)$(LIBDIR)"
	install -m 755 $(B)/$(SONAME) "$(DESTDIR)$(LIBDIR)/libsdfref.so.$(VERSION)"
	ln -sf libsdfref.so.$(VERSION) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libsdfref.so"
	printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' 'Name: sdfref' 'Version: $(VERSION)' \
	    'Description: The correctness oracle and speed record for SDF-drawn UI' \
	    'Cflags: -I"$${prefix}/include"' 'Libs: -L"$${libdir}" -lsdfref' 'Libs.private: $(LIBS) -fopenmp' \
	    > "$(DESTDIR)$(LIBDIR)/pkgconfig/sdfref.pc"
	install -D -m 644 -t "$(ROOT)/share/man/man1" docs/sdfref.1
	install -D -m 644 -t "$(ROOT)/share/sdfref" LICENSE docs/scene.schema.json fixtures/card.json fixtures/example.c
	install -D -m 644 -t "$(ROOT)/share/sdfref/ports" fixtures/ports/*
	install -D -m 644 -t "$(ROOT)/share/sdfref/adapters" fixtures/adapters/*

uninstall:
	rm -rf "$(ROOT)/libexec/sdfref" "$(ROOT)/include/sdfref" "$(ROOT)/share/sdfref"
	rm -f "$(ROOT)/bin/sdfref" "$(ROOT)/bin/sdfref-bench" "$(ROOT)/share/man/man1/sdfref.1"
	rm -f $(foreach name,libsdfref.a libsdfref.so $(SONAME) libsdfref.so.$(VERSION) pkgconfig/sdfref.pc,"$(DESTDIR)$(LIBDIR)/$(name)")

dist:
	@mkdir -p $(B)
	git archive --prefix=$(DIST)/ -o $(B)/$(DIST).tar.gz HEAD
