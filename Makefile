# The usual jobs. Each installs any Debian package that it lacks, then builds with CMake.

BUILD ?= build
CMAKE_FLAGS ?=
CTEST_FLAGS ?= --label-exclude slow
JOBS ?= $(shell nproc)
FUZZ_TARGETS ?= $$(tests/chesshive-fuzz)
FUZZ_INPUTS ?= 1000000
FUZZ_NODE_INPUTS ?= 50000
ARMHF_TESTS ?= base engine tosser hive store node robot modes
ARMHF_TARGETS ?= chesshive
ARMHF_ROOT = $(CURDIR)/build-armhf/sysroot/root

LIBRARIES = libboost-program-options-dev libsqlite3-dev nlohmann-json3-dev catch2 libsodium-dev \
    libarchive-dev libhowardhinnant-date-dev libfmt-dev libsimdjson-dev \
    libutf8proc-dev libboost-locale-dev libicu-dev libkainjow-mustache-dev
WASM_PACKAGES = clang lld wasi-libc libc++-dev-wasm32 libclang-rt-dev-wasm32
BUILD_PACKAGES = g++ cmake ninja-build pkg-config $(LIBRARIES) $(WASM_PACKAGES) esbuild tzdata pgn-extract
TEST_PACKAGES = stockfish crashmail binkd zip unzip strace mandoc php-cli logrotate nginx php-fpm \
    openssl
# Ubuntu has browsers only as snaps. Tests that need one skip, saying so, where it is absent.
BROWSER_PACKAGES = --if-offered chromium-headless-shell
SANITIZE_PACKAGES = libclang-rt-dev
LINT_PACKAGES = clang-format clang-tidy

# One more test than there are cores, since many wait for a disk or a server.
CTEST = ctest -j $$(($(JOBS) + 1)) --output-on-failure --no-tests=error $(CTEST_FLAGS)

SOURCES = $(shell git ls-files --cached --others --exclude-standard '*.cpp' '*.hpp')

.PHONY: all packages configure demo test configure-sanitize compile-sanitize sanitize soak fuzz \
    mixed bench matches armhf deb lint format clean

all: configure
	cmake --build $(BUILD) -j $(JOBS) --target chesshive

# All that CI needs, so that its jobs can then run side by side.
packages: node_modules
	@cmake/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES) $(SANITIZE_PACKAGES) $(LINT_PACKAGES)
	@cmake/install-packages $(BROWSER_PACKAGES)

configure:
	@cmake/install-packages $(BUILD_PACKAGES)
	@cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

demo: configure
	@cmake/install-packages stockfish
	cmake --build $(BUILD) -j $(JOBS) --target chesshive chesshive-demo
	@rm -rf $(BUILD)/demo
	@$(BUILD)/chesshive-demo $(BUILD)/chesshive $(BUILD)/demo

# Node is needed only by the tests and the linters.
node_modules: package-lock.json
	@command -v npm >/dev/null || cmake/install-packages npm
	npm ci --no-audit --no-fund
	@touch $@

# `make test CTEST_FLAGS=` runs the slow ones too.
test: configure node_modules
	@cmake/install-packages $(TEST_PACKAGES)
	@cmake/install-packages $(BROWSER_PACKAGES)
	cmake --build $(BUILD) -j $(JOBS)
	$(CTEST) --test-dir $(BUILD)

configure-sanitize:
	@cmake/install-packages $(BUILD_PACKAGES) $(SANITIZE_PACKAGES)
	@cmake -S . -B build-sanitize -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++ \
	    -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld -DCHESSHIVE_SANITIZE=ON -DCHESSHIVE_WERROR=ON

compile-sanitize: configure-sanitize
	cmake --build build-sanitize -j $(JOBS) --target test_in-process chesshive-soak

# Each case is a new process, which would spend a second on filling ASan's usual quarantine.
sanitize: compile-sanitize
	@cmake/install-packages stockfish zip unzip
	ASAN_OPTIONS=quarantine_size_mb=32:$$ASAN_OPTIONS \
	    $(CTEST) --test-dir build-sanitize --tests-regex '^(in-process|scenario)/'

soak: configure
	@cmake/install-packages $(TEST_PACKAGES)
	cmake --build $(BUILD) -j $(JOBS) --target chesshive-soak test_faults
	CHESSHIVE_SOAK=1 $(BUILD)/tests/test_faults
	$(BUILD)/chesshive-soak pace
	$(BUILD)/chesshive-soak

