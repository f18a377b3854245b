# `make help` lists the targets and switches.

BUILD ?= build
CC := $(if $(filter default,$(origin CC)),$(CROSS_COMPILE)gcc,$(CC))
AR := $(if $(filter default,$(origin AR)),$(CROSS_COMPILE)ar,$(AR))
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g
GBM ?= 1
KMS ?= $(GBM)
CAMERA ?= 1

ifeq ($(filter -j%,$(MAKEFLAGS))$(filter clean deps,$(MAKECMDGOALS)),)
MAKEFLAGS += -j$(shell nproc)
endif

VERSION := $(shell sed -n 's/^.define TXE_VERSION "\(.*\)"/\1/p' include/texeleye/status.h)
SOVERSION := 0

CORE_PACKAGES := egl glesv2 gbm libdrm libv4lconvert
IO_PACKAGES := libpng libjpeg libexif yaml-0.1
CLI_PACKAGES := libcjson

# Deferred, so that `make deps` can install pkg-config and the packages first.
packages = $(shell $(PKG_CONFIG) $1 $2)
PACKAGE_CFLAGS = $(eval PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(call packages,--cflags,\
	$(CORE_PACKAGES) $(IO_PACKAGES) $(CLI_PACKAGES))))$(PACKAGE_CFLAGS)
CORE_LIBS = $(call packages,--libs,$(CORE_PACKAGES)) -lm -pthread
IO_LIBS = $(call packages,--libs,$(IO_PACKAGES)) -lm
CLI_LIBS = $(call packages,--libs,$(CLI_PACKAGES))

GENERATED := $(BUILD)/generated
SANITIZERS := $(if $(SANITIZE),-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
COMPILE_FLAGS = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DEGL_NO_X11 \
	-DTXE_WITH_GBM=$(GBM) -DTXE_WITH_KMS=$(KMS) -DTXE_WITH_CAMERA=$(CAMERA) \
	-Iinclude -Isrc -I. -I$(GENERATED) $(PACKAGE_CFLAGS) -Wall -Wextra $(if $(WERROR),-Werror) \
	-fPIC -fvisibility=hidden -ffunction-sections -fdata-sections $(SANITIZERS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(SANITIZERS) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed -Wl,--gc-sections

sources_in = $(sort $(shell find $1 -name '*.c' 2>/dev/null))
objects_of = $(1:%.c=$(BUILD)/obj/%.o)
IO_SOURCES := $(call sources_in,src/io)
CLI_SOURCES := $(call sources_in,src/cli)
CORE_SOURCES := $(filter-out $(IO_SOURCES) $(CLI_SOURCES),$(call sources_in,platform src))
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

all: $(BUILD)/texeleye $(ARCHIVES) $(ARCHIVES:.a=.so) ## the command and the libraries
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
$(GENERATED)/settings: FORCE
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

link_shared = $(call show,LD) $(LINK) -shared -Wl,-soname,$(@F) -Wl,--no-undefined $^ -o $@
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

clean:
	rm -rf $(BUILD)

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 12

include tests/tests.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
