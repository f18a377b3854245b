# `make help` lists the targets and switches.

BUILD ?= build## the folder to build in
CROSS_COMPILE ?=## the cross tools' prefix, such as aarch64-linux-gnu-
SYSROOT ?= $(PKG_CONFIG_SYSROOT_DIR)## the target's headers and libraries
KMS ?= $(if $(filter-out file undefined,$(origin GBM)),$(GBM),1)## 0 leaves out the display
GBM ?= $(KMS)## 0 for vendor drivers without GBM
CAMERA ?= 1## 0 leaves out V4L2
IO ?= 1## 0 leaves out file formats, and with them the command
SANITIZE ?=## 1 for ASan and UBSan
THOROUGH ?=## 1 runs every round of the tests
WERROR ?=## 1 makes warnings errors
# Firmware, which leaves out the file formats, wants a small library.
CFLAGS ?= -g $(if $(filter 0,$(IO)),-Os -fno-asynchronous-unwind-tables -fno-unwind-tables,-O2)
LDFLAGS ?= $(if $(and $(filter 0,$(IO)),$(filter x86_64%,$(MACHINE))),-z pack-relative-relocs)

CC := $(if $(filter default,$(origin CC)),$(CROSS_COMPILE)gcc,$(CC))
AR := $(if $(filter default,$(origin AR)),$(CROSS_COMPILE)ar,$(AR))
MACHINE = $(shell $(CC) -dumpmachine)
TRIPLET = $(or $(shell $(CC) -print-multiarch 2>/dev/null),$(MACHINE))
ifneq ($(SYSROOT)$(CROSS_COMPILE),)
PKG_CONFIG_LIBDIR ?= $(SYSROOT)/usr/lib/$(TRIPLET)/pkgconfig:$(SYSROOT)/usr/share/pkgconfig$(if \
	$(SYSROOT),:$(SYSROOT)/usr/lib/pkgconfig)
PKG_CONFIG ?= PKG_CONFIG_SYSROOT_DIR=$(SYSROOT) PKG_CONFIG_LIBDIR=$(PKG_CONFIG_LIBDIR) pkg-config
endif
PKG_CONFIG ?= pkg-config

ifeq ($(filter -j%,$(MAKEFLAGS))$(filter clean,$(MAKECMDGOALS)),)
MAKEFLAGS += -j$(shell nproc)
endif

VERSION := $(shell sed -n 's/^.define TXE_VERSION "\(.*\)"/\1/p' include/texeleye/status.h)
SOVERSION := 0

if_on = $(if $(filter 0,$1),$3,$2)
CORE_PACKAGES := egl glesv2 $(call if_on,$(GBM),gbm libdrm) $(call if_on,$(CAMERA),libv4lconvert)
IO_PACKAGES := $(call if_on,$(IO),libpng libjpeg libexif yaml-0.1)
CLI_PACKAGES := $(call if_on,$(IO),libcjson)
LEFT_OUT := $(call if_on,$(CAMERA),,$(wildcard platform/*v4l2* src/*/*v4l2*)) \
	$(call if_on,$(KMS),,$(wildcard platform/kms* src/*/*kms*))

# Deferred, so that `make deps` can install pkg-config and the packages first.
packages = $(shell $(PKG_CONFIG) $1 $2)
PACKAGE_CFLAGS = $(eval PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(call packages,--cflags,\
	$(CORE_PACKAGES) $(IO_PACKAGES) $(CLI_PACKAGES))))$(PACKAGE_CFLAGS)
CORE_LIBS = $(call packages,--libs,$(CORE_PACKAGES)) -lm -pthread
IO_LIBS = $(call packages,--libs,$(IO_PACKAGES)) -lm
CLI_LIBS = $(call packages,--libs,$(CLI_PACKAGES))

# Deferred too. Only an ARM board may have an older compiler: see platform/c23_keywords.h.
compiler_from = $(shell test "$$($(CC) -dumpversion | cut -d. -f1)" -ge $1 && echo yes)
STANDARD = $(eval STANDARD := $(if $(call compiler_from,16),-std=c23,\
	$(if $(and $(filter aarch64% arm%,$(MACHINE)),$(call compiler_from,12)),\
	-std=c2x -include platform/c23_keywords.h,\
	$(error texeleye needs GCC 16 (12 for an ARM board), but $(CC) is older or missing. Name another with CC=))))$(STANDARD)

GENERATED := $(BUILD)/generated
TARGET_FLAGS := $(if $(SYSROOT),--sysroot=$(SYSROOT)) \
	$(if $(SANITIZE),-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
COMPILE_FLAGS = $(STANDARD) -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DEGL_NO_X11 \
	-DTXE_WITH_GBM=$(GBM) -DTXE_WITH_KMS=$(KMS) -DTXE_WITH_CAMERA=$(CAMERA) \
	-Iinclude -Isrc -I. -I$(GENERATED) $(PACKAGE_CFLAGS) -Wall -Wextra $(if $(WERROR),-Werror) \
	-fPIC -fvisibility=hidden -ffunction-sections -fdata-sections $(TARGET_FLAGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(TARGET_FLAGS) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed,--gc-sections,--hash-style=gnu

sources_in = $(sort $(shell find $1 -name '*.c' 2>/dev/null))
objects_of = $(1:%.c=$(BUILD)/obj/%.o)
IO_SOURCES := $(call sources_in,src/io)
CLI_SOURCES := $(call sources_in,src/cli)
CORE_SOURCES := $(filter-out $(IO_SOURCES) $(CLI_SOURCES) $(LEFT_OUT),$(call sources_in,platform src))
SHADERS := $(sort $(wildcard shaders-es2/*/*))
CORE_OBJECTS := $(call objects_of,$(CORE_SOURCES)) $(BUILD)/obj/shaders.o
IO_OBJECTS := $(call objects_of,$(IO_SOURCES))
ARCHIVES := $(BUILD)/libtexeleye-io.a $(BUILD)/libtexeleye.a
EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard examples/*.c))
BENCHMARKS := $(patsubst %.c,$(BUILD)/%,$(wildcard bench/*.c))
LISTS := $(addprefix $(GENERATED)/,shaders.h core_ops.inc io_ops.inc commands.inc)

.PHONY: all examples benchmarks deps demo bench docs clean help FORCE
.DELETE_ON_ERROR:
.SECONDARY:

LIBRARIES := texeleye $(call if_on,$(IO),texeleye-io)
all: $(call if_on,$(IO),$(BUILD)/texeleye) $(LIBRARIES:%=$(BUILD)/lib%.a) $(LIBRARIES:%=$(BUILD)/lib%.so) ## the command and the libraries
examples: $(EXAMPLES) ## the programs in examples/
benchmarks: all $(BENCHMARKS)

# What the build collects from the sources. Each file is rewritten only when it changes.

update = @mkdir -p $(@D); ($1) >$@.new && { cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }
collect = $(call update,sed -n 's/^const $1 \($1_[a-z0-9_]*\) = .*/X(\1)/p' $2 /dev/null | LC_ALL=C sort)