# The previous release, from this repository's history. Only Clang 16 can build its pages' engine,
# which nothing here loads, so it is given today's.
$(BUILD)/release-0.2.0/chesshive: | all
	mkdir -p $(@D)/source
	git archive 387b03b2420b636c44c805731aa1d55a71522d47 | tar -x -C $(@D)/source
	cp $(BUILD)/engine.wasm $(@D)
	cmake -S $(@D)/source -B $(@D) -G Ninja -DCHESSHIVE_TESTS=OFF -DCHESSHIVE_WASM_CXX=/bin/true
	cmake --build $(@D) -j $(JOBS) --target chesshive

mixed: $(BUILD)/release-0.2.0/chesshive
	cmake --build $(BUILD) -j $(JOBS) --target test_cli
	CHESSHIVE_0_2_0=$(abspath $<) $(CTEST) --test-dir $(BUILD) --tests-regex 'real node of release'

bench: $(BUILD)/release-0.2.0/chesshive node_modules
	@cmake/install-packages hyperfine time binkd crashmail pgn2web stockfish wrk
	@cmake/install-packages $(BROWSER_PACKAGES)
	cmake --build $(BUILD) -j $(JOBS) --target chesshive chesshive-corpus chesshive-demo chesshive-history \
		test_cli test_modes
	bench/compare $(BUILD)
	bench/growth $(BUILD)
	bench/floods $(BUILD)
	bench/serve $(BUILD)
	bench/live $(BUILD)

matches: configure
	@cmake/install-packages stockfish
	cmake --build $(BUILD) -j $(JOBS) --target chesshive-matches
	$(BUILD)/chesshive-matches /usr/games/stockfish

# A finding is left as build-fuzz/TARGET-crash-HASH, and its log as build-fuzz/TARGET.log.
fuzz:
	@cmake/install-packages $(BUILD_PACKAGES) $(SANITIZE_PACKAGES)
	@CXX=clang++ cmake -S . -B build-fuzz -G Ninja -DCHESSHIVE_SANITIZE=ON -DCHESSHIVE_FUZZ=ON
	cmake --build build-fuzz -j $(JOBS) --target chesshive-fuzz
	cd build-fuzz && printf '%s\n' $(FUZZ_TARGETS) | xargs -P $(JOBS) -I @ sh -c \
	    'case @ in node-*) inputs=$(FUZZ_NODE_INPUTS);; *) inputs=$(FUZZ_INPUTS);; esac; \
	     tests/chesshive-fuzz corpus/@ -runs=$$inputs -timeout=10 -artifact_prefix=@- 2>@.log; \
	     status=$$?; echo "@: $$(tail -n 1 @.log)"; exit $$status'

# For a Raspberry Pi. Left out are the tests that start the program itself, and one that needs the
# error of a failed posix_spawn, which qemu-user does not pass back.
armhf:
	@cmake/install-packages $(BUILD_PACKAGES) g++-arm-linux-gnueabihf qemu-user zip unzip
	@cmake/armhf-sysroot build-armhf/sysroot $(LIBRARIES)
	@cmake -S . -B build-armhf -G Ninja --log-level=WARNING -DCMAKE_TOOLCHAIN_FILE=cmake/Armhf.cmake \
	    -DARMHF_ROOT=$(ARMHF_ROOT) $(CMAKE_FLAGS)
	cmake --build build-armhf -j $(JOBS) --target $(ARMHF_TARGETS) $(ARMHF_TESTS:%=test_%)
	status=0; for name in $(ARMHF_TESTS); do \
	    qemu-arm -L $(ARMHF_ROOT) build-armhf/tests/test_$$name '~a program is fed*' \
	    || status=1; done; exit $$status

deb: all
	@cmake/install-packages dpkg-dev file
	rm -f $(BUILD)/chesshive_*.deb
	cd $(BUILD) && cpack -G DEB

lint: configure-sanitize node_modules
	@cmake/install-packages $(LINT_PACKAGES)
	@npm run --silent lint
	@clang-format --dry-run --Werror $(SOURCES)
	@sed -n 's/^ *"file": "\(.*\)".*/\1/p' build-sanitize/compile_commands.json | grep -v built_in \
	    | xargs -d '\n' ls -S \
	    | xargs -d '\n' -P $(JOBS) -n 1 clang-tidy -p build-sanitize --config-file=.clang-tidy --quiet

format: node_modules
	@npm run --silent format
	@clang-format -i $(SOURCES)

clean:
	rm -rf $(BUILD)
