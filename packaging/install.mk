PREFIX ?= /usr/local## where `make install` puts things, under DESTDIR
LIBDIR ?= $(PREFIX)/lib

FILL_IN = sed -e 's|@PREFIX@|$(PREFIX)|g' -e 's|@LIBDIR@|$(LIBDIR)|g' -e 's|@VERSION@|$(VERSION)|g' \
	-e 's|@CORE_LIBS@|$(filter-out -L%,$(CORE_LIBS))|' -e 's|@IO_LIBS@|$(filter-out -L%,$(IO_LIBS))|' \
	-e 's|@LIB_TO_PREFIX@|$(shell realpath -ms --relative-to="$(LIBDIR)" "$(PREFIX)")|'
TO_PREFIX = $(DESTDIR)$(PREFIX)
TO_LIBDIR = $(DESTDIR)$(LIBDIR)

.PHONY: install deb

install: all ## install the command, libraries, headers and manual
	install -d "$(TO_LIBDIR)/pkgconfig" "$(TO_LIBDIR)/cmake/texeleye"
	install -Dm644 -t "$(TO_PREFIX)/include/texeleye" include/texeleye/*.h
	set -e; for name in $(LIBRARIES); do \
		install -m644 $(BUILD)/lib$$name.a $(BUILD)/lib$$name.so.$(SOVERSION) "$(TO_LIBDIR)"; \
		ln -sf lib$$name.so.$(SOVERSION) "$(TO_LIBDIR)/lib$$name.so"; \
		$(FILL_IN) packaging/$$name.pc.in >"$(TO_LIBDIR)/pkgconfig/$$name.pc"; \
	done
	set -e; for name in texeleye-config texeleye-config-version; do \
		$(FILL_IN) packaging/$$name.cmake.in >"$(TO_LIBDIR)/cmake/texeleye/$$name.cmake"; \
	done
ifneq ($(IO),0)
	install -Dm755 -t "$(TO_PREFIX)/bin" $(BUILD)/texeleye
	install -Dm644 -t "$(TO_PREFIX)/share/man/man1" packaging/texeleye.1
	install -Dm644 packaging/completion.bash "$(TO_PREFIX)/share/bash-completion/completions/texeleye"
	install -Dm644 -t "$(TO_PREFIX)/share/texeleye/kernels" examples/kernels/*
endif
	$(if $(DESTDIR),,[ "$$(id -u)" != 0 ] || ldconfig)

deb: all ## make a Debian package in the build folder
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/root PREFIX=/usr LIBDIR=/usr/lib/$(TRIPLET)
	CROSS_COMPILE=$(CROSS_COMPILE) SYSROOT=$(SYSROOT) packaging/make-deb $(BUILD) $(VERSION) $(TRIPLET)
