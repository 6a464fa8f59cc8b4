# make demo | test | bench [FILTER=regexp] | sanitize | lint | dist | clean. Everything is written under build/.
MKOCTFILE ?= mkoctfile
BUILD ?= build
export BUILD FILTER

.PHONY: demo test bench sanitize lint dist clean setup compile install

demo: install
	@tools/octave --path demos 'poisson_3d'

test: install
	@tests/run

bench: install peers
	@tools/octave --path bench 'run_benchmarks (getenv ("FILTER"))'

sanitize: compile
	@tests/sanitize

lint: compile
	@tools/lint

dist:
	mkdir -p $(BUILD)
	git archive --prefix=gpu/ -o $(BUILD)/gpu.tar.gz HEAD

clean:
	rm -rf $(BUILD)

setup:
	@tools/install-missing

# $(BUILD)/stage/gpu is the package with its binaries built, and bin/ beside it has the C programs.
compile: setup
	cmake -S . -B $(BUILD)/cmake -DMKOCTFILE=$(MKOCTFILE) -DGPU_TESTS=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD)/cmake --parallel $(shell nproc)
	rm -rf $(BUILD)/stage/gpu
	mkdir -p $(BUILD)/stage/gpu
	cp -R COPYING DESCRIPTION INDEX NEWS inst $(BUILD)/stage/gpu
	cmake --install $(BUILD)/cmake --prefix $(BUILD)/stage/gpu >/dev/null

install: compile
	@tools/install-package $(BUILD)/stage/gpu

.PHONY: peers
peers: compile
	cmake --build $(BUILD)/cmake --target peers
