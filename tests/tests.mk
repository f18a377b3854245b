# Each tests/**/test_*.c is a CUnit program, linked with every other C file of its folder and of
# tests/support. Each test_*.py is run by pytest, against the command.

PYTHON ?= /usr/bin/python3
TEST_SOURCES := $(sort $(wildcard tests/*/test_*.c))
TESTS := $(TEST_SOURCES:%.c=$(BUILD)/%)
helpers_in = $(call objects_of,$(filter-out $1/test_%,$(wildcard $1/*.c)))

# The programs in tests/vm need the virtual devices of tests/tools/vm-run.
HOST_TESTS := $(filter-out $(BUILD)/tests/vm/%,$(TESTS))

.SECONDEXPANSION:
$(TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $$(call helpers_in,$$(*D)) $(call helpers_in,tests/support) $(ARCHIVES)
	$(link_program) $(call packages,--libs,cunit) $(TEST_LDFLAGS)

FAULTY := malloc calloc realloc glCreateShader glCreateProgram glCheckFramebufferStatus glTexImage2D \
	glBufferData glGetError glDrawArrays glFinish
$(BUILD)/tests/faults/%: TEST_LDFLAGS = $(FAULTY:%=-Wl,--wrap=%)

# tests/fuzz/run builds these with clang.
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*.c))
$(FUZZERS): $(BUILD)/%: $(BUILD)/obj/%.o $(ARCHIVES)
	$(link_program) -fsanitize=fuzzer

.PHONY: test test-c test-programs fuzzers

fuzzers: $(FUZZERS)

test-programs: all examples $(TESTS)

test: test-programs ## run the tests
	@BUILD=$(BUILD) PYTHON=$(PYTHON) tests/run $(HOST_TESTS) pytest

test-c: test-programs
	@BUILD=$(BUILD) tests/run $(HOST_TESTS)
