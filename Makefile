# The usual jobs. Each installs any Debian package that it lacks, then builds with CMake.

BUILD ?= build
CMAKE_FLAGS ?=
JOBS ?= $(shell nproc)

BUILD_PACKAGES = g++ cmake ninja-build pkg-config libboost-program-options-dev libsqlite3-dev \
    nlohmann-json3-dev catch2 libsodium-dev libarchive-dev libkainjow-mustache-dev \
    libhowardhinnant-date-dev libfmt-dev tzdata pgn-extract
TEST_PACKAGES = stockfish crashmail binkd zip unzip mandoc
LINT_PACKAGES = clang-format clang-tidy

SOURCES = $(shell git ls-files --cached --others --exclude-standard '*.cpp' '*.hpp')

.PHONY: all configure demo test soak deb lint format clean

all: configure
	cmake --build $(BUILD) -j $(JOBS) --target chesshive

configure:
	@cmake/install-packages $(BUILD_PACKAGES)
	@cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

demo: configure
	cmake --build $(BUILD) -j $(JOBS) --target chesshive chesshive-demo
	@rm -rf $(BUILD)/demo
	@$(BUILD)/chesshive-demo $(BUILD)/chesshive $(BUILD)/demo

test: configure
	@cmake/install-packages $(TEST_PACKAGES)
	cmake --build $(BUILD) -j $(JOBS)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure
	@grep -h '^SKIPPED' $(BUILD)/Testing/Temporary/LastTest.log || true

soak: configure
	cmake --build $(BUILD) -j $(JOBS) --target chesshive-soak
	$(BUILD)/chesshive-soak

deb: all
	@cmake/install-packages dpkg-dev file
	cd $(BUILD) && cpack -G DEB

lint: configure
	@cmake/install-packages $(LINT_PACKAGES)
	@clang-format --dry-run --Werror $(SOURCES)
	@printf '%s\n' $(filter %.cpp,$(SOURCES)) | xargs -P $(JOBS) -n 1 clang-tidy -p $(BUILD) --quiet

format:
	@clang-format -i $(SOURCES)

clean:
	rm -rf $(BUILD)