$(GENERATED)/shaders.h: FORCE
	$(call update,awk -v emit=header -f scripts/embed-shaders.awk $(SHADERS))
$(GENERATED)/shaders.c: FORCE
	$(call update,awk -v emit=source -f scripts/embed-shaders.awk $(SHADERS))
$(GENERATED)/core_ops.inc: FORCE
	$(call collect,txe_op,$(CORE_SOURCES))
$(GENERATED)/io_ops.inc: FORCE
	$(call collect,txe_op,$(IO_SOURCES))
$(GENERATED)/commands.inc: FORCE
	$(call collect,cli_command,$(CLI_SOURCES))
# Every object waits for this, and so for `deps` if that is asked for.
$(GENERATED)/settings: FORCE $(filter deps,$(MAKECMDGOALS))
	$(call update,echo '$(CC) $(COMPILE_FLAGS)')
$(GENERATED)/sources: FORCE
	$(call update,echo $(CORE_SOURCES) $(IO_SOURCES))

# Compiling and linking. V=1 shows the commands.

show = $(if $(V),,@echo '  $1 $@';) mkdir -p $(@D);

$(BUILD)/obj/shaders.o: $(GENERATED)/shaders.c $(GENERATED)/settings
	$(call show,CC) $(CC) $(COMPILE_FLAGS) -MMD -MP -c $< -o $@
$(BUILD)/obj/%.o: %.c $(GENERATED)/settings | $(LISTS)
	$(call show,CC) $(CC) $(COMPILE_FLAGS) -MMD -MP -c $< -o $@

$(BUILD)/libtexeleye.a: $(CORE_OBJECTS)
$(BUILD)/libtexeleye-io.a: $(IO_OBJECTS)
$(ARCHIVES): $(GENERATED)/sources
	$(call show,AR) rm -f $@; $(AR) qcs $@ $(filter %.o,$^)

link_shared = $(call show,LD) $(LINK) -shared -Wl,-soname,$(@F) -Wl,--no-undefined \
	-Wl,-Bsymbolic-functions $^ -o $@
$(BUILD)/libtexeleye.so.$(SOVERSION): $(CORE_OBJECTS)
	$(link_shared) $(CORE_LIBS)
$(BUILD)/libtexeleye-io.so.$(SOVERSION): $(IO_OBJECTS) $(BUILD)/libtexeleye.so
	$(link_shared) $(IO_LIBS)
$(BUILD)/%.so: $(BUILD)/%.so.$(SOVERSION)
	@ln -sf $(<F) $@

link_program = $(call show,LD) $(LINK) $(filter %.o,$^) $(ARCHIVES) -o $@ $(CLI_LIBS) $(IO_LIBS) $(CORE_LIBS)
$(BUILD)/texeleye: $(call objects_of,$(CLI_SOURCES)) $(ARCHIVES)
	$(link_program)
$(EXAMPLES): $(BUILD)/%: $(BUILD)/obj/%.o $(ARCHIVES)
	$(link_program)
$(BENCHMARKS): $(BUILD)/%: $(BUILD)/obj/%.o $(call objects_of,$(call sources_in,bench/support)) $(ARCHIVES)
	$(link_program)

deps: ## install the Debian packages that building and testing need
	@scripts/install-packages build

demo: $(BUILD)/texeleye ## run the main job on the built-in scene
	$(BUILD)/texeleye run test: gray,gaussian,sobel,threshold --frames 200 --stats >/dev/null
	$(BUILD)/texeleye run test: gray,gaussian,sobel,threshold --frames 1 -o $(BUILD)/demo.png >/dev/null
	@echo 'The picture is $(BUILD)/demo.png'

bench: benchmarks ## time every row of docs/speed.md beside its peers
	$(PYTHON) bench/compare.py --build $(BUILD)

docs: $(BUILD)/texeleye ## rewrite the generated pages
	$(BUILD)/texeleye ops --markdown >docs/operations.md
	$(BUILD)/texeleye manual >packaging/texeleye.1
	$(BUILD)/texeleye manual --completion >packaging/completion.bash

clean:
	rm -rf $(BUILD)

help:
	@sed -n -e 's/^\([a-z-]*\):.*## /\1\t/p' -e 's/^\([A-Z_]*\) ?=.*## /\1=\t/p' \
		$(filter-out %.d,$(MAKEFILE_LIST)) | LC_ALL=C sort | expand -t 16

include packaging/install.mk
include tests/tests.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
